package finding_test

import (
	"strings"
	"testing"

	"github.com/pastwork/pastwork/finding"
)

func TestEscalateTradesProseForAVerifier(t *testing.T) {
	prose := finding.Fix{
		Context:  finding.Context{File: "AGENTS.md", Text: "Wrap errors."},
		DoneWhen: finding.Conditions{{Path: "AGENTS.md", Contains: "Wrap errors"}},
	}
	f := finding.Finding{Status: finding.Ignored, Draft: finding.Draft{Title: "Wrap errors", Fix: prose}}
	if err := f.Escalate(finding.Stamp{}, "It came back."); err == nil {
		t.Error("an ignored finding was escalated")
	}
	f.Status = finding.Resolved
	if err := f.Escalate(finding.Stamp{}, "It came back."); err != nil {
		t.Fatal(err)
	}
	if f.Status != finding.Open || f.Fix.Context.Text != "" || f.Fix.DoneWhen != nil || !strings.Contains(f.Fix.Verifier, f.Title) {
		t.Errorf("it is %s, with the fix %+v", f.Status, f.Fix)
	}
	if f.PastAttempts[0].Fix.Context != prose.Context {
		t.Errorf("the past attempt has the fix %+v", f.PastAttempts[0].Fix)
	}
}
