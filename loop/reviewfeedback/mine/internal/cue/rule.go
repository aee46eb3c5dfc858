package cue

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

const maxRuleBytes = 140

var (
	courtesies = prose.LazySet(`please pls can could would will should shall must you we i let us maybe perhaps probably also just think suggest
		recommend consider rather to need have mind and remember`)
	afterthoughts = prose.LazySet("please pls too as well thanks again instead")
	standsAlone   = lazyPatterns("^ do not", "^ .. should|must|needs", "^ .. have|has to", "^ every|all|each ... should|must|needs|gets|has")
	contrast      = lazyPatterns("^ .. instead|rather of|than")
	statesRule    = lazyPatterns("^ every|each ... needs|gets|has", "^ .. needs|belongs", "^ .. instead|rather of|than")
	appeals       = lazyPatterns("always|never|every|everywhere|convention|policy|guideline", "^ we do|only? not|use|avoid|prefer", "like|as the|our other|rest")
	particulars   = prose.LazySet("the this these that those it its they them there here above below both same i my you your")
	pointers      = prose.LazySet("this these it that they")
)

// asRule rewrites a request as a rule: "Could you please log in UTC here?" becomes "Log in UTC".
// It returns "" if the words would not stand alone, or hold more than text.
func asRule(s prose.Sentence) string {
	words, needed := s.Words, false
	for len(words) > 0 && !words[0].Code && courtesies()[words[0].Stem] {
		words, needed = words[1:], words[0].Stem == "need"
	}
	if end := slices.IndexFunc(words, func(w prose.Word) bool { return w.Text == "here" }); end > 1 {
		words = words[:end]
	}
	for len(words) > 0 && !words[len(words)-1].Code && afterthoughts()[words[len(words)-1].Stem] {
		words = words[:len(words)-1]
	}
	if len(words) < 2 || words[0].Stem == "s" { // as in s/old/new/
		return ""
	}
	opening := ""
	switch first, verb := words[0], verbs()[words[0].Stem]; {
	case needed && (first.Stem == "a" || first.Stem == "an"):
		opening = "Add "
	case first.Stem == "not" && !s.IsQuestion():
		opening, words = "Do not ", words[1:]
	case verb != "" && strings.HasSuffix(first.Text, "ing"):
		opening, words = verb+" ", words[1:]
	case first.Stem == "not":
		words = words[1:]
	case pointers()[first.Stem] && len(words) > 3 && words[1].Stem == "should" && isImperative(words[2]):
		words = words[2:]
	case !isImperative(first) && !pointers()[first.Stem] && contrast().Matches(words) && !slices.ContainsFunc(words, isVerb):
		opening = "Use "
	case pointers()[first.Stem] || !isImperative(first) && (s.IsQuestion() || !standsAlone().Matches(words)):
		return ""
	}
	if slices.ContainsFunc(words[1:min(3, len(words))], func(w prose.Word) bool { return w.Stem == "them" || w.Stem == "that" }) {
		return ""
	}
	text := opening + spanning(s.Text, words[0].Start, words[len(words)-1].End)
	if len(text) > maxRuleBytes || !isPlain(text) {
		return ""
	}
	if first, size := utf8.DecodeRuneInString(text); opening != "" || !words[0].Code {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return plain.Line(strings.ReplaceAll(text, "**", ""))
}

func isVerb(w prose.Word) bool {
	return verbs()[w.Stem] != "" || remedies()[w.Stem] || w.Stem == "is" || w.Stem == "are"
}

// isGeneral reports whether a rule points at nothing in particular, or its sentence appeals to custom.
func isGeneral(rule, sentence []prose.Word) bool {
	isParticular := func(w prose.Word) bool {
		return particulars()[w.Stem] || w.Continues || unicode.IsDigit(rune(w.Text[0]))
	}
	return !slices.ContainsFunc(rule, isParticular) || appeals().Matches(sentence) && !slices.ContainsFunc(rule, func(w prose.Word) bool { return pointers()[w.Stem] })
}

// spanning returns text[start:end], widened so that it cuts no code span or call in two.
func spanning(text string, start, end int) string {
	if strings.Count(text[:start], "`")%2 == 1 {
		start = strings.LastIndexByte(text[:start], '`')
	}
	if strings.Count(text[:end], "`")%2 == 1 {
		end += strings.IndexByte(text[end:], '`') + 1
	}
	if strings.HasPrefix(text[end:], "()") {
		end += len("()")
	}
	if span := text[start:end]; strings.HasPrefix(text[end:], ")") && strings.Count(span, "(") > strings.Count(span, ")") {
		end++
	}
	if strings.HasPrefix(text[end:], `"`) && strings.Count(text[start:end], `"`)%2 == 1 {
		end++
	}
	return text[start:end]
}

// isPlain reports whether text is free of mentions, references, links and tags, which would act where a finding is posted.
func isPlain(text string) bool {
	for i, part := range strings.Split(text, "`") {
		if i%2 == 0 && (strings.ContainsAny(part, "@#<>[]") || strings.Count(part, "*")%2 == 1 || strings.Contains(part, "://") || strings.Contains(part, "www.")) {
			return false
		}
	}
	return strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "``")
}
