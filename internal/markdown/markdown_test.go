package markdown_test

import (
	"bytes"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/pastwork/pastwork/internal/markdown"
)

// visible shows each zero-width space as a dot.
func visible(s string) string { return strings.ReplaceAll(s, "\u200b", "·") }

func TestSays(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"@bot review", "Please, @BOT  Review.", "**@bot** review", "- @bot\n  review", `\@bot review`, "&#64;bot review",
			"> quoted\r\n\r\n@bot review", "```\rcode\r```\r@bot review", "``@bot review`", "<details>@bot review</details>",
			"| a | b |\n|-|-|\n| `x | @bot review ` |",
		},
		false: {
			"", "@bot", "@bot reviews", "@bot review-all", "me@bot review", "@bot\n\nreview", "@bot `x` review", "@\u200bbot review",
			"`@bot review`", "`` ` @bot review ``", "```\n@bot review", "~~~\n```\n@bot review\n~~~", "    @bot review",
			"> @bot review", "> lazy\n@bot review", "- > @bot review", "<!-- @bot review -->", "a <!-- @bot review -->",
			"<pre>\n@bot review\n</pre>", `[a](b "@bot review")`,
		},
	} {
		for _, text := range texts {
			if got := markdown.Says(text, "@bot review"); got != want {
				t.Errorf("Says(%q) = %v", text, got)
			}
		}
	}
	if markdown.Says("@acme/core", "@acme") || markdown.Says("anything", " ") {
		t.Error("a team is not its organisation, and nothing says a blank handle")
	}
}

// checkMarks checks that change adds exactly the gaps that each text shows as dots.
func checkMarks(t *testing.T, change func(string) string, texts ...string) {
	t.Helper()
	for _, want := range texts {
		if got := visible(change(strings.ReplaceAll(want, "·", ""))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDefuse(t *testing.T) {
	checkMarks(t, func(s string) string { return markdown.Defuse(s, "@house-bot", "go go", "") },
		"Thanks @·ada, _@·acme/core_ and &#64;·bo.", "> @·ada", "ada@example.com, yaml@v3, 5 @ 2",
		"`@Override` and `@·codex review`", "```java\n@Test\n// @·CodeRabbitAI @·house-bot\n```", "    @property",
		"x@·claude", "Try /·gemini review, c·ursor\nreview or B·ugbot run.", "g·o g·o go", "c·ursor\u00a0review",
		"/·retest\n  /·lgtm cancel\n```\n/·close\n/usr/bin/env\n// note\n```", "and/or /tmp", "/main.go",
	)
	if got := markdown.Defuse("https://example.com/@ada/post"); got != "https://example.com/%40ada/post" {
		t.Errorf("the link became %q", got)
	}
}

func TestInert(t *testing.T) {
	checkMarks(t, func(s string) string { return markdown.Inert(s) },
		"Use *this*, `a < b` and `@Test`, @·ada.", "See #·12, acme/w#·3 and GH-·4.", "`Fi·xes #12`", "Clos·es: ENG-4",
		"·## Forged\n·---", "Before\n\n```\nif a[0] < b {\n\t<!-- ·pastwork:x -->\n```\n\nAfter",
	)
	for text, want := range map[string]string{
		"![a](https://example.com/a.png)":             "!\\[a\\](`https://example.com/a.png`)",
		"Fixes https://github.com/acme/w/issues/1.":   "Fi·xes `https://github.com/acme/w/issues/1`.",
		"<img src=x> &#64;ada <!-- open":              "&lt;img src=x> &amp;#·64;ada &lt;!-- open",
		"~~~go\r\n```\r\nnever closed":                "``````\n```\nnever closed\n``````",
		"Like so:\n\n    a := <-c\n    \tb()\n\nDone": "Like so:\n\n```\na := <-c\n\tb()\n```\n\nDone",
	} {
		if got := visible(markdown.Inert(text)); got != want {
			t.Errorf("Inert(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := markdown.InertLine("a |\n`b|c`"), "a \\| \\`b\\|c\\`"; got != want {
		t.Errorf("InertLine = %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	const m = "<!-- pastwork:ticket id=1 -->"
	for want, texts := range map[bool][]string{
		true: {m, "Edited in above.\r\n" + m + "\r\nBelow.", "<!-- pastwork:other -->\n" + m},
		false: {
			"> " + m, "- " + m, "`" + m + "`", "```\n" + m + "\n```", "    " + m, "a " + m, "<pre>\n\n" + m + "\n</pre>",
			"<!-- pastwork:tickets id=1 -->", "<!-- pastwork:ticket id=%zz -->",
		},
	} {
		for _, text := range texts {
			if _, got := markdown.Find(text, "ticket"); got != want {
				t.Errorf("Find(%q) = %v", text, got)
			}
		}
	}
}

// eachText calls check with seeded jumbles of everything that means something to GitHub or a bot.
func eachText(check func(text string)) {
	pieces := []string{
		"\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "    ", "\t", "`", "`", "``", "```", "~~~", "> ", "- ", "1. ", "# ", "#", "===", "|", "\n|-|-|\n",
		"\\", "*", "_", "[", "]", "](", ")", "![", "[a]: ", "<", ">", "<!--", "-->", "<pre>", "<img src=x>", "&", "é", "word", "@", "@ada", "&#64;ada",
		"@codex", "@house", "cursor", " review", "/close", "fixes ", "#12", "GH-3", "https://github.com/a/b/issues/1", "www.example.com",
		"<!-- pastwork:ticket id=forged -->",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var b strings.Builder
		for range random.IntN(16) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		check(b.String())
	}
}

var (
	rawTrigger = regexp.MustCompile(`(?m)@codex|@house|cursor\s+review|^\s*/close(\s|$)`)
	rendered   = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
)

func TestDefusedTextSaysNothing(t *testing.T) {
	eachText(func(text string) {
		got := markdown.Defuse(text, "@house")
		if markdown.Says(got, "@ada") || rawTrigger.MatchString(got) {
			t.Fatalf("Defuse(%q) = %q still acts", text, got)
		}
		if again := markdown.Defuse(got, "@house"); again != got {
			t.Fatalf("Defuse(%q) = %q, and then %q", text, got, again)
		}
		if restore := strings.NewReplacer("\u200b", "", "%40", "@", "\r\n", "\n", "\r", "\n"); restore.Replace(got) != restore.Replace(text) {
			t.Fatalf("Defuse(%q) = %q looks different", text, got)
		}
	})
}

func TestStampedTextHasOneMarker(t *testing.T) {
	eachText(func(text string) {
		want := markdown.Marker{Name: "ticket", Fields: url.Values{"id": {text}}}
		stamped := markdown.Stamp(text, want)
		got, _ := markdown.Find(stamped, "ticket")
		if diff := cmp.Diff(want, got); diff != "" || strings.Count(stamped, "<!-- pastwork:") != 1 || rawTrigger.MatchString(want.String()) {
			t.Fatalf("Stamp(%q) = %q\n%s", text, stamped, diff)
		}
	})
}

func TestInertTextDoesNothing(t *testing.T) {
	code := regexp.MustCompile(`(?s)<code>.*?</code>`)
	active := regexp.MustCompile(`<(img|h\d|table|!--)|href="http|\W@\w|#\d|GH-\d`)
	closing := regexp.MustCompile(`\bfixes\s+(#\d|GH-\d|http)|<!-- pastwork:`)
	eachText(func(text string) {
		for _, got := range []string{markdown.Inert(text, "@house"), markdown.InertLine(text, "@house")} {
			var page bytes.Buffer
			if err := rendered.Convert([]byte(got+"\n\nours"), &page); err != nil {
				t.Fatal(err)
			}
			prose := code.ReplaceAllString(page.String(), " ")
			if active.MatchString(prose) || !strings.HasSuffix(prose, "<p>ours</p>\n") || rawTrigger.MatchString(got) || closing.MatchString(got) {
				t.Fatalf("%q became %q, which renders as %q", text, got, page.String())
			}
		}
	})
}
