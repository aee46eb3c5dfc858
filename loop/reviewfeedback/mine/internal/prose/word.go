package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is a word of prose or a token of inline code.
type Word struct {
	Text string
	Stem string
	// Code is set inside backticks, and for a bare word shaped like an identifier.
	Code bool
	// Continues is set on each token of a code span but the first.
	Continues bool
	// AfterPause is set when a comma, colon or the like comes just before.
	AfterPause bool
	Start, End int // in the sentence's text
}

// SpanEnd returns the index after the word at i, or after the whole code span that it opens.
func SpanEnd(words []Word, i int) int {
	for i+1 < len(words) && words[i+1].Continues {
		i++
	}
	return i + 1
}

// Arrow is the stem of "->" and its likes.
const Arrow = "->"

const maxSentenceWords = 80

// scanSentence returns the words of the line's first sentence, and where it ends.
func scanSentence(line string) (words []Word, end int) {
	indent := len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
	s := scanner{text: line[indent:], words: make([]Word, 0, min(len(line)/5+1, 24))}
	for ended := false; !ended && s.at < len(s.text) && len(s.words) < maxSentenceWords; {
		ended = s.step()
	}
	return s.words, indent + s.at
}

type scanner struct {
	text   string
	at     int
	words  []Word
	paused bool
}

// step consumes the next piece of text and reports whether that ended the sentence.
func (s *scanner) step() (ended bool) {
	rest := s.text[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == ' ':
		s.at++
	case r == '`':
		s.codeSpan()
	case s.skipMarkup(rest):
	case isWordRune(r) || r == '%' && len(rest) > 1 && unicode.IsLetter(rune(rest[1])):
		s.word()
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "=>") || r == '→':
		s.add(Word{Stem: Arrow}, max(size, 2))
	case r == '.' || r == '?' || r == '!':
		s.at = len(s.text) - len(strings.TrimLeft(rest, `.?!*_)"`))
		return s.at == len(s.text) || s.text[s.at] == ' '
	default:
		s.paused = s.paused || strings.ContainsRune(",:;(]–—|·", r) || strings.HasPrefix(rest, "- ")
		s.at += size
	}
	return false
}

func (s *scanner) add(w Word, size int) {
	w.Start, w.End, w.AfterPause = s.at, s.at+size, s.paused
	w.Text = s.text[w.Start:w.End]
	s.words, s.at, s.paused = append(s.words, w), w.End, false
}

// skipMarkup passes over an address, image, tag, mention or abbreviation.
func (s *scanner) skipMarkup(rest string) bool {
	for _, m := range [...]struct{ open, close string }{
		{"http://", " "}, {"https://", " "}, {"![", ")"}, {"](", ")"}, {"<!--", ">"}, {"<img", ">"}, {"<sub", ">"},
		{"<a ", ">"}, {"</", ">"}, {"@", " "}, {"e.g.", " "}, {"i.e.", " "},
	} {
		if rest[0] == m.open[0] && strings.HasPrefix(rest, m.open) {
			_, after, _ := strings.Cut(rest, m.close)
			s.at = len(s.text) - len(after)
			return true
		}
	}
	return false
}

func (s *scanner) codeSpan() {
	rest := strings.TrimLeft(s.text[s.at:], "`")
	fence := s.text[s.at : len(s.text)-len(rest)]
	s.at += len(fence)
	code, _, closed := strings.Cut(rest, fence)
	if !closed {
		return
	}
	end := s.at + len(code)
	for i, token := range Tokens(code) {
		if len(s.words) == maxSentenceWords {
			break
		}
		s.at += strings.Index(s.text[s.at:], token)
		s.add(Word{Stem: Stem(token), Code: true, Continues: i > 0}, len(token))
	}
	s.at = end + len(fence)
}

func (s *scanner) word() {
	rest := s.text[s.at:]
	word := rest[:tokenLength(rest)]
	if trimmed := strings.Trim(word, "_"); !strings.Contains(trimmed, "_") && !strings.HasPrefix(word, "__") && trimmed != word {
		if trimmed == "" { // only emphasis
			s.at += len(word)
			return
		}
		s.at += strings.Index(word, trimmed)
		word, rest = trimmed, s.text[s.at:]
	}
	after := rest[len(word):]
	for _, apostrophe := range [...]string{"'", "’"} {
		ending, ok := strings.CutPrefix(after, apostrophe)
		if !ok || ending == "" {
			continue
		}
		switch ending = ending[:tokenLength(ending)]; ending {
		case "t":
			s.add(Word{Stem: Stem(withoutNot(word))}, len(word))
			s.add(Word{Stem: "not"}, len(apostrophe)+1)
			return
		case "s", "d", "m", "ll", "re", "ve":
			s.add(Word{Stem: Stem(word), Code: LooksLikeCode(word)}, len(word))
			s.at += len(apostrophe) + len(ending)
			return
		}
	}
	s.add(Word{Stem: Stem(word), Code: LooksLikeCode(word) || strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "(s)")}, len(word))
}

// withoutNot returns the verb of "don", "can" or "won", as they stand before "'t".
func withoutNot(word string) string {
	switch word = strings.ToLower(word); word {
	case "can":
		return word
	case "won":
		return "will"
	}
	return strings.TrimSuffix(word, "n")
}

var labels = LazySet(`nit nitpick micronit nitty minor major tiny small micro style optional suggestion note question issue thought
	non blocking nonblocking p0 p1 p2 p3 critical high medium low severity potential refactor logic syntax important
	super very just a one another also and again feel free to ignore in commit fyi btw imo imho`)

// trimLabels drops an opening such as "Tiny nit:", which says how much the reviewer minds and not about what.
func trimLabels(words []Word) []Word {
	end := slices.IndexFunc(words, func(w Word) bool { return w.Code || !labels()[w.Stem] && !isCommitID(w.Text) })
	if end < 0 {
		return nil
	}
	for end > 0 && !words[end].AfterPause && words[end-1].Stem != "nit" {
		end--
	}
	return words[end:]
}

func isCommitID(word string) bool {
	return len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "0123456789")
}
