package lineartest

import (
	"slices"

	"github.com/pastwork/pastwork/collect"
)

type historyEntry struct{ before, after collect.LinearIssue }

func (s *Server) historyRows(i *issue) (rows []row) {
	for n, h := range i.history {
		o := object{
			"__typename": "IssueHistory", "id": partID(i.ID, 4, n),
			"addedLabels": s.labelsOnlyIn(h.after, h.before), "removedLabels": s.labelsOnlyIn(h.before, h.after),
		}
		record := func(field string, changed bool, from, to any) {
			if !changed {
				from, to = nil, nil
			}
			o["from"+field], o["to"+field] = from, to
		}
		record("State", h.before.State != h.after.State, s.team(h.before.Team).stateObject(h.before.State), s.team(h.after.Team).stateObject(h.after.State))
		record("Assignee", h.before.Assignee != h.after.Assignee, userObject(h.before.Assignee), userObject(h.after.Assignee))
		record("Delegate", h.before.Delegate != h.after.Delegate, userObject(h.before.Delegate), userObject(h.after.Delegate))
		rows = append(rows, fixedRow(o, h.after.UpdatedAt, i.archived()))
	}
	return rows
}

func (s *Server) labelsOnlyIn(i, other collect.LinearIssue) (labels []any) {
	for _, name := range i.Labels {
		if !slices.Contains(other.Labels, name) {
			labels = append(labels, s.labelRow(s.labelOn(i.Team, name)).object())
		}
	}
	return labels
}
