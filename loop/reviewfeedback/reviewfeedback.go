// Package reviewfeedback is the loop that reads a repository's review history
// and records the mistakes that reviewers keep correcting.
package reviewfeedback

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/loop"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine"
)

// Name is the loop's name.
const Name = "review-feedback"

// GitHub is all that the loop can do to GitHub. The client in collect/github implements it.
type GitHub interface {
	History(ctx context.Context, q collect.HistoryQuery) (collect.History, error)
}

// Options narrow a run. The zero value narrows nothing.
type Options struct {
	Paths   []string // only comments on files in any of these folders or globs
	Authors []string // only pull requests by any of these
	Labels  []string // only pull requests with any of these
}

// New returns the loop.
func New(github GitHub, opts Options) loop.Loop {
	return loop.Learning(Name, "", func(ctx context.Context, scope loop.Scope) (loop.Survey, error) {
		history, err := github.History(ctx, scope.History(collect.Threads, collect.Reviews, collect.Comments, collect.Commits, collect.ForcePushes))
		if err != nil {
			return loop.Survey{}, err
		}
		scope.Progress("Looking for corrections that recur")
		mined := mine.Corrections(history.PullRequests, mine.Options{
			Since: scope.Since, Until: scope.Until, Paths: opts.Paths, Authors: opts.Authors, Labels: opts.Labels,
		})
		return loop.Survey{
			Candidates: slices.Concat(mined.Candidates, mined.Sightings),
			Sources:    mined.Sources,
			Bar:        finding.Bar{PullRequests: mine.MinPullRequests},
			Examined: []loop.Count{
				{What: "pull request", N: mined.Examined.PullRequests},
				{What: "review thread", N: mined.Examined.Threads},
				{What: "review", N: mined.Examined.Reviews},
			},
			Skipped: history.Skipped,
			Notes:   leftOut(mined.LeftOut),
		}, nil
	})
}

func leftOut(counts map[mine.Reason]int) (notes []string) {
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		notes = append(notes, fmt.Sprintf("Not evidence: %s, %s.", plain.Count(counts[reason], "comment"), reason))
	}
	return notes
}
