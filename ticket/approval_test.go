package ticket_test

import (
	"testing"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/ticket"
	"github.com/pastwork/pastwork/ticket/tickettest"
)

func (o *office) approve(id finding.ID) {
	o.Helper()
	_, err := o.Approve(o.Context(), id, "maintainer")
	o.must(err)
}

func tagSecurity(f *finding.Finding, by finding.Stamp) error { return f.Tag(by, finding.TagSecurity) }

func TestSensitiveFindingsWaitOnAPublicTracker(t *testing.T) {
	security := wrapErrors()
	security.Tags = []string{finding.TagSecurity}
	transcript := evidenced(finding.Observation{URL: "run:1", Run: "1", Quote: "make: not found"})
	for name, draft := range map[string]finding.Draft{"security": security, "transcript": transcript} {
		t.Run(name, func(t *testing.T) {
			private := newOffice(t)
			private.intend(private.record(draft))
			private.expect(private.File, ticket.Released)

			for forPerson, outcome := range map[string]ticket.Outcome{"": ticket.Released, "It costs money.": ticket.Filed} {
				o := newOffice(t)
				o.tracker.Public = true
				ordinary, sensitive := o.record(wrapErrors()), o.record(draft)
				_, intent, err := o.Prepare(ticket.Request{Findings: []finding.Finding{o.get(ordinary), o.get(sensitive)}, ForPerson: forPerson})
				o.must(err)
				o.must(o.Store.Commit(t.Context(), intent))
				o.expect(o.File, ticket.AwaitingApproval)
				o.wantTickets(0, 0)
				if all, err := o.Standings(t.Context()); err != nil || all[0].State != ticket.AwaitingApproval {
					t.Errorf("Standings = %+v, %v", all, err)
				}
				o.approve(sensitive)
				o.expect(o.File, outcome)
			}
		})
	}
}

func TestApprovalIsJudgedWhenFiling(t *testing.T) {
	o := newOffice(t)
	o.change(o.pending(), tagSecurity)
	o.failing(tickettest.Create, tickettest.Refusal)
	_, err := o.File(t.Context())
	wantError(t, err, "403")
	o.heal()
	o.tracker.Public = true
	o.expect(o.File, ticket.AwaitingApproval)
	o.wantTickets(0, 0)
}

func TestAnOrdinaryFindingWaitsOnlyIfAsked(t *testing.T) {
	o := newOffice(t)
	o.tracker.Public = true
	o.released()
	o.RequireApproval = true
	id := o.pending()
	o.expect(o.File, ticket.AwaitingApproval)
	_, err := o.Approve(t.Context(), id, " ")
	wantError(t, err, "name of the person")
	o.approve(id)
	o.expect(o.File, ticket.Released)
	_, err = o.Approve(t.Context(), id, "maintainer")
	wantError(t, err, "no pending ticket")
}

func TestApprovalIsOfOneText(t *testing.T) {
	o := newOffice(t)
	o.RequireApproval = true
	id := o.pending()
	read, err := o.Standings(t.Context())
	o.must(err)
	o.approve(id)

	f := o.get(id)
	f.Problem = "Errors name no file."
	batch, err := o.Rewrite(t.Context(), f.Filing, ticket.Request{Findings: []finding.Finding{f}})
	o.must(err)
	o.must(o.Store.Commit(t.Context(), batch))
	o.expect(o.File, ticket.AwaitingApproval)
	_, err = o.ApproveRevision(t.Context(), id, "maintainer", read[0].Revision)
	wantError(t, err, "read it again")
}
