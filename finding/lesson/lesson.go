// Package lesson holds what a project has learned from how people steer its work.
//
// A lesson is advice. It can change what is tried first, and never what is allowed.
// Triage runs write lessons in a project's [Book], and a [Guide] brings them to bear on a finding.
// People read them with [List] and [Get], and change them with [Correct], [Retire] and [Switch].
package lesson

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/internal/redact"
)

// Table keeps lessons in a store, each under its project and ID.
const Table finding.Table[Lesson] = "lesson"

// MaxText is the most characters in a lesson.
const MaxText = 800

// A Lesson is one piece of advice for one repository.
type Lesson struct {
	ID      string          `json:"id"`
	Project finding.Project `json:"project"`
	Kind    Kind            `json:"kind"`
	Text    string          `json:"text"`
	Target  Target          `json:"target"`
	// Basis is what the lesson was drawn from. If any of it is withdrawn, the lesson is retired.
	Basis []Basis `json:"basis,omitempty"`
	// Reviewer is whose words it rests on, if they are one person's.
	Reviewer string `json:"reviewer,omitempty"`
	// Quoted marks a lesson that code wrote, and that only reports its basis: no judge or person has put it in other words.
	Quoted bool `json:"quoted,omitempty"`
	// Sensitive marks a lesson drawn from a transcript or a security finding.
	Sensitive bool      `json:"sensitive,omitempty"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	// Retired is set for a lesson that is kept, and applies nowhere.
	Retired Cause      `json:"retired,omitempty"`
	History []Revision `json:"history,omitempty"`
}

// A Kind says what a lesson does.
type Kind string

// The kinds.
const (
	Advice     Kind = "advice"      // is passed on to whoever makes a fix
	TurnedDown Kind = "turned-down" // puts what is like it later
	Wanted     Kind = "wanted"      // puts what is like it first
)

// A Cause is why a lesson was retired.
type Cause string

// The causes. Only the last is final.
const (
	Withdrawn Cause = "basis-withdrawn"
	Replaced  Cause = "replaced" // by a judge's lesson on the same basis
	ByAPerson Cause = "by-a-person"
)

// A Revision is one change to a lesson.
type Revision struct {
	finding.Event
	// Was is what a correction replaced.
	Was Wording `json:"was,omitzero"`
}

// The actions in a lesson's history, after [finding.Created].
const (
	Corrected  finding.Action = "corrected"
	Retirement finding.Action = "retired"
	Restored   finding.Action = "restored" // its basis stands again
)

// A Wording is the part of a lesson that its author chooses.
type Wording struct {
	Kind   Kind   `json:"kind"`
	Text   string `json:"text"`
	Target Target `json:"target"`
}

// Clean returns w as it is stored, without secrets, or a [*finding.InvalidError].
func (w Wording) Clean() (_ Wording, err error) {
	w.Text, w.Kind = clean(w.Text), Kind(strings.ToLower(strings.TrimSpace(string(w.Kind))))
	switch {
	case w.Text == "":
		return w, invalid("text", "is missing: say what was learned")
	case utf8.RuneCountInString(w.Text) > MaxText:
		return w, invalid("text", "is longer than %d characters", MaxText)
	case !slices.Contains([]Kind{Advice, TurnedDown, Wanted}, w.Kind):
		return w, invalid("kind", "is %q: use advice, turned-down or wanted", w.Kind)
	}
	w.Target, err = w.Target.clean()
	return w, err
}

func clean(text string) string { return plain.Line(redact.Text(text)) }

func invalid(field, format string, args ...any) error {
	return &finding.InvalidError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// Brief returns l as a judge needs it, without its past.
func (l Lesson) Brief() Lesson {
	l.Basis, l.History = nil, nil
	return l
}

func (l *Lesson) say(w Wording) { l.Kind, l.Text, l.Target = w.Kind, w.Text, w.Target }

func (l *Lesson) note(by finding.Stamp, action finding.Action, detail string, was Wording) {
	by.At = by.At.UTC()
	l.History = append(slices.Clip(l.History), Revision{finding.Event{Stamp: by, Action: action, Detail: detail}, was})
}

func (l *Lesson) retire(by finding.Stamp, cause Cause, why string) {
	l.Retired = cause
	l.note(by, Retirement, why, Wording{})
}

// List reads a project's lessons, or with an empty project everyone's, newest first. Retired ones are among them.
func List(ctx context.Context, store finding.RecordReader, project finding.Project) ([]Lesson, error) {
	rows, err := read(ctx, store, project, "")
	lessons := make([]Lesson, len(rows))
	for i, row := range rows {
		lessons[i] = row.Value
	}
	slices.SortFunc(lessons, newestFirst)
	return lessons, err
}

// Get reads the lesson with that ID, or returns [finding.ErrNotFound].
func Get(ctx context.Context, store finding.RecordReader, id string) (Lesson, error) {
	row, err := readOne(ctx, store, id)
	return row.Value, err
}

func readOne(ctx context.Context, store finding.RecordReader, id string) (row finding.Row[Lesson], err error) {
	if name := string(finding.ParseID(id)); name != "" {
		if rows, err := read(ctx, store, "", name); err != nil {
			return row, err
		} else if len(rows) > 0 {
			return rows[0], nil
		}
	}
	return row, fmt.Errorf("lesson %q: %w", id, finding.ErrNotFound)
}

// read trusts the key, so that no stored value can claim another project.
func read(ctx context.Context, store finding.RecordReader, project finding.Project, id string) ([]finding.Row[Lesson], error) {
	rows, err := Table.List(ctx, store, project, id)
	for i, row := range rows {
		l := &rows[i].Value
		l.ID, l.Project, l.Kind = row.Key.Name, row.Key.Project, cmp.Or(l.Kind, Advice)
	}
	return rows, err
}

func newestFirst(a, b Lesson) int {
	return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ID, b.ID))
}
