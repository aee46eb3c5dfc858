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
		if named && (m == request || len(s.Words) <= terse) && !isRejected(s, i) && !describes().Matches(s.Words[:i]) {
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
	for _, was := range r.lines {
		if renaming, ok := renamingOf(was.text, name); ok && !was.prose && nameable(was) && len(name) <= maxNameBytes {
			at.Example = name
			r.add(at.of(renaming))
			return
		}
	}
}

// renamingOf finds the naming rule, if any, that turns one name into another.
func renamingOf(was, now string) (Correction, bool) {
	if len(was) < 3 || !prose.IsName(was) || strings.Contains(was+now, ".") {
		return Correction{}, false
	}
	squash := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	if style := styleOf(now); squash(was) == squash(now) && style != "" && style != styleOf(was) && len(partsOf(now)) > 1 {
		return Correction{Kind: Style, New: style}, true
	}
	at := len(now) - len(was)
	switch {
	case at <= 0:
	case strings.EqualFold(now[at:], was) && (now[at-1] == '_' || unicode.IsUpper(rune(now[at]))):
		return affix(Prefix, now[:at]), true
	case strings.HasPrefix(now, was) && (now[len(was)] == '_' || unicode.IsUpper(rune(now[len(was)]))):
		return affix(Suffix, now[len(was):]), true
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

// isAffix reports whether a name is written as only the start or end of others, as in "_test".
func isAffix(name string) bool {
	return len(partsOf(name)) == 1 && strings.HasPrefix(name, "_") != strings.HasSuffix(name, "_")
}
