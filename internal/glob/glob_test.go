package glob_test

import (
	"flag"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"

	"github.com/pastwork/pastwork/internal/glob"
)

// TestMain fixes the seed of the property tests, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// A folder covers what is in it, so these add nothing.
var trailingStars = regexp.MustCompile(`(/\*\*)+$`)

func TestAgreesWithDoublestar(t *testing.T) {
	path := func(t *rapid.T, steps ...string) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(steps), 1, 4).Draw(t, "steps"), "/")
	}
	rapid.Check(t, func(t *rapid.T) {
		pattern, file := path(t, "a", "b", "*", "**", "*.go", "?", "[ab]", "{a,b}", "{a/b,x.go}"), path(t, "a", "b", "x.go")
		want := false
		for name := file + "/"; strings.Contains(name, "/"); {
			name = name[:strings.LastIndex(name, "/")]
			want = want || doublestar.MatchUnvalidated(trailingStars.ReplaceAllString(pattern, ""), name)
		}
		found, err := glob.Exists(fstest.MapFS{file: {}}, pattern)
		if covers := glob.Covers(pattern, file); covers != want || found != want || err != nil {
			t.Fatalf("%s on %s: covers %v, exists %v (%v), want %v", pattern, file, covers, found, err, want)
		}
	})
}
