package cue

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A longer token is data, not a name that anyone types.
const maxNameBytes = 64

// everyday names are in all code, so that advice about one says nothing.
var everyday = prose.LazySet(`if else for while do return break continue switch case default func function def fn import include from in is
	not and or true false nil null none undefined self this new err error result value data name type len length string str int bool
	void char define ifdef check verify call add remove list dict map array object number try test args item key index count size get set`)

// about returns the correction to use or to avoid a name.
func about(kind Kind, name string) Correction {
	if kind == Use {
		return Correction{Kind: Use, New: shortName(name)}
	}
	return Correction{Kind: Avoid, Old: shortName(name)}
}

// shortName leaves off the receiver, which differs from one method to the next: s.db.Query is db.Query.
func shortName(name string) string {
	for {
		first, rest, qualified := strings.Cut(name, ".")
		if !qualified || first != "self" && first != "this" && (len(first) > 1 || !strings.Contains(rest, ".")) {
			return name
		}
		name = rest
	}
}

// member returns the last part of a qualified name.
func member(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// partsOf splits a name into its words, in lower case.
func partsOf(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '_' || r == '.' })
}

// nameable reports whether advice about the token could be a rule.
func nameable(t token) bool {
	return len(t.text) > 2 && len(t.text) <= maxNameBytes && prose.IsName(t.text) && !everyday()[prose.Stem(t.text)] && !isFunctionWord(strings.ToLower(t.text))
}

// standsOut reports whether a token looks like part of an API, not like a local variable.
func (r *reader) standsOut(t token, kind Kind) bool {
	return r.known(about(kind, t.text)) != nil ||
		nameable(t) && (t.called || strings.Contains(t.text, ".") || prose.LooksLikeCode(t.text) && unicode.IsUpper(rune(t.text[0])))
}

// principal returns the token that a piece of code is about.
func (r *reader) principal(tokens []token, kind Kind) (token, bool) {
	for _, fits := range []func(token) bool{
		func(t token) bool { return r.known(about(kind, t.text)) != nil && len(tokens) <= 4 },
		func(t token) bool { return r.standsOut(t, kind) },
		func(t token) bool { return nameable(t) && len(tokens) <= 3 },
	} {
		if i := slices.IndexFunc(tokens, fits); i >= 0 {
			return tokens[i], true
		}
	}
	return token{}, false
}

// addReplacement records that one token should be another, and all that follows from it.
func (r *reader) addReplacement(was, now token, at Cue) {
	from, to := shortName(was.text), shortName(now.text)
	if from == to || len(from) > maxNameBytes || len(to) > maxNameBytes {
		return
	}
	if renaming, ok := renamingOf(from, to); ok && (!was.called || was.declared) {
		at.Example = to
		r.add(at.of(renaming))
	}
	if prose.IsName(from) && prose.IsName(to) && (nameable(was) || nameable(now)) {
		// assert.Equal to require.Equal is about assert and require, whatever is called on them.
		fromPackage, fromMember, _ := strings.Cut(from, ".")
		toPackage, toMember, _ := strings.Cut(to, ".")
		if fromMember != "" && fromMember == toMember {
			r.add(at.of(Correction{Kind: Replace, Old: fromPackage, New: toPackage}))
		}
		r.add(at.of(Correction{Kind: Replace, Old: from, New: to}))
	}
	stated := at.Signal == Advice
	if nameable(now) || r.standsOut(now, Use) {
		r.add(at.of(about(Use, to)).bareIf(!r.standsOut(now, Use) && (!stated || !prose.LooksLikeCode(to))))
	}
	if !r.addKnown("replace:"+from, at) && (nameable(was) || r.standsOut(was, Avoid)) {
		r.add(at.of(about(Avoid, from)).bareIf(!r.standsOut(was, Avoid) || !stated && r.known(about(Avoid, from)) == nil))
	}
}

const maxNames = 12

// namesOnLines lists the names in the commented code. process.env.PORT is also process.env.
func (r *reader) namesOnLines() []string {
	var names []string
	for _, t := range r.lines {
		if t.prose || !nameable(t) {
			continue
		}
		name := shortName(t.text)
		forms := []string{name}
		if strings.Count(name, ".") > 1 {
			forms = append(forms, name[:strings.LastIndexByte(name, '.')])
		}
		for _, form := range forms {
			if len(names) < maxNames && !slices.Contains(names, form) {
				names = append(names, form)
			}
		}
	}
	return names
}
