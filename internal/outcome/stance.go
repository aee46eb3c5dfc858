package outcome

// A stance is what a phrase, a reply or a whole exchange says of a comment.
type stance uint8

const (
	none         stance = iota
	delegated           // "@agent fix this"
	reopened            // the reviewer says that it still stands
	qualified           // "however"
	assented            // "ok", which may mean only "I have read this"
	objected            // argues against the change
	contradicted        // argues against the claim
	agreed              // "good catch"
	promised            // "will fix"
	declined            // "not in this pull request"
	refuted             // "false positive"
	changed             // "done"
)

// firm reports whether s can settle an outcome without help from the diff or the reviewer.
func (s stance) firm() bool { return s >= agreed }

// A reading holds the stances of the phrases in one reply.
type reading struct {
	stances uint16
	first   stance // that of the first firm phrase
}

func (r *reading) add(s stance) {
	r.stances |= 1 << s
	if r.first == none && s.firm() {
		r.first = s
	}
}

func (r reading) has(s stance) bool { return r.stances&(1<<s) != 0 }

// answer weighs the phrases of an answer against each other.
func (r reading) answer() stance {
	switch {
	case r.has(changed) && r.first != declined && r.first != refuted:
		return changed
	case r.first == refuted && !r.has(agreed) && !r.has(promised):
		return refuted
	case r.has(declined), r.has(refuted) && !r.has(promised):
		// Whoever grants the point has not refuted it.
		return declined
	case r.has(agreed) && r.has(qualified) && !r.has(promised) && !r.has(objected):
		return assented
	}
	for _, s := range [...]stance{delegated, promised, objected, agreed, contradicted, assented} {
		if r.has(s) {
			return s
		}
	}
	return none
}
