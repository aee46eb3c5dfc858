package cue

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

var (
	namings       = lazyPatterns("name|call this|it NEW", "be named|called NEW", "rename this|it? to? NEW")
	unwantedAffix = lazyPatterns("REMOVE|SURPLUS|avoid|without ... prefix|suffix", "prefix|suffix .. SURPLUS", "not .. need ... prefix|suffix")
	affixes       = lazyPatterns("prefix|suffix|start|end ... with A? NEW", "NEW prefix|suffix", "prefix|suffix NEW")
	styles        = map[string]string{
		"snake_case": "snake_case", "snake": "snake_case", "camelcase": "camelCase", "camel": "camelCase",
		"pascalcase": "PascalCase", "pascal": "PascalCase", "kebab": "kebab-case", "upper_snake_case": "UPPER_SNAKE_CASE",
	}
)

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

// isRejected reports whether the word at index i follows a denial, "instead of" or "rather than".
func isRejected(s prose.Sentence, i int) bool {
	return s.Negates(i) || i > 1 && (s.Words[i-2].Stem == "instead" || s.Words[i-2].Stem == "rather")
}

// renamingOf finds the naming rule, if any, that turns one name into another.
func renamingOf(old, new string) (Correction, bool) {
	if len(old) < 3 || !prose.IsName(old) || strings.Contains(old+new, ".") {
		return Correction{}, false
	}
	squash := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	if style := styleOf(new); squash(old) == squash(new) && style != "" && style != styleOf(old) {
		return Correction{Kind: Style, New: style}, true
	}
	at := len(new) - len(old)
	switch {
	case at <= 0:
	case strings.EqualFold(new[at:], old) && (new[at-1] == '_' || unicode.IsUpper(rune(new[at]))):
		return affix(Prefix, new[:at]), true
	case strings.HasPrefix(new, old) && (new[len(old)] == '_' || unicode.IsUpper(rune(new[len(old)]))):
		return affix(Suffix, new[len(old):]), true
	}
	return Correction{}, false
}

// affix folds the case of a snake_case affix, which a constant and a function share.
func affix(kind Kind, text string) Correction {
	if strings.Contains(text, "_") {
		text = strings.ToLower(text)
	}
	return Correction{Kind: kind, New: text}
}

func styleOf(name string) string {
	lower, upper := name == strings.ToLower(name), name == strings.ToUpper(name)
	switch snake := strings.Contains(strings.Trim(name, "_"), "_"); {
	case snake && lower:
		return "snake_case"
	case snake && upper:
		return "UPPER_SNAKE_CASE"
	case snake || lower || upper:
		return ""
	case unicode.IsLower(rune(name[0])):
		return "camelCase"
	}
	return "PascalCase"
}
