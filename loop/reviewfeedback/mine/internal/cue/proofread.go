package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// readProseChange sorts a small change to a comment, string or document by the class of what it changes.
func (r *reader) readProseChange(c change, at Cue) {
	was, now := join(c.was), join(c.now)
	both := slices.Concat(c.was, c.now)
	single := len(c.was) == 1 && len(c.now) == 1
	switch {
	case len(both) > 4 || slices.ContainsFunc(both, func(t token) bool { return !prose.IsName(t.text) }):
	case single && prose.LooksLikeCode(was) && prose.LooksLikeCode(now):
		if renaming, ok := renamingOf(was, now); ok && renaming.Kind == Style {
			r.add(at.of(renaming))
		}
	case single && strings.EqualFold(was, now):
		if was[1:] != now[1:] { // the first letter goes by the sentence
			r.add(at.of(Correction{Kind: Replace, Old: was, New: now}))
		}
	case single && sameWord(was, now), !slices.ContainsFunc(both, func(t token) bool { return !isFunctionWord(strings.ToLower(t.text)) }):
		r.addKnown("edit:grammar", at)
	case single && isSlip(was, now):
		r.addKnown("edit:spelling", at)
		fallthrough
	case single && len(was) > 3 && len(now) > 3:
		r.add(at.of(Correction{Kind: Replace, Old: strings.ToLower(was), New: strings.ToLower(now)}))
	}
}

// sameWord reports whether two words differ only in their inflection. A lost final "e" is a slip instead.
func sameWord(a, b string) bool {
	return prose.Stem(a) == prose.Stem(b) && a+"e" != b || a+"s" == b || b+"s" == a
}

// isSlip reports whether one word looks like a mistyping of the other. A prefix, as in "unsafe", makes another word.
func isSlip(a, b string) bool {
	short, long := strings.ToLower(a), strings.ToLower(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < 3 || short == long || strings.ContainsAny(a+b, "0123456789") || strings.HasSuffix(long, short) && len(long) > len(short)+1 {
		return false
	}
	return withinSlips(short, long, min(2, len(long)/3))
}

// withinSlips reports whether n letters added, dropped, changed or swapped turn a into b.
func withinSlips(a, b string, n int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= n
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return n > 0 && (withinSlips(a[1:], b, n-1) || withinSlips(a, b[1:], n-1) || withinSlips(a[1:], b[1:], n-1) ||
		swapped && withinSlips(a[2:], b[2:], n-1))
}
