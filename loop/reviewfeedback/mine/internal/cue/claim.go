package cue

import (
	"slices"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A Claim is a sentence reduced to what it is for and against, so that wordings can be compared.
type Claim struct {
	// Terms are the stems that carry meaning, in the order said. One that is spoken against begins with "-".
	Terms []string
	// Rule is the sentence as a rule that can stand alone, if it can be made one.
	Rule  string
	Quote string
	Item  int
	// Asked marks a request, as against a remark that only uses the same words.
	Asked bool
	// General marks a rule that is put as holding everywhere, not only for the code at hand.
	General bool
	// Inherited marks the claim of an earlier comment, to which this one points.
	Inherited bool
}

// A claim with fewer terms is too vague to be a rule, and one with more is about its own case.
const (
	minTerms  = 2
	maxTerms  = 14
	maxClaims = 4
)

var (
	functionWords = prose.LazySet(`a an the this that these those it its is are was were be been being am has have had do did to of in on at by for
		with from as into and or but if than then so which who whose there their they them we us our you your i my me will would`)
	// vague words are in all review, whatever it is about.
	vague = prose.LazySet(`please pls should must can could may might shall need want think guess believe suggest recommend prefer consider maybe perhaps probably
		just also too here now still already again really very quite bit little more less better nice good great worth sense make let sure
		some any all every each other another same thing something anything way one two like well rather instead always usually generally
		use add put keep get go see look seem mean know try take give say mind possible about what why how when where while because since
		pr pull request change code line file comment review address fix nit follow up out above below later similar otherwise thanks
		feel free ignore missing forgot ok okay fine right yes only both either actually simply consistency consistent rest codebase convention elsewhere
		improve readability maintainability clarity simplify logic refactor cleanup rename rebase discuss offline
		anymore simple simpler easy easier clearer cleaner nicer necessary somewhat slightly entirely currently
		apply diff patch suggestion update correct proper properly provide ensure implement verify action`)
	against      = prose.LazySet("not no never avoid dont stop remove drop delete omit rid unnecessary redundant unneeded")
	contrasts    = prose.LazySet("instead than over without")
	purposes     = prose.LazySet("avoid prevent ensure improve maintain reduce keep make better consistency clarity readability")
	conjunctions = prose.LazySet("so because since otherwise but or which")
	// antonyms give the stem that each one denies.
	antonyms = sync.OnceValue(func() map[string]string {
		stems := map[string]string{}
		for pair := range strings.FieldsSeq(`singular/plural after/before disable/enable private/public lower/upper lowercase/uppercase relative/absolute
			exclude/include outside/inside last/first bottom/top implicit/explicit sync/async optional/required decrease/increase single/double false/true`) {
			word, denied, _ := strings.Cut(pair, "/")
			stems[prose.Stem(word)] = prose.Stem(denied)
		}
		return stems
	})
)

func isFunctionWord(word string) bool { return functionWords()[prose.Stem(word)] }

func (r *reader) readClaim(s prose.Sentence, m mood) {
	if len(r.Claims) == maxClaims {
		return
	}
	claim := Claim{Quote: s.Text, Item: s.Item, Asked: m.asks()}
	whole := s.Words
	if m == request {
		if ask := s.Words[max(0, requestStart(s)):]; slices.ContainsFunc(ask, carriesMeaning) {
			s.Words = ask // what comes before is the reviewer's manner
		}
	}
	terms, end := pointOf(s)
	if len(terms) == 0 || len(terms) > maxTerms {
		return
	}
	if claim.Terms, s.Words = terms, s.Words[:end]; len(terms) >= minTerms && (m == request || statesRule().Matches(s.Words)) {
		claim.Rule = asRule(s)
		claim.General = claim.Rule != "" && !r.aside && len(r.Claims) < openingSentences && isGeneral(s.Words, whole)
	}
	r.Claims = append(r.Claims, claim)
}

var spokenAgainst = lazyPatterns("IS .. SURPLUS", "not needed|necessary", "can|should be removed|dropped|deleted")

// pointOf returns the terms of a sentence's point, and the index at which the reason for it begins.
func pointOf(s prose.Sentence) (terms []string, end int) {
	for end < len(s.Words) && len(terms) < minTerms {
		from := end
		end++
		for end < len(s.Words) && !opensClause(s.Words[end:]) {
			end++
		}
		terms = appendTerms(terms, s, from, end)
	}
	return terms, end
}

func opensClause(words []prose.Word) bool {
	w := words[0]
	return w.AfterPause || !w.Code && conjunctions()[w.Stem] || (w.Stem == "to" || w.Stem == "for") && len(words) > 1 && purposes()[words[1].Stem]
}

// appendTerms adds those of one clause. A denial turns all of it, and "instead of" what follows.
func appendTerms(terms []string, s prose.Sentence, from, to int) []string {
	denied := spokenAgainst().Matches(s.Words[from:to])
	for i := from; i < to; i++ {
		w := s.Words[i]
		denied = denied || !w.Code && against()[w.Stem] && (w.Stem != "not" || i+1 < to && s.Negates(i+1))
	}
	for _, w := range s.Words[from:to] {
		term, negative := w.Stem, denied
		if word, ok := antonyms()[term]; ok {
			term, negative = word, !negative
		}
		switch {
		case !w.Code && contrasts()[term]:
			denied = !denied
			continue
		case !carriesMeaning(w):
			continue
		case negative:
			term = "-" + term
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

func carriesMeaning(w prose.Word) bool {
	return prose.IsName(w.Text) && len(w.Stem) > 1 && len(w.Stem) <= maxNameBytes && !functionWords()[w.Stem] &&
		(w.Code || !vague()[w.Stem] && !against()[w.Stem] && !contrasts()[w.Stem])
}

// addTopics records what a sentence is about. A qualified name is also about either end.
func (r *reader) addTopics(s prose.Sentence) {
	for _, w := range s.Words {
		if !carriesMeaning(w) {
			continue
		}
		first, _, _ := strings.Cut(w.Text, ".")
		for _, topic := range []string{w.Stem, prose.Stem(first), prose.Stem(member(w.Text))} {
			if len(topic) > 1 && !slices.Contains(r.Topics, topic) {
				r.Topics = append(r.Topics, topic)
			}
		}
	}
}

// Correction returns the correction that a claim with exactly these terms makes.
func (c Claim) Correction() Correction { return Saying(c.Terms) }

// Saying returns the correction that is known only by its terms.
func Saying(terms []string) Correction { return Correction{Kind: Said, New: strings.Join(terms, " ")} }
