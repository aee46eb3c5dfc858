package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/pattern"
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
	namings   = lazyPatterns("name|call this|it NEW", "be named|called NEW", "rename this|it? to? NEW")
	describes = lazyPatterns("^ this|it|you|code|function|method are|is|still|currently? use|call", "^ why do|are|is|did")
	affixes   = lazyPatterns("prefix|suffix|start|end ... with A? NEW", "NEW prefix|suffix", "prefix|suffix NEW")
	styles    = map[string]string{
		"snake_case": "snake_case", "snake": "snake_case", "camelcase": "camelCase", "camel": "camelCase",
		"pascalcase": "PascalCase", "pascal": "PascalCase", "kebab": "kebab-case", "upper_snake_case": "UPPER_SNAKE_CASE",
	}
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
		if m == request || m == complaint || match.Start == 0 && !describes().Matches(s.Words) {
			r.addName(kind, s, match.New, at)
		}
	}
	// A name with next to nothing said about it is offered for what is there.
	if first := s.Words[0]; first.Code && len(r.lines) > 0 && m != complaint && len(s.Words)-prose.SpanEnd(s.Words, 0) <= 3 && !rejects().Matches(s.Words) {
		r.addName(Use, s, 0, at)
	}
	for _, match := range rejects().All(s.Words) {
		if !s.Negates(match.Start) {
			r.addName(Avoid, s, match.Old, at)
		}
	}
	if m == request || m == complaint || len(s.Words) <= terse {
		r.readMentions(s, at)
	}
}

func (r *reader) readComparison(s prose.Sentence, m mood, at Cue) bool {
	for _, match := range comparisons().All(s.Words) {
		old, hasOld := r.nameAt(s, match.Old, Avoid)
		new, hasNew := r.nameAt(s, match.New, Use)
		if !hasOld || !hasNew || !isCode(s, match) && !r.onLine(old.text) && !r.onLine(new.text) {
			continue
		}
		// "This uses A instead of B" and "Don't use A instead of B" ask for B.
		backwards := s.Negates(match.Start) || describes().Matches(s.Words) && m != request
		if has, wanted := r.onLine(old.text), r.onLine(new.text); has != wanted && m != request {
			backwards = wanted
		}
		if backwards {
			old, new = new, old
		}
		r.addReplacement(old, new, at)
		return true
	}
	return false
}

func isCode(s prose.Sentence, m pattern.Match) bool {
	return s.Words[m.Old].Code || s.Words[m.New].Code
}

// nameAt returns what the word or code span at index i names.
func (r *reader) nameAt(s prose.Sentence, i int, kind Kind) (token, bool) {
	var tokens []token
	for _, w := range s.Words[i:prose.SpanEnd(s.Words, i)] {
		tokens = append(tokens, token{text: w.Text, called: strings.HasPrefix(s.Text[w.End:], "(")})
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
func (r *reader) readMentions(s prose.Sentence, at Cue) {
	for i, w := range s.Words {
		if !w.Code || !isIdentifier(w.Text) || len(w.Text) > maxNameBytes || r.onLine(w.Text) || s.Negates(i) || len(r.lines) == 0 {
			continue
		}
		if !slices.ContainsFunc(r.Cues, func(c Cue) bool { return c.Correction == about(Avoid, w.Text) }) && r.known(about(Use, w.Text)) == nil {
			r.add(at.of(about(Use, w.Text)).looseIf(true))
		}
	}
}

// readNaming finds advice on the form of names: a style, a prefix or a suffix.
func (r *reader) readNaming(s prose.Sentence, m mood, at Cue) {
	for i, w := range s.Words {
		style := styles[strings.ToLower(w.Text)]
		named := style != "" && (w.Code || i+1 < len(s.Words) && s.Words[i+1].Stem == prose.Stem("case"))
		if named && (m == request || len(s.Words) <= 5) && !isRejected(s, i) && !describes().Matches(s.Words[:i]) {
			r.add(at.of(Correction{Kind: Style, New: style}))
			break
		}
	}
	for _, match := range namings().All(s.Words) {
		if w := s.Words[match.New]; w.Code && !s.Negates(match.Start) {
			r.addRenaming(w.Text, at)
		}
	}
	if unwantedAffix().Matches(s.Words) {
		return
	}
	for _, match := range affixes().All(s.Words) {
		w := s.Words[match.New]
		if !w.Code || !prose.IsName(w.Text) || len(w.Text) > maxNameBytes || s.Negates(match.Start) {
			continue
		}
		kind := Prefix
		if slices.ContainsFunc(s.Words, func(w prose.Word) bool { return w.Stem == "suffix" || w.Stem == "end" }) {
			kind = Suffix
		}
		r.add(at.of(affix(kind, w.Text)))
	}
}

// addRenaming records the naming rule that leads from a name on the commented lines to the one given.
func (r *reader) addRenaming(name string, at Cue) {
	for _, old := range r.lines {
		if renaming, ok := renamingOf(old.text, name); ok && !old.prose && nameable(old) && len(name) <= maxNameBytes {
			r.add(at.of(renaming))
			return
		}
	}
}

var unwantedAffix = lazyPatterns("REMOVE|SURPLUS|avoid|without ... prefix|suffix", "prefix|suffix .. SURPLUS", "not .. need ... prefix|suffix")

// isRejected reports whether the word at index i follows a denial, "instead of" or "rather than".
func isRejected(s prose.Sentence, i int) bool {
	return s.Negates(i) || i > 1 && (s.Words[i-2].Stem == "instead" || s.Words[i-2].Stem == "rather")
}
