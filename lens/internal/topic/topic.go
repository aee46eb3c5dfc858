// Package topic says what a short English text is about.
package topic

import (
	"slices"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/internal/words"
)

// Terms are the stems of the words that carry a text's subject, sorted and each once.
type Terms []string

// Of returns the terms of text. Names from the code are left out, since they
// differ between two comments that make the same point.
func Of(text string) Terms {
	var terms Terms
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			continue
		}
		for word := range words.Split(part) {
			if len(word) < 3 || words.IsIdentifier(word) || strings.ContainsAny(word, "0123456789") {
				continue
			}
			if stem := words.Stem(strings.ToLower(word)); !filler()[stem] {
				terms = append(terms, stem)
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Shared returns the terms that t and u both have.
func (t Terms) Shared(u Terms) Terms {
	return slices.DeleteFunc(slices.Clone(t), func(term string) bool { return !u.has(term) })
}

// InCommon counts the terms that t and u both have.
func (t Terms) InCommon(u Terms) (n int) {
	for _, term := range u {
		if t.has(term) {
			n++
		}
	}
	return n
}

func (t Terms) has(term string) bool {
	_, found := slices.BinarySearch(t, term)
	return found
}

func (t Terms) String() string { return strings.Join(t, "+") }

// filler is what any review comment might say.
var filler = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range strings.FieldsSeq(`
		about above after again against all already also and another any are aren because been before being below between both but can
		cannot could did does doesn don done each either even for from had has have here how however instead into isn its just
		like may might more most much must never nor not now off once one only other our out over own rather same shall should
		since some still such than that the their them then there these they this those through too under until very via was
		were what when where whether which while why will with within without won would yet you your
		add appear avoid better bug cause change clarity code consider correct current ensure fix good help improve issue lack
		lead likely look made maintainability make missing need new please possible potential prefer prevent problem proper
		provide readability recommend seem suggest use used using verify`) {
		stems[words.Stem(word)] = true
	}
	return stems
})
