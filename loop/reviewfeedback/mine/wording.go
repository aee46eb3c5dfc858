package mine

import (
	"slices"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/wording"
)

// A saying is one claim of one remark.
type saying struct {
	*remark
	cue.Claim
}

// markWordings gives a common cue to the remarks that say nearly the same, if one that is trusted says it as a rule.
func markWordings(remarks []*remark) {
	var sayings []saying
	var sentences [][]string
	for _, r := range remarks {
		for _, claim := range r.Claims {
			sayings, sentences = append(sayings, saying{r, claim}), append(sentences, claim.Terms)
		}
	}
	for _, cluster := range wording.Cluster(sentences) {
		alike := make([]saying, len(cluster))
		for i, index := range cluster {
			alike[i] = sayings[index]
		}
		alike = slices.CompactFunc(alike, func(a, b saying) bool { return a.remark == b.remark })
		typical, ok := mostTypical(alike)
		if !ok || isHabit(alike) {
			continue
		}
		correction := typical.Correction()
		for _, s := range alike {
			c := cue.Cue{Correction: correction, Signal: cue.Wording, Quote: s.Quote, Item: s.Item, Loose: !s.Asked}
			if s.Inherited {
				c.Signal = cue.Ditto
			}
			s.Cues = append(s.Cues, c)
		}
	}
}

// mostTypical returns the trusted rule that has the most in common with the other sayings, and the least besides.
func mostTypical(sayings []saying) (typical saying, ok bool) {
	counts := map[string]int{}
	for _, s := range sayings {
		for _, term := range s.Terms {
			counts[term]++
		}
	}
	best := 0.0
	for _, s := range sayings {
		if s.Rule == "" || !s.trusted() {
			continue
		}
		score := 0.0
		for _, term := range s.Terms {
			score += float64(counts[term]-1)/float64(len(sayings)) - 0.25
		}
		if score > best {
			typical, best = s, score
		}
	}
	return typical, best > 0
}

// isHabit reports whether a sentence is only how one reviewer opens or closes: it is
// always the same, and the comments that have it go on to ask for different things.
func isHabit(sayings []saying) bool {
	rests := map[string]bool{}
	for _, s := range sayings {
		if s.source.Speaker != sayings[0].source.Speaker || s.Quote != sayings[0].Quote {
			return false
		}
		if i := slices.IndexFunc(s.Claims, func(c cue.Claim) bool { return c.Quote != s.Quote }); i >= 0 {
			rests[s.Claims[i].Correction().New] = true
		}
	}
	return 3*len(rests) > 2*len(sayings)
}
