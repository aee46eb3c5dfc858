// Package policy is one team's triage policy: two rules of its own around the built-in ones.
//
// Its tests need no network, database or model. To run it for real, set it as
// the Policy in the options of package loop/triaging.
package policy

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/triage"
)

// Team closes what is settled, applies the team's rules, and leaves the rest to the built-in policy.
var Team = triage.First(
	triage.Done,
	triage.Repeated,
	triage.When(stale, triage.Ignored, "Nobody has seen this for a year."),
	triage.When(inBilling, triage.ForAPerson, "Only the payments team changes billing."),
	triage.BuiltIn,
)

func stale(c triage.Case) bool {
	yearAgo := c.Now.AddDate(-1, 0, 0)
	return c.Finding.StartedAt.Before(yearAgo) &&
		!slices.ContainsFunc(c.Finding.Observations, func(o finding.Observation) bool { return o.At.After(yearAgo) })
}

func inBilling(c triage.Case) bool {
	return slices.ContainsFunc(c.Finding.Places(), func(path string) bool { return strings.HasPrefix(path, "billing/") })
}
