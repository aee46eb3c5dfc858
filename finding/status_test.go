package finding_test

import (
	"errors"
	"testing"

	"github.com/pastwork/pastwork/finding"
)

func withStatus(t *testing.T, status finding.Status) finding.Finding {
	f := newFinding(t, draft())
	f.Fix = finding.Fix{Summary: "Say so", DoneWhen: finding.Conditions{{Path: "AGENTS.md"}}}
	if status != finding.Open {
		must(t, f.Link(by(), ticket(1)))
	}
	switch status {
	case finding.Resolved:
		must(t, f.Resolve(by(), ""))
	case finding.Ignored:
		must(t, f.Ignore(by(), "Too rare."))
	}
	return f
}

func TestEveryChangeInEveryStatus(t *testing.T) {
	const open, working, resolved, ignored, refused = finding.Open, finding.InProgress, finding.Resolved, finding.Ignored, ""
	type from = [4]finding.Status
	survivor := newFinding(t, draft())
	for _, test := range []struct {
		name   string
		want   from // open, in progress, resolved, ignored
		change func(*finding.Finding) error
	}{
		{"link", from{working, working, refused, refused}, func(f *finding.Finding) error { return f.Link(by(), ticket(2)) }},
		{"link again", from{working, working, resolved, ignored}, func(f *finding.Finding) error { return f.Link(by(), ticket(1)) }},
		{"unlink", from{refused, open, refused, refused}, func(f *finding.Finding) error { return f.Unlink(by(), ticket(1).URL) }},
		{"unlink another", from{}, func(f *finding.Finding) error { return f.Unlink(by(), ticket(2).URL) }},
		{"resolve", from{resolved, resolved, refused, refused}, func(f *finding.Finding) error { return f.Resolve(by(), "") }},
		{"ignore", from{ignored, ignored, refused, refused}, func(f *finding.Finding) error { return f.Ignore(by(), "Rare.") }},
		{"merge", from{ignored, ignored, refused, refused}, func(f *finding.Finding) error { return f.MergeInto(by(), &survivor) }},
		{"reopen", from{refused, refused, open, open}, func(f *finding.Finding) error { return f.Reopen(by(), "") }},
		{"tag", from{open, working, resolved, ignored}, func(f *finding.Finding) error { return f.Tag(by(), "go") }},
		{"observe", from{open, working, resolved, ignored}, func(f *finding.Finding) error { _, err := f.Observe(by(), sighting(1)); return err }},
	} {
		for i, status := range (from{open, working, resolved, ignored}) {
			t.Run(test.name+" when "+string(status), func(t *testing.T) {
				before := withStatus(t, status)
				f := before
				err := test.change(&f)
				if test.want[i] != refused {
					must(t, err)
					equal(t, "status", f.Status, test.want[i])
					return
				}
				if e, ok := errors.AsType[*finding.ChangeError](err); !ok || e.ID != f.ID || e.Status != status {
					t.Errorf("got %v, want a ChangeError", err)
				}
				equal(t, "finding", f, before)
			})
		}
	}
}

func TestInvalidChanges(t *testing.T) {
	f := newFinding(t, draft())
	wantInvalid(t, f.Ignore(by(), " "), "reason")
	wantInvalid(t, f.Link(by(), finding.Link{Type: "wiki", URL: ticket(1).URL}), "link type")
	for _, url := range []string{"", "12", "javascript:alert(1)", "ftp://example.com/1", "https://user:secret@example.com/1"} {
		wantInvalid(t, f.Link(by(), finding.Link{Type: finding.Ticket, URL: url}), "link")
	}
	equal(t, "events", len(f.History), 1)
}

func TestReopenKeepsTheOldAttempt(t *testing.T) {
	for status, keepsCondition := range map[finding.Status]bool{finding.Resolved: false, finding.Ignored: true} {
		f := withStatus(t, status)
		past := finding.PastAttempt{Attempt: f.Attempt, Fix: f.Fix}
		must(t, f.Reopen(by(), "It is back."))
		equal(t, "past attempts", f.PastAttempts, []finding.PastAttempt{past})
		equal(t, "attempt", f.Attempt, finding.Attempt{Number: 2, StartedAt: by().At, Links: []finding.Link{}})
		equal(t, "keeps its condition", f.Fix.DoneWhen != nil, keepsCondition)
	}
}

func TestMergeInto(t *testing.T) {
	f, survivor := newFinding(t, draft()), newFinding(t, draft())
	f.Observations, survivor.Observations = []finding.Observation{sighting(1), sighting(2)}, []finding.Observation{sighting(2)}
	elsewhere, broken := survivor, f
	elsewhere.Project, broken.Observations = "acme/site", []finding.Observation{{}}
	for _, err := range []error{f.MergeInto(by(), &f), f.MergeInto(by(), &elsewhere), broken.MergeInto(by(), &survivor)} {
		equal(t, "refused", err != nil, true)
	}
	equal(t, "status after a refusal", broken.Status, finding.Open)

	must(t, f.MergeInto(by(), &survivor))
	equal(t, "duplicate of", f.Ending.DuplicateOf, survivor.ID)
	equal(t, "evidence", survivor.Observations, []finding.Observation{sighting(2), sighting(1)})
	equal(t, "a cycle is refused", survivor.MergeInto(by(), &f) != nil, true)
}

func TestParseStatus(t *testing.T) {
	for _, typed := range []string{"in-progress", " In Progress", "IN_PROGRESS"} {
		status, err := finding.ParseStatus(typed)
		must(t, err)
		equal(t, typed, status, finding.InProgress)
	}
	_, err := finding.ParseStatus("closed")
	wantInvalid(t, err, "state")
}
