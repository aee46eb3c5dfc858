package finding_test

import (
	"errors"
	"testing"

	"github.com/pastwork/pastwork/finding"
)

func TestWhatOnlyAPersonCanDo(t *testing.T) {
	person, agent := finding.Stamp{By: "maintainer"}, finding.Stamp{By: finding.AgentName("a test")}
	type verb = func(*finding.Finding, finding.Stamp, string) error
	allow := func(f *finding.Finding, by finding.Stamp, _ string) error { return f.Allow(by) }
	merge := func(f *finding.Finding, by finding.Stamp, _ string) error {
		return f.MergeInto(by, &finding.Finding{ID: "survivor", Project: f.Project})
	}
	for name, verbs := range map[string]struct{ first, then verb }{
		"clear a hold":          {(*finding.Finding).RequestChanges, allow},
		"close a held one":      {(*finding.Finding).RequestChanges, (*finding.Finding).Close},
		"reopen an ignored one": {(*finding.Finding).Ignore, (*finding.Finding).Reopen},
		"reopen a duplicate":    {merge, (*finding.Finding).Reopen},
	} {
		f, err := finding.New("acme/widgets", finding.Draft{Title: "Close bodies", Problem: "They leak."}, finding.Origin{}, person)
		if err := errors.Join(err, verbs.first(&f, person, "a reason")); err != nil {
			t.Fatal(err)
		}
		if _, refused := errors.AsType[*finding.ChangeError](verbs.then(&f, agent, "a reason")); !refused {
			t.Errorf("an agent can %s", name)
		}
		if err := verbs.then(&f, person, "a reason"); err != nil {
			t.Errorf("a person cannot %s: %v", name, err)
		}
	}
}
