package mine

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/internal/lazy"
	"github.com/pastwork/pastwork/internal/words"
)

// A longer message sets a task; it does not correct one.
const maxCorrection = 400

var (
	sentenceEnd = lazy.Regexp(`[.!]+(?:\s+|$)|\n`)
	// preference matches "use X, not Y" and "don't use Y, use X".
	preference = sync.OnceValue(func() *regexp.Regexp {
		const name = "`?([\\w./@-]+)`?"
		return regexp.MustCompile(`(?i)\b(?:don'?t|do not|never|stop) us(?:e|ing) ` + name + `(?: here)?[,;] (?:we |just |please )?use ` + name +
			`|\b(?:use|uses|using) ` + name + `(?: here)?,? (?:not|never|instead of|rather than) ` + name)
	})
	instruction = lazy.Regexp(`(?i)^(?:(?:no|wait|hey|again|please|and|but|also|i told you|i said|you should|you must|we)\b[,: ]*)*` +
		`((?:(always|you forgot to|remember to|don'?t forget to)|don'?t|do not|never|stop) .+)`)
)

// correction returns the standing instruction in what a person said.
func correction(text string) (episode, bool) {
	if len(text) > maxCorrection {
		return episode{}, false
	}
	for _, sentence := range sentenceEnd().Split(strings.ReplaceAll(text, "’", "'"), -1) {
		if strings.Contains(sentence, "?") || passing(sentence) {
			continue
		}
		e := episode{cause: cause{kind: corrected}, line: text}
		if m := preference().FindStringSubmatch(sentence); m != nil {
			e.remedy = remedy{instead, m[1] + m[4], m[2] + m[3]}
			e.subject = "avoid " + e.remedy.old
			return e, len(topic(e.remedy.old)) > 0 && len(topic(e.remedy.new)) > 0
		}
		if m := instruction().FindStringSubmatch(strings.TrimSpace(sentence)); m != nil {
			rule, _, _ := strings.Cut(m[1], ", ")
			e.name, e.subject = rule, "avoid "+join(topic(rule))
			if demand := m[2]; demand != "" {
				e.name, e.subject = "always"+strings.TrimPrefix(rule, demand), "do "+join(topic(rule))
			}
			return e, len(topic(rule)) > 0
		}
	}
	return episode{}, false
}

// passing reports whether a sentence is about the moment or the speaker, and so no rule.
func passing(sentence string) bool {
	lower := strings.ToLower(sentence) + " "
	return slices.ContainsFunc([]string{" yet ", " for now ", " this time ", "worry", "bother", "'t know", "'t think", "'t need", "'t have", "'t care", "never mind"},
		func(phrase string) bool { return strings.Contains(lower, phrase) })
}

var filler = strings.Fields(`a about again all always an and any anything are at be directly do don ever forget forgot here in is it just me my never not of on
	or our please remember s stop t that the them there these this those to use using we with you your`)

// topic returns the stems of the words that carry a sentence, in a fixed order.
func topic(sentence string) (stems []string) {
	for word := range words.Split(strings.ReplaceAll(strings.ToLower(sentence), "'", " ")) {
		if !slices.Contains(filler, word) && word != "dont" {
			stems = append(stems, words.Stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
