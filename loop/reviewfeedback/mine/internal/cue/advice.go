package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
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
		"use|prefer|call|add|pass|reuse|set|include A|our? existing|shared|new? helper? NEW", "missing|forgot|lacks A? NEW", "^ this|it? also? needs A? NEW", "be marked|declared NEW",
		"should|must|could|can .. be A? NEW $", "should|must|could|can .. be A? NEW here|too|instead", "we already? have A? NEW", "NEW is missing|required|preferred",
		"why not just? NEW", "how|what about NEW", "go|goes through|via A|our? NEW", "wrap|guard|mark .. in|with|as A? NEW", "switch|stick to|with NEW",
	)
	rejects = lazyPatterns(
		"avoid|REMOVE|SURPLUS of? using|calling? A? OLD", "^ no OLD here|please|in", "no need for A? OLD", "instead|rather of|than using|calling? A? OLD",
		"OLD call|here? IS SURPLUS|deprecated|banned|forbidden|discouraged|unsafe", "OLD call|here? IS not needed|necessary|allowed", "OLD should|must be avoided",
		"OLD should|must not be used",
	)
	describes = lazyPatterns("^ this|it|you|code|function|method are|is|still|currently? use|call", "^ why do|are|is|did")
)

// readAdvice finds the names that a sentence asks for and against.
func (r *reader) readAdvice(s prose.Sentence, m mood) {
	at := Cue{Signal: Advice, Quote: s.Text, Item: s.Item}
	r.readNaming(s, m, at)
	if r.readComparison(s, m, at) {
		return
	}
	for _, match := range wants().All(s.Words) {
		kind := Use
		if s.Negates(match.Start) || s.Negates(match.New) {
			kind = Avoid
		}
		if !isDeed(s, match.Start) && (m == request || m == complaint || match.Start == 0) {
			r.addName(kind, s, match.New, at)
		}
	}
	// A name with next to nothing said about it is offered for what is there.
	if first := s.Words[0]; first.Code && len(r.lines) > 0 && m != complaint && len(s.Words)-prose.SpanEnd(s.Words, 0) <= 3 && !rejects().Matches(s.Words) {
		r.addName(Use, s, 0, at)
	}
	for _, match := range rejects().All(s.Words) {
		if !s.Negates(match.Start) && !isDeed(s, match.Start) {
			r.addName(Avoid, s, match.Old, at)
		}
	}
	r.readMentions(s, m, at)
}

// readComparison finds advice to write one thing for another, and reports whether there was any.
func (r *reader) readComparison(s prose.Sentence, m mood, at Cue) bool {
	for _, match := range comparisons().All(s.Words) {
		old, hasOld := r.nameAt(s, match.Old, Avoid)
		new, hasNew := r.nameAt(s, match.New, Use)
		if !hasOld || !hasNew || !r.isName(s, match.Old) || !r.isName(s, match.New) && !standsApart(s, match.New) {
			continue
		}
		// "This uses A instead of B" and "Don't use A instead of B" ask for B. The line, if it has only one of them, settles it.
		backwards := s.Negates(match.Start) || m != request && (describes().Matches(s.Words) || isDeed(s, match.Start))
		if has, wanted := r.onLine(old.text), r.onLine(new.text); has != wanted && m != request {
			backwards = wanted
		} else if m != request && !backwards && len(s.Words) > terse && match.Old > match.New {
			return true
		}
		if backwards {
			old, new = new, old
		}
		r.addReplacement(old, new, at)
		return true
	}
	return false
}

// isName reports whether a word is known to be code, by its form or by being on the commented lines.
func (r *reader) isName(s prose.Sentence, i int) bool {
	return s.Words[i].Code || r.onLine(s.Words[i].Text)
}

// standsApart reports whether a word is a noun on its own, not the first of several.
func standsApart(s prose.Sentence, i int) bool {
	if i+1 == len(s.Words) {
		return true
	}
	next := s.Words[i+1]
	return next.AfterPause || isFunctionWord(next.Stem) || vague()[next.Stem] || against()[next.Stem]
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
	if !s.Words[i].Code && (isFunctionWord(s.Words[i].Stem) || vague()[s.Words[i].Stem]) {
		return token{}, false
	}
	return r.principal(tokens, kind)
}

func (r *reader) addName(kind Kind, s prose.Sentence, i int, at Cue) {
	t, ok := r.nameAt(s, i, kind)
	if !ok || !nameable(t) && !r.standsOut(t, kind) {
		return
	}
	// A plain word may be the name of something, or only English.
	loose := !s.Words[i].Code && (kind == Use || !r.onLine(t.text))
	if kind == Use && r.onLine(t.text) {
		return // it is there already, so the point is something else
	}
	if old, ok := r.displacedBy(t); ok && kind == Use && !loose {
		r.addReplacement(old, t, at)
	}
	r.add(at.of(about(kind, t.text)).looseIf(loose))
}

// displacedBy finds the call on the commented lines that a name is a variant of,
// as safeFetch is of fetch and clock.Now of time.Now.
func (r *reader) displacedBy(name token) (token, bool) {
	parts := partsOf(name.text)
	for _, t := range r.lines {
		if t.called && !t.declared && !t.prose && nameable(t) && !slices.ContainsFunc(partsOf(member(t.text)), func(p string) bool { return !slices.Contains(parts, p) }) {
			return t, true
		}
	}
	return token{}, false
}

// readMentions takes an identifier that the commented lines lack to be wanted there.
// That is sure enough only if a short request has no other code in it.
func (r *reader) readMentions(s prose.Sentence, m mood, at Cue) {
	asks := m == request || m == complaint
	if len(r.lines) == 0 && !r.guidance || len(s.Words) > 2*terse || !asks && len(s.Words) > terse {
		return
	}
	code := slices.DeleteFunc(slices.Clone(s.Words), func(w prose.Word) bool { return !w.Code || !prose.IsName(w.Text) })
	for i, w := range s.Words {
		if !w.Code || !isIdentifier(w.Text) || len(w.Text) > maxNameBytes || r.onLine(w.Text) || isRejected(s, i) || isFileName(w.Text) {
			continue
		}
		if !slices.ContainsFunc(r.Cues, func(c Cue) bool { return c.Correction == about(Avoid, w.Text) }) {
			r.add(at.of(about(Use, w.Text)).looseIf(len(code) > 1 || !asks || spokenAgainst().Matches(s.Words)))
		}
	}
}

func isFileName(name string) bool {
	return strings.Contains(name, ".") && catalog.LanguageOf(name) != catalog.Code
}
