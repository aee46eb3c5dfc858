package mine

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
)

// sources quotes the trouble in the latest runs, so that a model can see a shared cause that code did not.
func sources(hits []hit) (all []finding.Observation) {
	const mostRuns, mostEach = 150, 8
	for end := len(hits); end > 0 && len(all) < mostRuns; {
		start := end - 1
		for start > 0 && hits[start-1].digest == hits[start].digest {
			start--
		}
		var quotes []string
		for _, h := range hits[start:min(end, start+mostEach)] {
			quotes = append(quotes, h.quote())
		}
		o := hits[start].digest.observation(hits[start].episode)
		o.Quote = strings.Join(quotes, "\n\n")
		all, end = append(all, o), start
	}
	slices.Reverse(all)
	return all
}
