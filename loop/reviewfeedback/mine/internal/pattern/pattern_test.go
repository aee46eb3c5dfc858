package pattern

import (
	"testing"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

func TestMatches(t *testing.T) {
	for _, test := range []struct {
		pattern, sentence string
		want              bool
	}{
		{"ADD a? test", "It needs tests", true},
		{"ADD a? test", "Adding a test", true},
		{"add .. test", "Add one `more(x, y)` unit test", true},
		{"add .. test", "Add one more good unit test", false},
		{"add ... test", "Add one more good unit test", true},
		{"^ stop", "Well, stop", true},
		{"^ stop", "Never stop", false},
		{"stop now? $", "Stop", true},
		{"stop now? $", "Stop it", false},
		{"^ CODE $", "`a + b`", true},
		{"use any? NEW", "Use `any`", true},
	} {
		words := prose.Parse(test.sentence).Sentences[0].Words
		if got := NewSet(Classes{"ADD": "add need"}, test.pattern).Matches(words); got != test.want {
			t.Errorf("%q on %q: got %t", test.pattern, test.sentence, got)
		}
	}
}
