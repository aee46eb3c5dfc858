package loop

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/lesson"
	"github.com/pastwork/pastwork/finding/lesson/teaching"
	"github.com/pastwork/pastwork/internal/hearsay"
)

// An Offer is something that a person said, from which a judge may draw a lesson.
type Offer struct {
	lesson.Basis
	// Paths are where its finding is.
	Paths []string `json:"paths,omitempty"`
}

// A LessonProposal is a lesson as a judge states it.
type LessonProposal struct {
	Basis      []string    `json:"basis" jsonschema:"IDs of the task's bases that say this."`
	Kind       lesson.Kind `json:"kind" jsonschema:"One of advice, turned-down and wanted."`
	Text       string      `json:"text" jsonschema:"The lesson, in a sentence or two that stand on their own."`
	Repository bool        `json:"whole_repository" jsonschema:"Whether it applies everywhere. If so, component and paths are empty."`
	Component  string      `json:"component" jsonschema:"A name for the paths, such as that of a service; else empty."`
	Paths      []string    `json:"paths" jsonschema:"The files, folders or globs where it applies."`
}

// Wording returns the proposal as package lesson has it.
func (p LessonProposal) Wording() lesson.Wording {
	return lesson.Wording{Kind: p.Kind, Text: p.Text, Target: lesson.Target{Repository: p.Repository, Component: p.Component, Paths: p.Paths}}
}

// CheckLessons returns a [*Refusal] unless each lesson that the answer proposes rests on what the docket offered,
// and applies somewhere real: where one of its bases is, or at paths that exists reports to be on the default branch.
func (d *Docket) CheckLessons(answer Answer, exists func(path string) bool) error {
	v := validator{refusals: refusals{list: "lessons"}}
	var evidence []finding.Observation
	for _, c := range d.Cases {
		evidence = append(evidence, c.Observations...)
	}
	var spent []string
	for i, p := range answer.Lessons {
		if v.at = i; i == teaching.MaxReworded {
			v.refuse("a run writes at most %d lessons; keep the most useful", teaching.MaxReworded)
			break
		}
		known := d.checkBasis(&v, p.Basis, &spent)
		v.checkWords(p.Text, p.Component)
		if hearsay.In([]string{p.Text, p.Component}, evidence) {
			v.refuse("it repeats an outsider's words; say only what its basis does")
		}
		w, err := teaching.Clean(p.Wording())
		if err != nil {
			v.refuse("its %v", err)
			continue
		}
		if !w.Target.Repository && len(w.Target.Paths) == 0 {
			v.refuse("it has no target, so it would apply nowhere; give paths or whole_repository")
		}
		for _, path := range w.Target.Paths {
			if !slices.Contains(known, path) && !exists(path) {
				v.refuse("the default branch has nothing at %q; use the paths of its basis", path)
			}
		}
	}
	return v.err()
}

// checkBasis returns the paths of the offers that ids name, and adds those to what is spent.
func (d *Docket) checkBasis(v *validator, ids []string, spent *[]string) (paths []string) {
	if len(ids) == 0 {
		v.refuse("it has no basis; name one of the task's bases, or leave it out")
	}
	for _, id := range ids {
		switch i := slices.IndexFunc(d.Bases, func(o Offer) bool { return o.ID == id }); {
		case i < 0:
			v.refuse("%q is not among the task's bases; use only those", id)
		case slices.Contains(*spent, id):
			v.refuse("the basis %s is used twice; draw one lesson from it", id)
		default:
			paths, *spent = append(paths, d.Bases[i].Paths...), append(*spent, id)
		}
	}
	return paths
}

// checkCited refuses a ruling that names a lesson which its case was not given.
func (v *validator) checkCited(r Ruling, c Case) {
	for _, id := range r.Lessons {
		if !c.Lessons.Has(id) {
			v.refuse("%q is not among the lessons of %s; name only those", id, c.ID)
		}
	}
}
