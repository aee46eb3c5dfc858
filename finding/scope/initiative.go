package scope

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/internal/redact"
)

// Initiatives belong to no project, since one may span several.
const initiatives finding.Table[Initiative] = "initiative"

// An Initiative directs the work towards one outcome.
type Initiative struct {
	ID string `json:"id"`
	Charter
	CreatedAt time.Time `json:"created_at,omitzero"`
	// EndedAt is when it stopped directing anything. It is kept, since findings name it.
	EndedAt time.Time  `json:"ended_at,omitzero"`
	History []Revision `json:"history,omitempty"`
}

// A Revision is one change to an initiative.
type Revision struct {
	finding.Event
	// Was is the charter before an edit.
	Was Charter `json:"was,omitzero"`
}

// The actions in an initiative's history, after [finding.Created].
const (
	Edited finding.Action = "edited" // the detail names the fields
	Ended  finding.Action = "ended"  // the detail is the reason
)

func (in *Initiative) note(by finding.Stamp, action finding.Action, detail string, was Charter) {
	in.History = append(in.History, Revision{finding.Event{Stamp: inUTC(by), Action: action, Detail: detail}, was})
}

// Create starts an initiative, or returns a [*finding.InvalidError].
func Create(ctx context.Context, store finding.Store, charter Charter, by finding.Stamp) (Initiative, error) {
	charter, err := Charter{}.with(Change{Charter: charter})
	if err != nil {
		return Initiative{}, err
	}
	in := Initiative{Charter: charter, CreatedAt: by.At.UTC()}
	in.note(by, finding.Created, "", Charter{})
	err = finding.Retry(ctx, func() error {
		in.ID = string(finding.NewID())
		return store.Commit(ctx, finding.Batch{Records: []finding.Record{initiatives.New("", in.ID, in).Put()}})
	})
	return in, err
}

// Edit changes an initiative, and keeps what it said before. An edit that changes nothing is not noted.
func Edit(ctx context.Context, store finding.Store, id string, change Change, by finding.Stamp) (Initiative, error) {
	return update(ctx, store, id, func(in *Initiative) error {
		if !in.EndedAt.IsZero() {
			return fmt.Errorf("initiative %s ended on %s and cannot be edited; create another", in.ID, in.EndedAt.Format(time.DateOnly))
		}
		next, err := in.with(change)
		if fields := next.changedSince(in.Charter); err == nil && fields != nil {
			in.note(by, Edited, strings.Join(fields, ", "), in.Charter)
			in.Charter = next
		}
		return err
	})
}

// End makes an initiative direct nothing more. Its findings stay as they are. Ending it again changes nothing.
func End(ctx context.Context, store finding.Store, id, reason string, by finding.Stamp) (Initiative, error) {
	return update(ctx, store, id, func(in *Initiative) error {
		if in.EndedAt.IsZero() {
			in.EndedAt = by.At.UTC()
			in.note(by, Ended, plain.Line(redact.Text(reason)), Charter{})
		}
		return nil
	})
}

func update(ctx context.Context, store finding.Store, id string, change func(*Initiative) error) (Initiative, error) {
	var row finding.Row[Initiative]
	err := finding.Retry(ctx, func() (err error) {
		if row, err = read(ctx, store, id); err != nil {
			return err
		}
		revisions := len(row.Value.History)
		if err := change(&row.Value); err != nil || len(row.Value.History) == revisions {
			return err
		}
		return store.Commit(ctx, finding.Batch{Records: []finding.Record{row.Put()}})
	})
	return row.Value, err
}

// Get returns the initiative with that ID, or [finding.ErrNotFound].
func Get(ctx context.Context, store finding.RecordReader, id string) (Initiative, error) {
	row, err := read(ctx, store, id)
	return row.Value, err
}

func read(ctx context.Context, store finding.RecordReader, id string) (finding.Row[Initiative], error) {
	row, err := initiatives.Get(ctx, store, "", string(finding.ParseID(id)))
	if err == nil && row.Version == 0 {
		err = fmt.Errorf("initiative %q: %w", id, finding.ErrNotFound)
	}
	return row, err
}

// List returns the initiatives that cover a project, or with an empty project all, newest first. Ended ones are among them.
func List(ctx context.Context, store finding.RecordReader, project finding.Project) (Initiatives, error) {
	rows, err := initiatives.List(ctx, store, "", "")
	all := Initiatives{}
	for _, row := range rows {
		if project == "" || row.Value.Covers(project) {
			all = append(all, row.Value)
		}
	}
	slices.SortFunc(all, func(a, b Initiative) int { return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	return all, err
}

// Directing returns the initiatives that now direct the work on a project. They are
// as its judges see them: without a history, and with nothing of other repositories.
func Directing(ctx context.Context, store finding.RecordReader, project finding.Project) (directing Initiatives, err error) {
	all, err := List(ctx, store, project)
	for _, in := range all {
		if in.EndedAt.IsZero() {
			directing = append(directing, Initiative{ID: in.ID, Charter: in.in(project)})
		}
	}
	return directing, err
}
