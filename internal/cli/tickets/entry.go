package tickets

import (
	"context"
	"fmt"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/ticket"
)

// An entry is a filing, and where it stands as far as the store knows.
type entry struct {
	State ticket.Outcome `json:"state"`
	Why   string         `json:"why,omitempty"`
	ticket.Filing
}

func entries(ctx context.Context, store finding.Store, project finding.Project) ([]entry, error) {
	last, err := recall(ctx, store, project)
	if err != nil {
		return nil, err
	}
	filings, err := (&ticket.Desk{Project: project, Store: store}).Filings(ctx)
	all := make([]entry, len(filings))
	for i, f := range filings {
		all[i].Filing = f
		all[i].State, all[i].Why = last.standing(f)
	}
	return all, err
}

func (s setup) standing(f ticket.Filing) (_ ticket.Outcome, why string) {
	unapproved := f.Approved.At.IsZero()
	approve := fmt.Sprintf(`; read it with "pastwork ticket view %s", then approve it`, f.Findings[0])
	switch {
	case f.Finished() && f.Audience == ticket.Factory:
		return ticket.Released, ""
	case f.Finished():
		return ticket.Filed, collect.If(f.ForPerson != "", "for a person: "+f.ForPerson)
	case unapproved && s.RequireApproval:
		return ticket.AwaitingApproval, "every ticket of this project needs approval" + approve
	case f.URL != "":
		return ticket.Pending, `it exists, but is not known to have the trigger; "pastwork sync" goes on`
	case !f.ClaimedAt.IsZero():
		return ticket.Pending, fmt.Sprintf(`creating it began at %s and the outcome is unclear; "pastwork sync" looks for it`, collect.Time(f.ClaimedAt))
	case unapproved && f.Sensitive && s.LinearTeam == "":
		return ticket.AwaitingApproval, "it concerns security or comes from a transcript, which needs approval in a public repository" + approve
	}
	return ticket.Pending, `it is not created yet; "pastwork sync" files it`
}
