package plain_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pastwork/pastwork/internal/plain"
)

func TestExamples(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{plain.Text("café\t👩\u200d💻\r\nnext"), "café\t👩\u200d💻\nnext"},
		{plain.Text("\x1b[2Ja\rb\x00\x7f"), `\x1b[2Ja\x0db\x00\x7f`},
		{plain.Text("\u009b\u202e\u2028"), `\u009b\u202e\u2028`},
		{plain.Text("a\xffb"), "a\ufffdb"},
		{plain.Line(" a\r\n\tb \x1b"), `a b \x1b`},
		{plain.Quote("> ", "a\r\n\r\nEnd of record\n\n"), "> a\n>\n> End of record\n"},
		{plain.Quote("> ", ""), ">\n"},
		{plain.Clip("héllo", 5), "héllo"},
		{plain.Clip("hé there", 4), "hé…"},
		{plain.Clip("ab", 1), "…"},
		{plain.Clip("ab", 0), ""},
		{plain.Count(0, "run"), "0 runs"},
		{plain.Count(1, "run"), "1 run"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	const unsafe = "\r\x1b\x00\v\u0085\u2029\u2066"
	pieces := append(strings.Split(unsafe+"\n\t aé", ""), "\xe2", "\x80", "\xae")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var s string
		for range random.IntN(8) {
			s += pieces[random.IntN(len(pieces))]
		}
		text, limit := plain.Text(s), random.IntN(5)
		if !utf8.ValidString(text) || strings.ContainsAny(text, unsafe) || plain.Text(text) != text {
			t.Fatalf("Text(%q) = %q", s, text)
		}
		if line := plain.Line(s); strings.ContainsAny(line, unsafe+"\n") {
			t.Fatalf("Line(%q) = %q", s, line)
		}
		if clipped := plain.Clip(s, limit); utf8.RuneCountInString(clipped) > limit {
			t.Fatalf("Clip(%q, %d) = %q", s, limit, clipped)
		}
		for line := range strings.Lines(plain.Quote("> ", s)) {
			if !strings.HasPrefix(line, ">") {
				t.Fatalf("Quote(%q) has the line %q", s, line)
			}
		}
	}
}
