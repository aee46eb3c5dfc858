package mine

import (
	"slices"
	"strings"
)

// A trait is a word that a remark says, or a name in the code that it is on.
type trait struct {
	text   string
	inCode bool
}

func (r *remark) traits() []trait {
	traits := make([]trait, 0, len(r.Topics)+len(r.Names))
	for _, topic := range r.Topics {
		traits = append(traits, trait{text: topic})
	}
	for _, name := range r.Names {
		traits = append(traits, trait{name, true})
	}
	return traits
}

type traitIndex map[trait][]*remark

func indexByTrait(remarks []*remark) traitIndex {
	index := traitIndex{}
	for _, r := range remarks {
		for _, t := range r.traits() {
			index[t] = append(index[t], r)
		}
	}
	return index
}

func compareTraits(a, b trait) int { return strings.Compare(a.text, b.text) }

// sharesAnother reports whether r has a second shared trait.
// Two names are only the same line of code, and a word that repeats the first trait adds nothing.
func (r *remark) sharesAnother(first trait, shared map[trait]int) bool {
	text := strings.ToLower(first.text)
	return slices.ContainsFunc(r.traits(), func(t trait) bool {
		if _, ok := shared[t]; !ok || t.inCode && first.inCode {
			return false
		}
		other := strings.ToLower(t.text)
		return !strings.Contains(other, text) && !strings.Contains(text, other)
	})
}
