package agentruns

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/collect/transcript"
	"github.com/pastwork/pastwork/internal/plain"
)

// What this file writes is stored with the run, so it counts files and never names them.

func unread(report transcript.Report) (skips []collect.Skip) {
	files, broken := map[string]int{}, 0
	for _, f := range report.Files {
		if f.Problem != "" {
			files[f.Problem]++
		}
		broken += min(1, f.BrokenLines)
	}
	for _, problem := range slices.Sorted(maps.Keys(files)) {
		skips = append(skips, collect.Skip{What: plain.Count(files[problem], "file"), Reason: problem})
	}
	if broken > 0 {
		skips = append(skips, collect.Skip{What: plain.Count(report.BrokenLines(), "line") + " in " + plain.Count(broken, "file"), Reason: "broken"})
	}
	return skips
}

var widenedBy = map[transcript.Reason]string{
	transcript.NoPullRequest: " To include them, pass --all-runs.",
	transcript.OutsideWindow: " To include them, widen --since or --until.",
	transcript.UnknownRepo:   " To include them, name their folder with --transcripts.",
}

func leftOut(report transcript.Report) (notes []string) {
	if len(report.Files) == 0 {
		return []string{"No agent's transcripts were found. If they are kept elsewhere, name the folder with --transcripts."}
	}
	for _, reason := range slices.Sorted(maps.Keys(report.LeftOut)) {
		notes = append(notes, fmt.Sprintf("Left out: %s (%s).%s", plain.Count(report.LeftOut[reason], "run"), reason, widenedBy[reason]))
	}
	return notes
}

func readingError(err error, report transcript.Report) error {
	if skips := unread(report); errors.Is(err, transcript.ErrNothingReadable) && len(skips) > 0 {
		return fmt.Errorf("%w: %s: %s; the audit log names each file", transcript.ErrNothingReadable, skips[0].What, skips[0].Reason)
	}
	return withoutPath(err)
}

func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
