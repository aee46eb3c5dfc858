package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

func (r *Repo) commitID(oid string) string { return nodeID("C", r.id) + "_" + oid }

// commitRef is a commit of which only the ID is known.
func (r *Repo) commitRef(oid string) object {
	if oid == "" {
		return nil
	}
	return object{"__typename": "Commit", "id": r.commitID(oid), "oid": oid, "url": r.url() + "/commit/" + oid}
}

func (p *pull) commitByOID(oid string) object {
	if i := slices.IndexFunc(p.Commits, func(c collect.Commit) bool { return c.OID == oid }); i >= 0 {
		return p.commitObject(p.Commits[i])
	}
	return p.commitObject(collect.Commit{OID: oid, AuthoredAt: p.CreatedAt, CommittedAt: p.CreatedAt})
}

func (p *pull) commitObject(c collect.Commit) object {
	headline, body, _ := strings.Cut(c.Message, "\n")
	c.Author.Login = restLogin(c.Author) // a commit's author is a User even if it is a bot
	c.Author.Kind = collect.Person
	o := p.repo.commitRef(c.OID).With(object{
		"message": c.Message, "messageHeadline": headline, "messageBody": strings.TrimSpace(body),
		"authoredDate": timestamp(c.AuthoredAt), "committedDate": timestamp(c.CommittedAt), "pushedDate": nil,
		"author":            object{"__typename": "GitActor", "name": c.AuthorName, "date": timestamp(c.AuthoredAt), "user": actorObject(c.Author)},
		"statusCheckRollup": nil,
	})
	if c.OID == p.Head.OID {
		o["statusCheckRollup"] = p.rollup
	}
	return o
}

func (p *pull) rollup(arguments) any {
	if len(p.Checks) == 0 {
		return nil
	}
	return object{
		"__typename": "StatusCheckRollup", "commit": p.repo.commitRef(p.Head.OID), "state": rollupState(p.Checks),
		"contexts": list(p.Checks, p.checkNode).page,
	}
}

func rollupState(checks []collect.Check) string {
	state := "SUCCESS"
	for _, c := range checks {
		switch c.Conclusion {
		case "success", "neutral", "skipped":
		case "":
			state = "PENDING"
		default:
			return "FAILURE"
		}
	}
	return state
}

func (p *pull) checkNode(c collect.Check) any {
	if slices.Contains(p.repo.forbidden, collect.Checks) {
		return forbidden()
	}
	if c.ID == 0 {
		return object{
			"__typename": "StatusContext", "id": fmt.Sprint(nodeID("SC", p.id), "_", c.Name, "_", c.StartedAt.Unix()),
			"context": c.Name, "state": enum(cmp.Or(c.Conclusion, "pending")),
			"targetUrl": orNull(c.URL), "createdAt": timestamp(cmp.Or(c.StartedAt, p.CreatedAt)),
		}
	}
	suite := object{"__typename": "CheckSuite", "app": object{"__typename": "App", "slug": "checks"}, "workflowRun": nil}
	if c.Workflow != "" {
		suite["app"] = object{"__typename": "App", "slug": "github-actions"}
		suite["workflowRun"] = object{"__typename": "WorkflowRun", "event": c.Event, "workflow": object{"__typename": "Workflow", "name": c.Workflow}}
	}
	return object{
		"__typename": "CheckRun", "id": nodeID("CR", c.ID), "databaseId": c.ID, "name": c.Name,
		"status": enum(c.Status), "conclusion": orNull(enum(c.Conclusion)), "url": c.URL, "permalink": c.URL, "detailsUrl": orNull(c.URL),
		"startedAt": timestamp(c.StartedAt), "completedAt": timestamp(c.CompletedAt),
		"checkSuite": suite,
	}
}
