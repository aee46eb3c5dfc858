package ticket

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/pastwork/pastwork/finding"
)

// A Request asks for one ticket.
type Request struct {
	// Findings are those that one change would fix, the leading one first, with
	// the caller's own changes made. None may have ended or be [finding.Attempt.Ticketed].
	Findings []finding.Finding
	// ForPerson says why the factory must not pick the ticket up. It is empty if the factory should.
	ForPerson string
	// Lessons are passed on as advice.
	Lessons []string
	// Branch is the default branch, where the project's issue templates are. It may be nil.
	Branch fs.FS
}

// Prepare writes the ticket and returns the batch that records the intent to
// file it. The batch holds the findings; commit it, with whatever else belongs
// to the decision, and call [Desk.File]. Prepare itself touches neither store nor tracker.
//
// A ticket whose text repeats an outsider's words is for a person, whatever was asked.
func (d *Desk) Prepare(req Request) (Filing, finding.Batch, error) {
	return Filing{}, finding.Batch{}, errors.ErrUnsupported
}

// File takes every unfinished filing as far as it can go, and reports on each.
// The reports are valid even with an error, which joins the tracker's failures.
// An unclear outcome is no failure: it is reported as [Pending]. Do not call it in a dry run.
func (d *Desk) File(ctx context.Context) ([]Report, error) { return nil, errors.ErrUnsupported }

// Sync follows every linked ticket, ours or not, and reports what changed and
// what needs a person. It only reads the tracker. The reports are valid even with an error.
func (d *Desk) Sync(ctx context.Context) ([]Report, error) { return nil, errors.ErrUnsupported }

// Approve records that a person lets a finding's pending ticket be filed, and returns its filing.
func (d *Desk) Approve(ctx context.Context, id finding.ID, person string) (Filing, error) {
	return Filing{}, errors.ErrUnsupported
}

// A Template is the shape of a project's tickets.
type Template struct{}

// ParseTemplate reads a Markdown issue template, or an issue form if name ends in .yml or .yaml.
func ParseTemplate(name string, r io.Reader) (*Template, error) { return nil, errors.ErrUnsupported }
