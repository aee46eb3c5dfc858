// Package lesson holds what a project has learned from how people steer its work.
//
// A lesson is advice. It can change what is tried first, and never what is allowed.
package lesson

import (
	"context"
	"slices"
	"time"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/glob"
)

// Table keeps lessons in a store, each under its project and ID.
const Table finding.Table[Lesson] = "lesson"

// A Lesson is one piece of advice for one repository.
type Lesson struct {
	ID      string          `json:"id"`
	Project finding.Project `json:"project"`
	Text    string          `json:"text"`
	Target  Target          `json:"target"`
	// Basis is the URLs or findings that the lesson was drawn from.
	Basis     []string  `json:"basis,omitempty"`
	Reviewer  string    `json:"reviewer,omitempty"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	// RetiredAt is when its basis was withdrawn. A retired lesson is kept, and applies nowhere.
	RetiredAt time.Time `json:"retired_at,omitzero"`
}

// A Target says where a lesson applies. The zero Target is nowhere.
type Target struct {
	Repository bool `json:"repository,omitempty"` // everywhere in it
	// Component is a name for Paths, such as that of a service. Alone it selects nothing.
	Component string `json:"component,omitempty"`
	// Paths are files, folders or globs.
	Paths []string `json:"paths,omitempty"`
}

// AppliesTo reports whether f is in the lesson's repository and touches its target.
func (l Lesson) AppliesTo(f finding.Finding) bool {
	if l.Project != f.Project || !l.RetiredAt.IsZero() {
		return false
	}
	return l.Target.Repository || slices.ContainsFunc(l.Target.Paths, func(target string) bool {
		return slices.ContainsFunc(f.Places(), func(place string) bool {
			return glob.Covers(target, place) || glob.Covers(place, target)
		})
	})
}

// For returns the lessons that apply to any of the findings, in order.
func For(lessons []Lesson, findings ...finding.Finding) (applying []Lesson) {
	for _, l := range lessons {
		if slices.ContainsFunc(findings, l.AppliesTo) {
			applying = append(applying, l)
		}
	}
	return applying
}

// List reads a project's lessons, retired ones too, ordered by ID.
func List(ctx context.Context, store finding.RecordReader, project finding.Project) ([]Lesson, error) {
	rows, err := Table.List(ctx, store, project, "")
	lessons := make([]Lesson, len(rows))
	for i, row := range rows {
		lessons[i] = row.Value
		lessons[i].ID, lessons[i].Project = row.Key.Name, row.Key.Project
	}
	return lessons, err
}
