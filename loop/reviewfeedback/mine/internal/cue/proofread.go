package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// readProseChange sorts a small change to a comment, string or document by the class of what it changes.
func (r *reader) readProseChange(c change, at Cue) {
	if class := r.proseClass(c); class != "" {
		r.addKnown("edit:"+class, at)
	}
	if len(c.was) != 1 || len(c.now) != 1 {
		return
	}
	switch was, now := c.was[0].text, c.now[0].text; {
	case min(len(was), len(now)) < 4 || !prose.IsName(was) || !prose.IsName(now) || isFunctionWord(was) || isFunctionWord(now):
	case strings.EqualFold(was, now):
		if was[1:] != now[1:] { // the first letter goes by the sentence
			r.add(at.of(Correction{Kind: Replace, Old: was, New: now}))
		}
	case !sameWord(was, now) && !prose.LooksLikeCode(was):
		r.add(at.of(Correction{Kind: Replace, Old: strings.ToLower(was), New: strings.ToLower(now)}))
	}
}

func (r *reader) proseClass(c change) string {
	was, now := join(c.was), join(c.now)
	both := slices.Concat(c.was, c.now)
	single := len(c.was) == 1 && len(c.now) == 1
	all := func(test func(string) bool) bool {
		return !slices.ContainsFunc(both, func(t token) bool { return !test(t.text) })
	}
	switch {
	case now == "" && len(c.was) == 1 && strings.EqualFold(was, r.doubledWord()):
		return "doubled-word"
	case was+now == "." && !slices.ContainsFunc(r.lines, func(t token) bool { return t.inPath }):
		return "full-stop"
	case len(was+now) == 1 && strings.ContainsAny(was+now, `()[]{}"`):
		return "bracket"
	case len(c.was) > 0 && len(c.now) > 0 && inPath(c.was) && inPath(c.now):
		return "link"
	case len(both) > 4 || !all(prose.IsName):
		return ""
	case single && strings.EqualFold(was, now) && !strings.Contains(was, "_"):
		if was[1:] != now[1:] {
			return "capitals"
		}
	case single && all(isIdentifier) && !c.was[0].quoted:
		return "name-in-prose"
	case single && sameWord(was, now), all(isFunctionWord):
		return "grammar"
	case single && isSlip(was, now):
		return "spelling"
	}
	return ""
}

// areSlips reports whether several changes all mend single words in the same way, and so are not a rewording.
func (r *reader) areSlips(changes []change) bool {
	class := r.proseClass(changes[0])
	return (class == "spelling" || class == "name-in-prose") && !slices.ContainsFunc(changes, func(c change) bool { return r.proseClass(c) != class })
}

// isIdentifier tells a name in code from a brand, an abbreviation or a file, which may have the same shape.
func isIdentifier(word string) bool {
	return prose.LooksLikeCode(word) && (strings.Contains(word, "_") || len(word) > 5 && word[0] >= 'a' && !strings.Contains(word, "."))
}

// inPath reports whether tokens are within a file's path or an address.
func inPath(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !t.inPath })
}

// doubledWord returns a word that the commented prose has twice in a row, or "".
func (r *reader) doubledWord() string {
	for i := 1; i < len(r.lines); i++ {
		if t := r.lines[i]; t.prose && prose.IsName(t.text) && strings.EqualFold(t.text, r.lines[i-1].text) {
			return t.text
		}
	}
	return ""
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
