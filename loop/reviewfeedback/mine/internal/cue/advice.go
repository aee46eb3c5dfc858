package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// In these, NEW is what the reviewer wants and OLD what they do not.
var (
	comparisons = lazyPatterns(
		"use|call|prefer|be A|our? NEW .. instead|rather of|than using|calling? A? raw|plain|bare? OLD",
		"NEW instead|rather of|than using|calling? A? OLD",
		"prefer A? NEW over|to A? OLD",
		"use|call|be A? NEW here? not A? OLD",
		"instead|rather of|than using|calling? A? OLD ... use|call A|our? NEW",
		"replace|swap|change|rename|switch|migrate from? A? OLD .. with|to|by|for A|our? NEW",
		"OLD should|must be NEW $",
		"not|never use|call A? OLD ... use|call|prefer A|our? NEW",
		"avoid using|calling? OLD ... use|call|prefer A|our? NEW",
		"OLD is deprecated|banned ... use|prefer|of A? NEW",
	)
	wants = lazyPatterns(
		"use|prefer|call|add|pass|reuse|set|include A|our? existing|shared|new? helper? NEW", "missing|forgot|lacks A? NEW",
		"^ this|it? also? needs A? NEW", "be marked|declared NEW",
		"should|must|could|can .. be A? NEW $", "should|must|could|can .. be A? NEW here|too|instead",
		"we already? have A? NEW", "NEW is missing|required|preferred",
		"why not|no just? NEW", "make it|this|these A? NEW", "how|what about NEW", "go|goes through|via A|our? NEW", "wrap|guard|mark .. in|with|as A? NEW", "switch|stick to|with NEW",
	)
	rejects = lazyPatterns(
		"avoid|REMOVE|SURPLUS of? using|calling? A? OLD", "^ no OLD here|please|in", "no need for A? OLD", "instead|rather of|than using|calling? A? OLD",
		"OLD call|here? IS SURPLUS|deprecated|banned|forbidden|discouraged|unsafe", "OLD call|here? IS not needed|necessary|allowed", "OLD should|must be avoided",
		"OLD should|must not be used",
	)
	bans = lazyPatterns(
		"avoid|never|deprecated|banned|forbidden|discouraged|unsafe", "do|should|must not use|call|import|be", "not allowed", "not ... directly",
		"^ no NEW here|please|in",
	)
	prefers   = lazyPatterns("use|prefer|reuse|switch|instead|rather", "why not|no", "we already? have", "there already? is|already")
	describes = lazyPatterns("^ this|it|you|code|function|method are|is|still|currently? use|call", "^ why do|are|is|did")
)

// readAdvice finds the names that a sentence asks for and against.
func (r *reader) readAdvice(s prose.Sentence, m mood) {
	at := Cue{Signal: Advice, Quote: s.Text, Item: s.Item, Bans: bans().Matches(s.Words)}
	at.Adds = !prefers().Matches(s.Words) && !onlyOffersName(s)
	r.readNaming(s, m, at)
	if r.readComparison(s, m, at) {
		return
	}
	for _, match := range wants().All(s.Words) {
		kind := Use
		if s.Negates(match.Start) || s.Negates(match.New) {
			kind = Avoid
		}
		if !isDeed(s, match.Start) && (m.asks() || match.Start == 0) {
			r.addName(kind, s, match.New, at)
		}
	}
	if len(r.lines) > 0 && m != complaint && onlyOffersName(s) && r.lineKind() != "comment" {
		r.addName(Use, s, 0, at)
	}
	for _, match := range rejects().All(s.Words) {
		if !s.Negates(match.Start) && !isDeed(s, match.Start) {
			r.addName(Avoid, s, match.Old, at)
		}
	}
	r.readMentions(s, m, at)
}

// onlyOffersName reports whether a sentence is a name with next to nothing said about it.
func onlyOffersName(s prose.Sentence) bool {
	return s.Words[0].Code && len(s.Words)-prose.SpanEnd(s.Words, 0) <= 3 && !rejects().Matches(s.Words)
}

// readComparison finds advice to write one thing for another, and reports whether there was any.
func (r *reader) readComparison(s prose.Sentence, m mood, at Cue) bool {
	for _, match := range comparisons().All(s.Words) {
		was, hasOld := r.nameAt(s, match.Old, Avoid)
		now, hasNew := r.nameAt(s, match.New, Use)
		if !hasOld || !hasNew || !r.isName(s, match.Old) || !r.isName(s, match.New) && !standsApart(s, match.New) {
			continue
		}
		// "This uses A instead of B" and "Don't use A instead of B" ask for B. The line, if it has only one of them, settles it.
		backwards := s.Negates(match.Start) || m != request && (describes().Matches(s.Words) || isDeed(s, match.Start))
		if has, wanted := r.onLine(was.text), r.onLine(now.text); has != wanted && m != request {
			backwards = wanted
		} else if m != request && !backwards && len(s.Words) > terse && match.Old > match.New {
			return true // a long statement may be either the advice or the complaint
		}
		if backwards {
			was, now = now, was
		}
		r.addReplacement(was, now, at)
		return true
	}
	return false
}

// isName reports whether a word is known to be code, by its form or by being on the commented lines.
func (r *reader) isName(s prose.Sentence, i int) bool {
	return s.Words[i].Code || r.onLine(s.Words[i].Text)
}

// standsApart reports whether a word is a noun on its own, not one of several in a row.
func standsApart(s prose.Sentence, i int) bool {
	isGlue := func(w prose.Word) bool {
		return functionWords()[w.Stem] || vague()[w.Stem] || against()[w.Stem] || contrasts()[w.Stem] || isImperative(w)
	}
	return (i == 0 || s.Words[i].AfterPause || isGlue(s.Words[i-1])) && (i+1 == len(s.Words) || s.Words[i+1].AfterPause || isGlue(s.Words[i+1]))
}

// nameAt returns what the word or code span at index i names.
func (r *reader) nameAt(s prose.Sentence, i int, kind Kind) (token, bool) {
	var tokens []token
	for _, w := range s.Words[i:prose.SpanEnd(s.Words, i)] {
		tokens = append(tokens, token{text: w.Text, called: strings.HasPrefix(s.Text[w.End:], "(")})
	}
	if last := s.Words[i+len(tokens)-1]; len(tokens) > 2 && tokens[1].text == "-" && !strings.Contains(s.Text[s.Words[i].Start:last.End], " ") {
		return token{text: s.Text[s.Words[i].Start:last.End]}, true // a name with hyphens
	}
	if len(tokens) == 1 && s.Words[i].Code {
		return tokens[0], true
	}
	if w := s.Words[i]; !w.Code {
		if isFunctionWord(w.Stem) || vague()[w.Stem] {
			return token{}, false
		}
		if singular := strings.TrimSuffix(w.Text, "s"); r.onLine(singular) {
			tokens[0].text = singular
		}
	}
	return r.principal(tokens, kind)
}

func (r *reader) addName(kind Kind, s prose.Sentence, i int, at Cue) {
	t, ok := r.nameAt(s, i, kind)
	if !ok || isAffix(t.text) || !nameable(t) && !r.standsOut(t, kind) {
		return
	}
	// A plain word may be the name of something, or only English.
	loose := !s.Words[i].Code && (kind == Use || !r.onLine(t.text))
	if kind == Use && r.onLine(t.text) {
		return // it is there already, so the point is something else
	}
	if i := slices.IndexFunc(r.lines, func(on token) bool { return on.called && member(on.text) == t.text }); i >= 0 && r.known(about(kind, t.text)) == nil {
		t = r.lines[i] // DeepEqual is reflect.DeepEqual
	}
	if was, ok := r.displacedBy(t, s); ok && kind == Use && !loose {
		r.addReplacement(was, t, at)
	}
	r.add(at.of(about(kind, t.text)).bareIf(loose))
}

// displacedBy finds the call on the commented lines that a name is to replace: one of which it is a variant,
// as safeFetch is of fetch and clock.Now of time.Now, or else the one that the sentence opens by finding fault with.
func (r *reader) displacedBy(name token, s prose.Sentence) (token, bool) {
	parts := partsOf(name.text)
	isForeign := func(part string) bool { return !slices.Contains(parts, part) }
	for _, t := range r.lines {
		if t.called && !t.declared && !t.prose && nameable(t) && (t.text == s.Words[0].Text || !slices.ContainsFunc(partsOf(member(t.text)), isForeign)) {
			return t, true
		}
	}
	return token{}, false
}
