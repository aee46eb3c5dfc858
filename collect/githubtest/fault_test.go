package githubtest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-github/v62/github"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/collect/githubtest"
)

// read describes what a client on the wire gets for a query.
func (w world) read() string {
	query, err := json.Marshal(map[string]string{"query": inRepo("name " + firstPull + " { number }")})
	check(w.t, err)
	response, err := http.Post(w.GraphQLURL, "application/json", strings.NewReader(string(query)))
	check(w.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s %v", response.StatusCode, body, err)
}

func TestReadFaults(t *testing.T) {
	want := map[githubtest.Fault]string{
		githubtest.BadGateway:     "502 <html>",
		githubtest.EmptyObject:    "200 {}",
		githubtest.NullData:       `200 {"data":null}`,
		githubtest.PartialData:    `200 {"data":{"repository":{"name":"widgets","pullRequest":null}},"errors":[{"type":"RESOURCE_LIMITS_EXCEEDED"`,
		githubtest.CutReply:       "unexpected EOF",
		githubtest.PrimaryLimit:   `200 {"errors":[{"type":"RATE_LIMITED"`,
		githubtest.SecondaryLimit: "secondary rate limit",
	}
	for _, fault := range githubtest.ReadFaults() {
		t.Run(string(fault), func(t *testing.T) {
			w := newWorld(t, githubtest.Options{})
			w.repo.AddPullRequest(collect.PullRequest{})
			failed := func() bool { return strings.Contains(w.read(), want[fault]) }
			w.FailAt(2, fault)
			w.FailFrom(4, fault)
			equal(t, []bool{failed(), failed(), failed(), failed(), failed()}, []bool{false, true, false, true, true})
			w.Recover()
			equal(t, failed(), false)
		})
	}
}

func TestClientRecognisesRateLimits(t *testing.T) {
	w := newWorld(t, githubtest.Options{})
	w.FailAt(1, githubtest.PrimaryLimit)
	w.FailAt(2, githubtest.SecondaryLimit)
	_, _, first := w.rest.Users.Get(t.Context(), "")
	_, _, second := w.rest.Users.Get(t.Context(), "")
	_, primary := errors.AsType[*github.RateLimitError](first)
	_, secondary := errors.AsType[*github.AbuseRateLimitError](second)
	if !primary || !secondary {
		t.Errorf("errors = %v and %v, want a primary and a secondary limit", first, second)
	}
}

func TestOnlyALostReplyLetsTheWriteThrough(t *testing.T) {
	for fault, issues := range map[githubtest.Fault]int{githubtest.LostReply: 1, githubtest.BadGateway: 0} {
		w := newWorld(t, githubtest.Options{})
		w.FailWhen(fault, func(r githubtest.Request) bool { return r.Write })
		w.listed(github.IssueListByRepoOptions{})
		equal(t, w.create(github.IssueRequest{Title: new("New")}), 502)
		equal(t, len(w.repo.Issues()), issues)
	}
}

func TestConcurrentClientsLoseNothing(t *testing.T) {
	w := newWorld(t, githubtest.Options{})
	var clients sync.WaitGroup
	for range 20 {
		clients.Go(func() {
			w.create(github.IssueRequest{Title: new("New")})
			w.repo.AddPullRequest(collect.PullRequest{})
		})
	}
	clients.Wait()
	equal(t, len(w.listed(github.IssueListByRepoOptions{})), 40)
}
