package github_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/collect/github"
	"github.com/pastwork/pastwork/collect/githubtest"
)

const repoName = "acme/widgets"

var (
	everything   = collect.PullRequestSections()
	loopSections = []collect.Section{collect.Commits, collect.Reviews, collect.Threads, collect.Comments, collect.ForcePushes}
)

// A world is a fake GitHub with one repository, and a client for it.
type world struct {
	*githubtest.Server
	*githubtest.Repo
	client *github.Client
}

func newWorld(t *testing.T, options github.Options) world {
	server := githubtest.Start(githubtest.Options{})
	t.Cleanup(server.Close)
	options.APIURL = server.URL
	return world{server, server.AddRepo(repoName), newClient(t, options)}
}

// newClient returns a client that does not really wait.
func newClient(tb testing.TB, options github.Options) *github.Client {
	options.Token = github.StaticToken("secret")
	options.Sleep = func(context.Context, time.Duration) error { return nil }
	client, err := github.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return client
}

// requests returns how many requests the server got during do.
func (w world) requests(do func()) int {
	before := w.Usage().Requests
	do()
	return w.Usage().Requests - before
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(collect.PullRequest{}, "Sections")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func many[T any](n int, each func(text string) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = each(fmt.Sprintf("item-%04d", i))
	}
	return items
}

func comment(text string) collect.Comment { return collect.Comment{Body: text} }
func commit(text string) collect.Commit   { return collect.Commit{Message: text} }
func file(text string) collect.File       { return collect.File{Path: text} }
func review(text string) collect.Review   { return collect.Review{Comment: comment(text)} }
func check(text string) collect.Check     { return collect.Check{Name: text, Workflow: "ci"} }

func thread(text string) collect.Thread {
	return collect.Thread{Path: "main.go", Line: 3, Hunk: "+" + text, Comments: []collect.Comment{comment(text)}}
}

func numbers(prs []collect.PullRequest) (numbers []int) {
	for _, pr := range prs {
		numbers = append(numbers, pr.Number)
	}
	return numbers
}
