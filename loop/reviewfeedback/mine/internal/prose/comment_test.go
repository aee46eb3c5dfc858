package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for body, want := range map[string][]string{
		"Don't use `a.B(x)`. It's slow!":                        {"do not use a.b ( x )", "it slow"},
		"Tiny nit: tabs, e.g. here":                             {"tab her"},
		"> Quoted.\n\n@someone see https://example.com/a.b now": {"see now"},
		"<details>\n\nHidden.\n\n</details>\n\n**Shown.**":      {"shown"},
		"```go\nshown()\n```\n| a | table |\n<!-- hidden -->":   nil,
		"_Potential issue_\n\n- _one_ thing\n- a→b":             {"one thing", "a -> b"},
	} {
		var got []string
		for _, s := range Parse(body).Sentences {
			var stems []string
			for _, w := range s.Words {
				if stems = append(stems, w.Stem); s.Text[w.Start:w.End] != w.Text {
					t.Errorf("%q: %q is not at %d", body, w.Text, w.Start)
				}
			}
			got = append(got, strings.Join(stems, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestInflectionsShareAStem(t *testing.T) {
	for _, forms := range []string{"use uses used using", "remove removes removed removing", "wrap wrapped wrapping", "query queries", "add added adding", "pass passes passed"} {
		if got := NewSet(forms); len(got) != 1 {
			t.Errorf("%q have the stems %v", forms, got)
		}
	}
}
