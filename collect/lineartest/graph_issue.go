package lineartest

import (
	"slices"
)

func (s *Server) issueRows(keep func(*issue) bool) (rows []row) {
	for _, i := range s.issues {
		if keep(i) {
			rows = append(rows, row{id: i.ID, createdAt: i.CreatedAt, archived: i.archived(), object: func() object { return s.issueObject(i) }})
		}
	}
	return rows
}

func (i *issue) archived() bool { return !i.ArchivedAt.IsZero() }

func (s *Server) issueObject(i *issue) object {
	t := s.team(i.Team)
	o := object{
		"__typename": "Issue", "id": i.ID, "identifier": i.Identifier, "url": i.URL, "title": i.Title,
		"previousIdentifiers": append([]string{}, i.FormerIdentifiers...), "description": optional(i.Description),
		"team": t.object(), "state": t.stateObject(i.State), "branchName": i.Branch, "dueDate": optional(i.Due),
		"priority": float64(slices.Index([]string{"urgent", "high", "medium", "low"}, i.Priority) + 1),
		"assignee": userObject(i.Assignee), "delegate": userObject(i.Delegate), "project": nil, "parent": nil, "trashed": nil,
		"createdAt": timestamp(i.CreatedAt), "updatedAt": timestamp(i.UpdatedAt), "completedAt": timestamp(i.CompletedAt),
		"canceledAt": timestamp(i.CanceledAt), "archivedAt": timestamp(i.ArchivedAt),

		"labels":           connection(func() []row { return s.appliedLabelRows(i) }),
		"history":          connection(func() []row { return s.historyRows(i) }),
		"comments":         connection(i.commentRows),
		"attachments":      connection(i.attachmentRows),
		"children":         connection(func() []row { return s.issueRows(func(child *issue) bool { return child.Parent.ID == i.ID }) }),
		"relations":        connection(func() []row { return s.relationRows(func(r relation) bool { return r.from == i }) }),
		"inverseRelations": connection(func() []row { return s.relationRows(func(r relation) bool { return r.to == i }) }),
	}.With(authorFields(i.Author, "creator", "externalUserCreator"))
	if i.Project != "" {
		o["project"] = object{"__typename": "Project", "name": i.Project}
	}
	if i.Parent.ID != "" {
		o["parent"] = s.lazyIssue(s.named[i.Parent.ID])
	}
	if i.Trashed {
		o["trashed"] = true
	}
	for field := range s.forbidden {
		o[field] = failure("forbidden", "FORBIDDEN", "Forbidden")
	}
	return o
}

func (s *Server) lazyIssue(i *issue) resolver {
	return func(arguments) any { return s.issueObject(i) }
}

// commentRows is flat. An issue's comments and attachments are archived with it.
func (i *issue) commentRows() (rows []row) {
	for t, thread := range i.Threads {
		for n, c := range thread.Comments {
			o := object{
				"__typename": "Comment", "id": c.ID, "url": c.URL, "body": c.Body, "editedAt": timestamp(c.EditedAt),
				"parentId": nil, "quotedText": nil, "resolvedAt": nil,
			}.With(authorFields(c.Author, "user", "externalUser"))
			switch {
			case thread.Headless:
				o["parentId"] = partID(i.ID, 2, t)
			case n > 0:
				o["parentId"] = thread.Comments[0].ID
			default:
				o["quotedText"], o["resolvedAt"] = optional(thread.Quoted), timestamp(thread.ResolvedAt)
			}
			rows = append(rows, fixedRow(o, c.CreatedAt, i.archived()))
		}
	}
	return rows
}

func (i *issue) attachmentRows() (rows []row) {
	for n, a := range i.Attachments {
		rows = append(rows, fixedRow(object{
			"__typename": "Attachment", "id": partID(i.ID, 3, n), "url": a.URL, "title": a.Title,
			"subtitle": optional(a.Subtitle), "sourceType": optional(a.Source),
			"metadata": map[string]any(object{}.With(i.metadata[a.URL])), // JSON, which takes no selection
		}, a.CreatedAt, i.archived()))
	}
	return rows
}

func (s *Server) relationRows(keep func(relation) bool) (rows []row) {
	for _, r := range s.relations {
		if keep(r) {
			rows = append(rows, fixedRow(object{
				"__typename": "IssueRelation", "id": r.id, "type": r.kind, "issue": s.lazyIssue(r.from), "relatedIssue": s.lazyIssue(r.to),
			}, r.createdAt, r.from.archived() || r.to.archived()))
		}
	}
	return rows
}
