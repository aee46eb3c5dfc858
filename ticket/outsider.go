package ticket

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pastwork/pastwork/finding"
)

// A text repeats a quote if they share this many words in a row, or all of a shorter quote's.
const longPhrase, shortPhrase = 6, 4

// echoesOutsider reports whether a judge or a lesson has copied words that only an outsider said.
func echoesOutsider(req Request) bool {
	var outside, inside []string
	written := slices.Clone(req.Lessons)
	for _, f := range req.Findings {
		for _, o := range f.Observations {
			if o.Role == finding.Outsider {
				outside = append(outside, o.Quote)
			} else {
				inside = append(inside, ownWords(o.Quote))
			}
		}
		written = append(written, f.Title, f.Problem, f.Impact, f.ExpectedOutcome, f.Analysis, f.Fix.Summary, f.Fix.Context.Text, f.Fix.Verifier, f.Fix.Patch)
		for _, c := range f.Fix.DoneWhen {
			written = append(written, c.Contains, c.Lacks)
		}
	}
	if len(outside) == 0 {
		return false
	}
	ours, vouched := phraseSet(written), phraseSet(inside)
	for _, quote := range outside {
		words := wordsOf(quote)
		for phrase := range phrases(words, min(max(len(words), shortPhrase), longPhrase)) {
			if ours[phrase] && !vouched[phrase] {
				return true
			}
		}
	}
	return false
}

func phraseSet(texts []string) map[string]bool {
	set := map[string]bool{}
	for _, text := range texts {
		words := wordsOf(text)
		for length := shortPhrase; length <= longPhrase; length++ {
			for phrase := range phrases(words, length) {
				set[phrase] = true
			}
		}
	}
	return set
}

func phrases(words []string, length int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(words) - length + 1 {
			if !yield(strings.Join(words[i:i+length], " ")) {
				return
			}
		}
	}
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var quotedLine = regexp.MustCompile(`(?m)^ {0,3}>.*\n?`)

// ownWords leaves out what a comment quotes, since anyone may have written that.
func ownWords(comment string) string { return quotedLine.ReplaceAllString(comment, "") }
