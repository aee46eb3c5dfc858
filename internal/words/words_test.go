package words_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pastwork/pastwork/internal/words"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"Call `os.ReadFile(max_len)`, twice.": "Call os ReadFile max_len twice",
		"Go 1.26.1. Then 2.":                  "Go 1.26.1 Then 2",
		"naïve—привет 关闭it":                   "naïve привет 关 闭 it",
		"\xff \x00 …":                         "",
	} {
		if got := slices.Collect(words.Split(text)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestParts(t *testing.T) {
	for word, want := range map[string]string{
		"parseHTTPHeader": "parse HTTP Header",
		"__MAX__len_":     "MAX len",
		"URLs":            "URLs",
		"Plain":           "Plain",
		"_":               "",
	} {
		if got := slices.Collect(words.Parts(word)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Parts(%q) = %q, want %q", word, got, want)
		}
		if got := words.IsIdentifier(word); got != (word != want) {
			t.Errorf("IsIdentifier(%q) = %t", word, got)
		}
	}
}

func TestStemJoinsFormsAndNoMore(t *testing.T) {
	families := map[string]string{}
	for _, family := range []string{
		"validate validates validated validating validation", "drop drops dropped dropping", "body bodies",
		"copy copied copying", "class classes", "close closed closing", "add adds added", "string strings", "strip",
		"comment comments commented", "commit commits committed", "document documents documented documentation", "status", "state states",
	} {
		forms := strings.Fields(family)
		stem := words.Stem(forms[0])
		if other, taken := families[stem]; taken {
			t.Errorf("%q and %q share the stem %q", family, other, stem)
		}
		families[stem] = family
		for _, form := range forms {
			if got := words.Stem(form); got != stem {
				t.Errorf("Stem(%q) = %q, want %q", form, got, stem)
			}
		}
	}
}
