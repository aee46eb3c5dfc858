package policy_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	policy "github.com/pastwork/pastwork/examples/triage-policy"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/triage"
	"github.com/pastwork/pastwork/triage/triagetest"
)

func TestTeam(t *testing.T) {
	billing := finding.Draft{Title: "Round only once", Paths: []string{"billing/tax.go"}}
	triagetest.Run(t, policy.Team, []triagetest.Case{
		{Name: "ordinary", Want: triage.Decision{Outcome: triage.Ticket}},
		{Name: "billing", Finding: billing, Want: triage.Decision{Outcome: triage.ForAPerson, Reason: "payments team"}},
		{Name: "stale", Age: 400 * 24 * time.Hour, Want: triage.Decision{Outcome: triage.Ignored}},
		{Name: "repeated", Finding: billing, Newer: []finding.Draft{billing}, Want: triage.Decision{Outcome: triage.Duplicate, DuplicateOf: "newer1"}},
	})
	triagetest.Check(t, policy.Team)
}

func Example() {
	c, err := triagetest.Case{Finding: finding.Draft{Paths: []string{"billing/tax.go"}}}.Build()
	if err != nil {
		log.Fatal(err)
	}
	d, err := policy.Team(c)
	fmt.Println(d.Outcome, d.Reason, err)
	// Output: for-a-person Only the payments team changes billing. <nil>
}
