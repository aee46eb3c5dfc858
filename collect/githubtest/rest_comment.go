package githubtest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// listComments serves the conversation of an issue or of a pull request.
func listComments(c call) {
	send := func(comments []collect.Comment) { respond(c.w, http.StatusOK, restPage(c, comments, commentJSON)) }
	if p := c.repo.pulls[c.number()]; p != nil {
		send(p.Comments)
		return
	}
	onIssue(func(_ call, i *issue) { send(i.Comments) })(c)
}

func createComment(c call) {
	var request struct{ Body string }
	if !c.decode(&request) || !c.commentFits(request.Body) {
		return
	}
	comment := collect.Comment{Author: c.viewer(), Body: request.Body}
	if p := c.repo.pulls[c.number()]; p != nil {
		p.change(func(pr *collect.PullRequest) { pr.Comments = append(pr.Comments, comment) })
		respond(c.w, http.StatusCreated, newestJSON(p.Comments))
		return
	}
	onIssue(func(_ call, i *issue) {
		i.change(c.viewer(), func(next *Issue) { next.Comments = append(next.Comments, comment) })
		respond(c.w, http.StatusCreated, newestJSON(i.Comments))
	})(c)
}

// replyInThread accepts only a thread's opening comment as the one replied to, as GitHub does.
func replyInThread(c call) {
	var request struct {
		Body      string
		InReplyTo int64 `json:"in_reply_to"`
	}
	request.InReplyTo, _ = strconv.ParseInt(c.PathValue("comment"), 10, 64) // zero if it is in the body
	if !c.decode(&request) || !c.commentFits(request.Body) {
		return
	}
	p := c.repo.pulls[c.number()]
	if p == nil {
		c.notFound()
		return
	}
	t := slices.IndexFunc(p.Threads, func(t collect.Thread) bool { return t.Comments[0].ID == request.InReplyTo })
	if t < 0 {
		c.invalid("in_reply_to must be the first comment of a thread")
		return
	}
	p.change(func(pr *collect.PullRequest) {
		pr.Threads[t].Comments = append(pr.Threads[t].Comments, collect.Comment{Author: c.viewer(), Body: request.Body})
	})
	respond(c.w, http.StatusCreated, newestJSON(p.Threads[t].Comments).With(object{"in_reply_to_id": request.InReplyTo, "path": p.Threads[t].Path}))
}

func (c call) commentFits(body string) bool {
	if strings.TrimSpace(body) == "" {
		c.invalid("body cannot be blank")
		return false
	}
	return c.bodyFits(body)
}

func newestJSON(comments []collect.Comment) object { return commentJSON(comments[len(comments)-1]) }
