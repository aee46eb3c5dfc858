package dedup

import "slices"

// A side says whether a sentence is for a term, against it, both or neither.
type side uint8

const (
	favours side = 1 << iota
	rejects
)

// opposes reports whether two sentences give opposite advice in much the same words.
func (w wording) opposes(v wording) bool {
	if w.equal(v) {
		return false
	}
	x, y := w.sides(), v.sides()
	xWants, yWants := wantsWhatIsRejected(x, y), wantsWhatIsRejected(y, x)
	// One flip alone may be two ways to say one thing: "Close files", "Do not leak files".
	return xWants && (yWants || within(x, y)) || yWants && within(y, x) || w.reverses(v)
}

// contradicts is a stricter opposes, for prose: both texts are short and have the very same terms.
func contradicts(a, b string) bool {
	const short = 300
	if a == b || len(a) > short || len(b) > short {
		return false
	}
	w, v := newWording(a), newWording(b)
	x, y := w.sides(), v.sides()
	return w.reverses(v) || within(x, y) && within(y, x) && w.opposes(v)
}

func (w wording) sides() map[key]side {
	sides := make(map[key]side, len(w))
	current, verb, previous := favours, "", ""
	for _, t := range w {
		word := t.text
		if t.code {
			word = ""
		}
		switch word {
		case "not", "never", "no", "avoid", "without", "stop", "forget":
			// "Errors are not wrapped" is a complaint, and asks for wrapping.
			if !slices.Contains([]string{"is", "are", "was", "were"}, previous) {
				current = current.reversed()
			}
		case "of", "than":
			if previous == "instead" || previous == "rather" {
				current = rejects
			}
		case "prefer", "favour", "favor":
			current, verb = favours, "prefer"
		case "replace":
			current, verb = rejects, word
		case "but":
			current = favours
		case "over", "to":
			if verb == "prefer" && previous != "prefer" {
				current = rejects
			}
		case "with", "by":
			if verb == "replace" {
				current = favours
			}
		case "in", "for", "on", "when", "if":
			if previous != "" && current == rejects {
				current = 0 // where the advice applies is not itself rejected
			}
		default:
			if k, ok := t.key(); ok {
				sides[k] |= current
			}
		}
		if previous = word; t.endsClause {
			current, verb, previous = favours, "", ""
		}
	}
	return sides
}

func (s side) reversed() side {
	if s == rejects {
		return favours
	}
	return rejects
}

func wantsWhatIsRejected(x, y map[key]side) bool {
	for k, s := range x {
		if s == favours && y[k] == rejects {
			return true
		}
	}
	return false
}

func within(x, y map[key]side) bool {
	for k := range x {
		if _, ok := y[k]; !ok {
			return false
		}
	}
	return true
}

// reverses reports whether two sentences differ only by an antonym, or in that
// two words have changed places: "Lock before reading", "Read before locking".
func (w wording) reverses(v wording) bool {
	x, y := w.difference(v)
	switch n := len(x); {
	case n != len(y) || n == 0:
		return false
	case n == 1:
		return antonyms(x[0].text, y[0].text) || antonyms(y[0].text, x[0].text)
	case n == 2 || !x[1:n-1].equal(y[1:n-1]) || x[1].text == "and" || x[1].text == "or":
		return false
	default:
		first, ok := x[0].key()
		last, alsoOK := x[n-1].key()
		return ok && alsoOK && first != last && y[0].is(last) && y[n-1].is(first)
	}
}

func antonyms(a, b string) bool {
	switch a + " " + b {
	case "before after", "above below", "inside outside", "first last", "on off", "true false", "public private",
		"add remove", "add drop", "add delete", "keep remove", "keep drop", "keep delete", "enable disable",
		"include exclude", "include omit", "allow forbid", "allow deny", "increase decrease", "raise lower":
		return true
	}
	return b == "un"+a || b == "dis"+a
}
