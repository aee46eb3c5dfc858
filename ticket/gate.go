package ticket

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
)

// gate is the one place that decides whether a ticket may be created or
// released. It returns nil if so. The claim that follows commits the very
// docket that was judged, so no change to it can slip in between.
func (s Settings) gate(k *docket, traits Traits) *stop {
	for _, f := range k.findings {
		switch why := k.desertion(f); {
		case why == "":
		case k.URL == "":
			return &stop{Withdrawn, why}
		default:
			return &stop{NeedsPerson, why + ", so the ticket is not released: close it, or add the trigger yourself"}
		}
	}
	switch {
	case !k.Approved.At.IsZero():
	case s.RequireApproval:
		return &stop{AwaitingApproval, "every ticket of this project needs a person's approval"}
	case traits.Public && (k.Sensitive || slices.ContainsFunc(k.findings, finding.Finding.Sensitive)):
		return &stop{AwaitingApproval, "the tracker is public, and the finding concerns security or comes from a transcript"}
	}
	return nil
}

// desertion says why f no longer wants the ticket, if it does not.
func (k *docket) desertion(f finding.Finding) string {
	tickets := linked(f, finding.Ticket)
	switch {
	case f.Status.Ended():
		return fmt.Sprintf("finding %s is %s", f.ID, f.Status)
	case f.Filing != k.Key:
		return fmt.Sprintf("finding %s is in a new attempt", f.ID)
	case slices.ContainsFunc(tickets, func(url string) bool { return url != k.URL }):
		return fmt.Sprintf("finding %s is linked to another ticket", f.ID)
	case k.URL != "" && len(tickets) == 0:
		return fmt.Sprintf("finding %s is no longer linked to it", f.ID)
	}
	return ""
}

// Approve records that a person lets a finding's pending ticket be filed, and
// returns its filing. The approval is of the frozen text, and so covers the
// other findings that share the ticket. Approving twice changes nothing.
func (d *Desk) Approve(ctx context.Context, id finding.ID, person string) (Filing, error) {
	if strings.TrimSpace(person) == "" {
		return Filing{}, errors.New("an approval needs the name of the person who gives it")
	}
	var approved Filing
	err := finding.Retry(ctx, func() error {
		k, err := d.pending(ctx, id)
		if err != nil {
			return err
		}
		if k.Approved.At.IsZero() {
			k.Approved = finding.Stamp{By: person, At: d.now()}
			k.note(k.Approved, finding.TicketApproved, k.Title)
			err = d.save(ctx, k)
		}
		approved = k.Filing
		return err
	})
	if err != nil {
		return Filing{}, err
	}
	return approved, nil
}

func (d *Desk) pending(ctx context.Context, id finding.ID) (*docket, error) {
	f, err := d.Store.Finding(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case f.Project != d.Project:
		return nil, fmt.Errorf("finding %s belongs to %s, not %s", id, f.Project, d.Project)
	case f.Filing != "" && !f.Status.Ended():
		if k, err := d.load(ctx, f.Filing); err != nil || k.version > 0 && !k.Finished() {
			return k, err
		}
	}
	return nil, &finding.ChangeError{ID: id, Status: f.Status, Change: "approve", Why: "it has no pending ticket"}
}
