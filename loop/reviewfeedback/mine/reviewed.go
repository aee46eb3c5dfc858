package mine

import (
	"slices"

	"github.com/pastwork/pastwork/collect"
)

// Reviewed reports whether a correction on pr would have been seen: the options
// keep it, it was opened in the window, and it was reviewed there.
func (o Options) Reviewed(pr *collect.PullRequest) bool {
	return o.keepsPullRequest(pr) && o.keepsTime(pr.CreatedAt) &&
		(slices.ContainsFunc(pr.Reviews, func(r collect.Review) bool { return o.keepsTime(r.CreatedAt) }) ||
			slices.ContainsFunc(pr.Threads, func(t collect.Thread) bool { return o.keepsTime(t.Comments[0].CreatedAt) }))
}
