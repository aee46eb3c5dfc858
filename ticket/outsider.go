package ticket

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/hearsay"
)

// echoesOutsider reports whether a judge or a lesson has copied words that only an outsider said.
func echoesOutsider(req Request) bool {
	var evidence []finding.Observation
	written := slices.Clone(req.Lessons)
	for _, f := range req.Findings {
		evidence = append(evidence, f.Observations...)
		written = append(written, f.Title, f.Problem, f.Impact, f.ExpectedOutcome, f.Analysis, f.Fix.Summary, f.Fix.Context.Text, f.Fix.Verifier, f.Fix.Patch)
		for _, c := range f.Fix.DoneWhen {
			written = append(written, c.Contains, c.Lacks)
		}
	}
	return hearsay.In(written, evidence)
}
