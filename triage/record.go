package triage

import (
	"fmt"
	"time"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
)

// TagTicketed marks a finding that triage gave a ticket.
const TagTicketed = "triage-ticketed"

// Record writes the decision on f: its "Triage <date>" line, and the status or, for a ticket, the tag.
// A Duplicate needs the survivor, to be committed with f; any other ignores it.
func (d Decision) Record(by finding.Stamp, f, survivor *finding.Finding) error {
	verdict, err := "", error(nil)
	switch d.Outcome {
	case Resolved:
		verdict, err = "Resolved", f.Resolve(by, d.Reason)
	case Ignored:
		verdict, err = "Ignored", f.Ignore(by, d.Reason)
	case Duplicate:
		verdict, err = "Duplicate of "+string(d.DuplicateOf), merge(by, f, survivor)
	case ForAPerson:
		verdict, err = "For a person", f.Tag(by, TagTicketed)
	case Ticket:
		verdict, err = "Ticket", f.Tag(by, TagTicketed)
	default:
		err = fmt.Errorf("there is no outcome %q", d.Outcome)
	}
	if err != nil {
		return err
	}
	if d.SharesWith != "" {
		verdict += ", shared with " + string(d.SharesWith)
	}
	annotate(by, f, verdict, d.Reason)
	return nil
}

func merge(by finding.Stamp, f, survivor *finding.Finding) error {
	if err := f.MergeInto(by, survivor); err != nil || !f.HasTag(finding.TagSecurity) {
		return err
	}
	return survivor.Tag(by, finding.TagSecurity) // the evidence is as sensitive there as it was here
}

// Reopen starts a new attempt at a finding whose problem came back: one
// that was closed, or one that was resolved, whose remedy becomes a verifier.
func Reopen(by finding.Stamp, f *finding.Finding) error {
	day := f.Ending.At.Format(time.DateOnly)
	reopen, reason := f.Escalate, fmt.Sprintf("It came back in work started after the fix of %s.", day)
	if f.Ending.Kind == finding.Closed {
		reopen, reason = f.Reopen, fmt.Sprintf("Since it was closed on %s, fresh evidence has reached %s.", day, f.Bar)
	}
	if err := reopen(by, reason); err != nil {
		return err
	}
	annotate(by, f, "Reopened", reason)
	return nil
}

func annotate(by finding.Stamp, f *finding.Finding, verdict, reason string) {
	f.Annotate(by, fmt.Sprintf("Triage %s: %s. %s", by.At.UTC().Format(time.DateOnly), verdict, plain.Line(reason)))
}
