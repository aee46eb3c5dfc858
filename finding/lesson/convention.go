package lesson

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/hearsay"
	"github.com/pastwork/pastwork/internal/words"
)

// isConvention reports whether f is something that the project's own reviewers
// keep asking for, and that nobody has turned down or put on hold.
func isConvention(f *finding.Finding) bool {
	const pullRequests = 3
	if f.Status == finding.Ignored || f.Held() {
		return false
	}
	var seen []int
	for _, o := range f.Observations {
		if inReview(o, finding.Maintainer, finding.Contributor) && !slices.Contains(seen, o.PullRequest) {
			if seen = append(seen, o.PullRequest); len(seen) == pullRequests {
				return true
			}
		}
	}
	return false
}

func inReview(o finding.Observation, roles ...finding.Role) bool {
	return o.PullRequest != 0 && o.Run == "" && slices.Contains(roles, o.Role)
}

func conventionID(f *finding.Finding) string { return string(f.ID) + "/" + string(Reviewing) }

// conventionOf returns the maintainer's comment that best states f's rule: the one with most of
// its words, and of those the shortest. There is none if no maintainer has used any of them.
func conventionOf(f *finding.Finding) (best Basis, ok bool) {
	rule, most := stems(f.Title), 0
	for _, o := range f.Observations {
		if !inReview(o, finding.Maintainer) || o.Speaker == "" {
			continue
		}
		own := strings.TrimSpace(hearsay.OwnWords(o.Quote))
		said := stems(own)
		shared := len(slices.DeleteFunc(slices.Clone(rule), func(stem string) bool { return !slices.Contains(said, stem) }))
		if shared > most || shared == most && len(own) < len(best.Words) {
			best, most = Basis{conventionID(f), Reviewing, f.ID, f.Title, finding.Stamp{By: o.Speaker, At: o.At}, own, o.URL}, shared
		}
	}
	return best, most > 0
}

func stems(text string) (all []string) {
	for word := range words.Split(strings.ToLower(text)) {
		if !bare(word) {
			all = append(all, words.Stem(word))
		}
	}
	return all
}
