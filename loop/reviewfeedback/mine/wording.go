package mine

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/wording"
)

// A saying is one claim of one remark.
type saying struct {
	*remark
	cue.Claim
}

// markWordings gives a common cue to the remarks that say nearly the same, if one that is trusted says it as a rule.
// A rule that is said only once gets a cue too, for others on its subject to gather round.
func markWordings(remarks []*remark) {
	var sayings []saying
	var sentences [][]string
	for _, r := range remarks {
		for _, claim := range r.Claims {
			if len(claim.Terms) > 1 {
				sayings, sentences = append(sayings, saying{r, claim}), append(sentences, claim.Terms)
			}
		}
	}
	clustered := make([]bool, len(sayings))
	for _, cluster := range wording.Cluster(sentences) {
		alike := make([]saying, len(cluster))
		for i, index := range cluster {
			alike[i] = sayings[index]
		}
		alike = slices.CompactFunc(alike, func(a, b saying) bool { return a.remark == b.remark })
		typical, ok := mostTypical(alike)
		for _, index := range cluster {
			clustered[index] = ok
		}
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
	for i, s := range sayings {
		if s.Rule != "" && len(s.Topics) <= maxTopics && !clustered[i] && s.source.Path != "" {
			s.Cues = append(s.Cues, cue.Cue{Correction: s.Correction(), Signal: cue.Wording, Quote: s.Quote, Item: s.Item})
		}
	}
}

// mostTypical returns the trusted rule that best says what the sayings have in common.
// A rule with much else in it is about its own case, and will not do.
func mostTypical(sayings []saying) (typical saying, ok bool) {
	counts := map[string]int{}
	for _, s := range sayings {
		for _, term := range s.Terms {
			counts[term]++
		}
	}
	best := 0
	for _, s := range sayings {
		common := 0
		for _, term := range s.Terms {
			if counts[term] > 1 && 2*counts[term] > len(sayings) {
				common++
			}
		}
		own := len(s.Terms) - common
		if score := 2*common - own; score > best && common >= 2 && (own == 0 || common > 2*own) && s.Rule != "" && s.trusted() {
			typical, best = s, score
		}
	}
	return typical, best > 0
}

// isHabit reports whether a sentence is only how one reviewer opens or closes. It is always the same,
// and either the comments that have it ask for different things besides, or it is in a bot's template.
func isHabit(sayings []saying) bool {
	rests, templated := map[string]bool{}, true
	for _, s := range sayings {
		if s.source.Speaker != sayings[0].source.Speaker || !slices.Equal(s.Terms, sayings[0].Terms) {
			return false
		}
		if i := slices.IndexFunc(s.Claims, func(c cue.Claim) bool { return c.Quote != s.Quote }); i >= 0 {
			rests[s.Claims[i].Correction().New] = true
		}
		headline := s.source.Path != "" && s.Quote == s.Claims[0].Quote
		templated = templated && s.source.Role == finding.ReviewBot && !headline
	}
	return templated || 3*len(rests) > 2*len(sayings) && sayings[0].source.Role != finding.ReviewBot && sameQuote(sayings)
}

func sameQuote(sayings []saying) bool {
	return !slices.ContainsFunc(sayings, func(s saying) bool { return s.Quote != sayings[0].Quote })
}
