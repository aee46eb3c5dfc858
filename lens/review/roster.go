package review

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/collect"
)

//go:embed reviewers.yaml
var builtInFile string

var builtIn = sync.OnceValues(func() ([]Reviewer, error) { return ParseReviewers(strings.NewReader(builtInFile)) })

// A Roster knows the reviewers by their accounts. It is safe for concurrent use.
type Roster struct {
	own    map[account]*Reviewer
	shared map[account][]*Reviewer
}

// NewRoster returns the built-in reviewers and the given ones. One with the
// name of an earlier one adds its logins to that, and replaces the patterns that it sets.
func NewRoster(more ...Reviewer) (*Roster, error) {
	known, err := builtIn()
	if err != nil {
		return nil, err
	}
	byName := map[string]Reviewer{}
	for _, v := range slices.Concat(known, more) {
		v.Name = strings.ToLower(strings.TrimSpace(v.Name))
		byName[v.Name] = v.over(byName[v.Name])
	}
	r := &Roster{own: map[account]*Reviewer{}, shared: map[account][]*Reviewer{}}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if err := r.add(byName[name]); err != nil {
			return nil, fmt.Errorf("the reviewer %q: %w", name, err)
		}
	}
	return r, nil
}

// PostingAs describes a reviewer that posts under a further login. If it is
// a built-in one with a marker, only the comments that hold the marker count.
func PostingAs(name, login string) Reviewer {
	known, _ := builtIn() // NewRoster reports the error
	if slices.ContainsFunc(known, func(v Reviewer) bool { return strings.EqualFold(v.Name, name) && v.Marker != nil }) {
		return Reviewer{Name: name, SharedLogins: []string{login}}
	}
	return Reviewer{Name: name, Logins: []string{login}}
}

func (v Reviewer) over(old Reviewer) Reviewer {
	v.Logins, v.SharedLogins = slices.Concat(old.Logins, v.Logins), slices.Concat(old.SharedLogins, v.SharedLogins)
	v.Severity, v.Lists = slices.Concat(v.Severity, old.Severity), slices.Concat(v.Lists, old.Lists)
	v.Marker, v.Summary, v.Failure = cmp.Or(v.Marker, old.Marker), cmp.Or(v.Summary, old.Summary), cmp.Or(v.Failure, old.Failure)
	v.Badges, v.Title, v.ID = cmp.Or(v.Badges, old.Badges), cmp.Or(v.Title, old.Title), cmp.Or(v.ID, old.ID)
	v.Lenses, v.Reconciliation = cmp.Or(v.Lenses, old.Lenses), cmp.Or(v.Reconciliation, old.Reconciliation)
	if v.SeverityNames == nil {
		v.SeverityNames = old.SeverityNames
	}
	return v
}

func (r *Roster) add(v Reviewer) error {
	if err := v.validate(); err != nil {
		return err
	}
	for i, login := range slices.Concat(v.Logins, v.SharedLogins) {
		a, err := parseAccount(login)
		switch other := r.own[a]; {
		case err != nil:
			return err
		case i >= len(v.Logins):
			r.shared[a] = append(r.shared[a], &v)
		case other != nil && other.Name != v.Name:
			return fmt.Errorf("%s is also the login of %s; make it a shared login, with a marker", login, other.Name)
		default:
			r.own[a] = &v
		}
	}
	return nil
}

// author returns the reviewer that wrote c, or nil.
func (r *Roster) author(c *collect.Comment) *Reviewer {
	a := accountOf(c.Author)
	for _, v := range r.shared[a] {
		if matches(v.Marker, c.Body) {
			return v
		}
	}
	return r.own[a]
}
