package cue

import (
	"slices"
	"strings"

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
	// Inherited marks the claim of an earlier comment, to which this one points.
	Inherited bool
}

// A claim with fewer terms is too vague to match, and one with more is about its own case.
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
		feel free ignore ok okay fine right yes only both either actually simply consistency consistent rest codebase convention elsewhere
		improve readability maintainability clarity simplify logic refactor cleanup rename rebase discuss offline`)
	against = prose.LazySet("not no never without avoid dont stop remove drop delete omit rid instead than over unnecessary redundant unneeded")
	// antonyms name the word that each one denies.
	antonyms = map[string]string{
		"singular": "plural", "after": "befor", "disabl": "enabl", "privat": "public", "lower": "upper", "lowercas": "uppercas", "relativ": "absolut",
		"exclud": "includ", "outsid": "insid", "last": "first", "bottom": "top", "implicit": "explicit", "sync": "async", "optional": "requir",
		"decreas": "increas", "singl": "doubl", "fals": "tru",
	}
)

func isFunctionWord(word string) bool { return functionWords()[prose.Stem(word)] }

func (r *reader) readClaim(s prose.Sentence, m mood) {
	if len(r.Claims) == maxClaims {
		return
	}
	claim := Claim{Quote: s.Text, Item: s.Item, Asked: m == request || m == complaint}
	if m == request {
		s.Words = s.Words[max(0, requestStart(s)):] // what comes before is the reviewer's manner
		claim.Rule = asRule(s)
	}
	if claim.Terms = termsOf(s); len(claim.Terms) >= minTerms && len(claim.Terms) <= maxTerms {
		r.Claims = append(r.Claims, claim)
	}
}

var spokenAgainst = lazyPatterns("IS .. SURPLUS", "not needed|necessary", "can|should be removed|dropped|deleted")

func termsOf(s prose.Sentence) []string {
	var terms []string
	denied := spokenAgainst().Matches(s.Words)
	for i, w := range s.Words {
		denied = denied && (i == 0 || !w.AfterPause && w.Stem != "and" && w.Stem != "but" && w.Stem != "so")
		term, negative := w.Stem, denied
		if word, ok := antonyms[term]; ok {
			term, negative = word, !negative
		}
		switch {
		case !w.Code && against()[term]:
			denied = denied || term != "not" || i+1 < len(s.Words) && s.Negates(i+1)
			continue
		case !prose.IsName(w.Text) || len(term) < 2 || len(term) > maxNameBytes || functionWords()[w.Stem] || !w.Code && vague()[w.Stem]:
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

// Correction returns the correction that a claim with exactly these terms makes.
func (c Claim) Correction() Correction {
	return Correction{Kind: Said, New: strings.Join(c.Terms, " ")}
}
