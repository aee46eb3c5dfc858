package transcripts

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pastwork/pastwork/collect/transcript"
	"github.com/pastwork/pastwork/internal/plain"
)

// Caveats says in a few lines what was left out or could not be read, and which flag changes that. It names no file.
func Caveats(report transcript.Report) (lines []string) {
	if len(report.Files) == 0 {
		return []string{"the agents' usual folders hold no transcripts; name a folder with --transcripts"}
	}
	hints := map[transcript.Reason]string{
		transcript.NoPullRequest: "; --all-runs takes them",
		transcript.OutsideWindow: "; see --since and --until",
		transcript.UnknownRepo:   "; --transcripts takes them",
	}
	for _, reason := range slices.Sorted(maps.Keys(report.LeftOut)) {
		lines = append(lines, fmt.Sprintf("%s left out (%s)%s", plain.Count(report.LeftOut[reason], "run"), reason, hints[reason]))
	}
	partial := 0
	for _, f := range report.Files {
		if f.Format != "" && f.Problem != "" {
			partial++
		}
	}
	for _, flaw := range []struct {
		count      int
		noun, fate string
	}{
		{report.Unreadable(), "file", "not read as a transcript"},
		{partial, "transcript", "read only in part"},
		{report.BrokenLines(), "broken line", "skipped"},
	} {
		if flaw.count > 0 {
			lines = append(lines, plain.Count(flaw.count, flaw.noun)+" "+flaw.fate+"; list-runs --files says where")
		}
	}
	return lines
}
