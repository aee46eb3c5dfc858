package reviewfeedback_test

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pastwork/pastwork/finding/findingtest"
	"github.com/pastwork/pastwork/loop"
	"github.com/pastwork/pastwork/loop/reviewfeedback"
)

func TestTheDefaultBranch(t *testing.T) {
	for name, tt := range map[string]struct {
		history          corrected
		err              error
		fetches, skipped int
		file             string
	}{
		"is not fetched when nothing recurs": {history: 2},
		"says where the fix goes":            {history: 3, fetches: 1, file: "api/CLAUDE.md"},
		"may be unreadable":                  {history: 3, err: errors.New("no access"), fetches: 1, skipped: 1, file: "AGENTS.md"},
	} {
		t.Run(name, func(t *testing.T) {
			fetches := 0
			l, err := reviewfeedback.New(tt.history, reviewfeedback.Options{DefaultBranch: func(context.Context, string) (fs.FS, error) {
				fetches++
				return fstest.MapFS{"api/CLAUDE.md": {Data: []byte("Keep handlers short.\n")}}, tt.err
			}})
			if err != nil {
				t.Fatal(err)
			}
			runner := loop.Runner{Store: findingtest.NewStore()}
			report, err := runner.Run(t.Context(), l, loop.Request{Project: "acme/widgets"})
			file := ""
			for _, f := range report.Findings {
				file = f.Fix.Context.File
			}
			if err != nil || fetches != tt.fetches || len(report.Skipped) != tt.skipped || file != tt.file {
				t.Errorf("fetched %d times, skipped %v, and the fix is for %q; %v", fetches, report.Skipped, file, err)
			}
		})
	}
}

func TestABadGlobIsRefused(t *testing.T) {
	for _, glob := range []string{"src/[a", "*.{go,ts", ""} {
		if _, err := reviewfeedback.New(corrected(0), reviewfeedback.Options{Paths: []string{"api", glob}}); err == nil || !strings.Contains(err.Error(), glob) {
			t.Errorf("%q: %v", glob, err)
		}
	}
}
