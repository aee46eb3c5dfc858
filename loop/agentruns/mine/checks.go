package mine

import (
	"fmt"
	"slices"

	"github.com/pastwork/pastwork/collect"
)

// AddChecks adds what the checks say on the head commit of a pull request that the run opened:
// one that failed and then passed there is flaky.
func (d *Digest) AddChecks(pr collect.PullRequest) {
	for _, failed := range pr.Checks {
		if failed.Conclusion != "failure" && failed.Conclusion != "timed_out" {
			continue
		}
		again := func(c collect.Check) bool {
			return c.Name == failed.Name && c.Workflow == failed.Workflow && c.Event == failed.Event && c.Conclusion == "success" && !c.Superseded
		}
		if !failed.Superseded || !slices.ContainsFunc(pr.Checks, again) {
			continue
		}
		e := episode{
			cause: cause{kind: flakyJob, subject: failed.Name}, at: failed.CompletedAt, pullRequest: pr.Number,
			line: fmt.Sprintf("The check %q failed and then passed on commit %.7s of pull request %d.", failed.Name, pr.Head.OID, pr.Number),
		}
		if !failed.StartedAt.IsZero() {
			e.time = max(0, failed.CompletedAt.Sub(failed.StartedAt))
		}
		d.add(e)
	}
}
