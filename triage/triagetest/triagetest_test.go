package triagetest

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/pastwork/pastwork/triage"
)

func TestTheAwkwardCasesCatchABrokenPolicy(t *testing.T) {
	always := func(triage.Case) bool { return true }
	calls := 0
	for want, policy := range map[string]triage.Policy{
		"has no reason":      triage.When(always, triage.Ticket, " "),
		"cannot be resolved": triage.When(always, triage.Resolved, "Probably."),
		`outcome is "later"`: triage.When(always, "later", "Not now."),
		"panicked":           triage.When(func(c triage.Case) bool { return c.Finding.Paths[0] == "" }, triage.Ticket, "Yes."),
		"changed its case":   triage.When(func(c triage.Case) bool { slices.Sort(c.Finding.Tags); return true }, triage.Ticket, "Yes."),
		"in two ways":        triage.When(func(triage.Case) bool { calls++; return calls%2 == 0 }, triage.Ticket, "Yes."),
		"cannot be read": triage.When(func(c triage.Case) bool {
			_, err := fs.Stat(c.Branch, "api")
			return err != nil
		}, triage.Ignored, "It is gone."),
		"cannot be a duplicate": func(c triage.Case) (triage.Decision, error) {
			if len(c.Peers) == 0 || !c.Peers[0].Opposite {
				return triage.Decision{}, nil
			}
			return triage.Decision{Outcome: triage.Duplicate, DuplicateOf: c.Peers[0].Finding.ID, Reason: "Alike."}, nil
		},
	} {
		if !slices.ContainsFunc(awkward(), func(c Case) bool {
			_, err := examine(policy, c)
			return strings.Contains(fmt.Sprint(err), want)
		}) {
			t.Errorf("no case said %q", want)
		}
	}
}

func TestDiffShowsBothDecisions(t *testing.T) {
	for _, c := range []struct {
		want  triage.Decision
		shows []string
	}{
		{triage.Decision{Outcome: triage.Ignored}, []string{"-want +got", `"ignored"`, `"ticket"`, "nothing shows"}},
		{triage.Decision{Outcome: triage.Ticket, Reason: "urgent"}, []string{"urgent", "nothing shows"}},
		{triage.Decision{}, []string{`"ticket"`}},
	} {
		diff := Diff(triage.BuiltIn, Case{Want: c.want})
		for _, part := range c.shows {
			if !strings.Contains(diff, part) {
				t.Errorf("the diff lacks %s:\n%s", part, diff)
			}
		}
	}
}
