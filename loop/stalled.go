package loop

import (
	"context"
	"slices"

	"github.com/pastwork/pastwork/finding"
)

// Stalled returns the feedback of f that waits for a person, because [finding.StallsAfter]
// runs in a row ended without settling it and nobody stopped one of them.
func Stalled(ctx context.Context, store finding.RecordReader, f *finding.Finding) (stalled []finding.Feedback, _ error) {
	for _, x := range f.Pending(finding.Unsettled) {
		failures := 0
		for _, id := range x.ReadBy {
			run, err := runs.Get(ctx, store, f.Project, id)
			if err != nil {
				return nil, err
			}
			if !slices.Contains([]State{Running, Stopped}, run.Value.State) {
				failures++
			}
		}
		if failures >= finding.StallsAfter {
			stalled = append(stalled, x)
		}
	}
	return stalled, nil
}
