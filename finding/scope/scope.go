// Package scope says where pastwork works, and towards what.
//
// A repository is in scope once it is named, unless it or its owner is
// excluded: see [Check]. Within the scope, an [Initiative] narrows what
// learning runs propose.
package scope

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/internal/redact"
)

// Exclusions belong to no project, since one may name a whole owner.
const exclusions finding.Table[Exclusion] = "exclusion"

// ErrExcluded means that a repository is out of scope.
var ErrExcluded = errors.New("out of scope")

// An Exclusion takes repositories out of scope.
type Exclusion struct {
	Repos  Repos  `json:"repository"`
	Reason string `json:"reason,omitempty"`
	finding.Stamp
}

// Check returns an error that wraps [ErrExcluded] if the project is out of scope.
// Call it before reading a repository or recording anything of it.
func Check(ctx context.Context, store finding.RecordReader, project finding.Project) error {
	repos := Repos(strings.ToLower(string(project)))
	for _, name := range []Repos{repos.owner(), repos} {
		row, err := exclusions.Get(ctx, store, "", string(name))
		if err != nil {
			return err
		}
		if row.Version > 0 {
			return row.Value.refuse(project)
		}
	}
	return nil
}

func (e Exclusion) refuse(project finding.Project) error {
	why := ""
	if e.Reason != "" {
		why = fmt.Sprintf(" (%s)", e.Reason)
	}
	return fmt.Errorf("%s is %w: %s excluded %s on %s%s; to undo that, run: pastwork scope include %s",
		project, ErrExcluded, plain.Line(e.By), e.Repos.Describe(), e.At.Format(time.DateOnly), why, e.Repos.Typed())
}

// Exclude takes a repository, or all of an owner's, out of scope. What is stored stays readable.
// Excluding again changes only a reason that is given.
func Exclude(ctx context.Context, store finding.Store, name, reason string, by finding.Stamp) (Exclusion, error) {
	repos, err := ParseRepos(name)
	if err != nil {
		return Exclusion{}, err
	}
	if reason = plain.Line(redact.Text(reason)); len(reason) > MaxReasoning {
		return Exclusion{}, &finding.InvalidError{Field: "reason", Problem: fmt.Sprintf("is longer than %d bytes", MaxReasoning)}
	}
	var row finding.Row[Exclusion]
	err = finding.Retry(ctx, func() (err error) {
		if row, err = exclusions.Get(ctx, store, "", string(repos)); err != nil || row.Version > 0 && reason == "" {
			return err
		}
		row.Value = Exclusion{repos, reason, inUTC(by)}
		return store.Commit(ctx, finding.Batch{Records: []finding.Record{row.Put()}})
	})
	return row.Value, err
}

// Include undoes [Exclude], and reports whether there was anything to undo.
// It changes nothing and fails for a repository whose whole owner is excluded.
func Include(ctx context.Context, store finding.Store, name string) (undone bool, err error) {
	repos, err := ParseRepos(name)
	if err != nil {
		return false, err
	}
	err = finding.Retry(ctx, func() error {
		owner, err := exclusions.Get(ctx, store, "", string(repos.owner()))
		if err != nil {
			return err
		}
		if owner.Version > 0 && repos != repos.owner() {
			return owner.Value.refuse(finding.Project(repos))
		}
		row, err := exclusions.Get(ctx, store, "", string(repos))
		if undone = row.Version > 0; err != nil || !undone {
			return err
		}
		return store.Commit(ctx, finding.Batch{Records: []finding.Record{row.Delete()}})
	})
	return undone && err == nil, err
}

// Exclusions returns all that is out of scope, by name.
func Exclusions(ctx context.Context, store finding.RecordReader) ([]Exclusion, error) {
	rows, err := exclusions.List(ctx, store, "", "")
	all := make([]Exclusion, len(rows))
	for i, row := range rows {
		all[i] = row.Value
	}
	return all, err
}

func inUTC(by finding.Stamp) finding.Stamp { return finding.Stamp{By: by.By, At: by.At.UTC()} }
