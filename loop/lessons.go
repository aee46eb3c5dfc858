package loop

import (
	"context"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/intake"
	"github.com/pastwork/pastwork/finding/lesson"
	"github.com/pastwork/pastwork/finding/lesson/teaching"
)

// Learned is what a run has to say of lessons.
type Learned struct {
	// Changed are those that it wrote or retired, as it left them.
	Changed []lesson.Lesson `json:"changed,omitempty"`
	Used    []LessonUse     `json:"used,omitempty"`
}

// A LessonUse is the part that a lesson played for a finding, or for a candidate that did not become one.
type LessonUse struct {
	lesson.Use
	Finding finding.ID `json:"finding,omitempty"`
	Title   string     `json:"title"`
}

// NoteChanges adds what was done to a book.
func (a *Learned) NoteChanges(book *teaching.Book) {
	for _, l := range book.Changed() {
		a.Changed = append(slices.DeleteFunc(a.Changed, func(old lesson.Lesson) bool { return old.ID == l.ID }), l.Brief())
	}
}

// NoteUses adds those of the uses that played a part.
func (a *Learned) NoteUses(id finding.ID, title string, uses lesson.Uses) {
	for _, u := range uses.Played() {
		if use := (LessonUse{u, id, title}); !slices.Contains(a.Used, use) {
			a.Used = append(a.Used, use)
		}
	}
}

// Teach gives the task those of the book's lessons that it lacks.
func (t *Task) Teach(book *teaching.Book, uses lesson.Uses) {
	for _, u := range uses {
		if l, live := book.Lesson(u.Lesson); live && t.lessonIndex(l.ID) < 0 {
			t.Lessons = append(t.Lessons, l.Brief())
		}
	}
}

func (t Task) lessonIndex(id string) int {
	return slices.IndexFunc(t.Lessons, func(l lesson.Lesson) bool { return l.ID == id })
}

// A tutor brings a project's lessons to bear on a learning run. It writes none.
type tutor struct {
	project finding.Project
	book    *teaching.Book
	guide   *lesson.Guide
}

func newTutor(ctx context.Context, s *Session, existing []finding.Finding) (tutor, error) {
	book, err := teaching.Open(ctx, s, s.Run().Project)
	if err != nil {
		return tutor{}, err
	}
	book.Check(s.Stamp(), existing) // a basis may have gone since triage last ran
	return tutor{s.Run().Project, book, lesson.NewGuide(book.Lessons())}, nil
}

func (t tutor) bearing(d finding.Draft) lesson.Uses {
	return t.guide.Bearing(finding.Finding{Project: t.project, Draft: d})
}

// rank orders the drafts that clear their bar by the lessons. The others keep their places.
func (t tutor) rank(drafts []finding.Draft) []finding.Draft {
	var places []int
	ranks := make([]int, len(drafts))
	for i, d := range drafts {
		if d.Bar.ClearedBy(d.Observations) {
			places, ranks[i] = append(places, i), t.bearing(d).Rank()
		}
	}
	ranked := slices.Clone(drafts)
	for n, i := range slices.SortedStableFunc(slices.Values(places), func(a, b int) int { return ranks[a] - ranks[b] }) {
		ranked[places[n]] = drafts[i]
	}
	return ranked
}

// teach gives the task the lessons of its candidates and its sources, and returns the account of their use so far.
func (t tutor) teach(task *Task) (account Learned) {
	for i := range task.Candidates {
		c := &task.Candidates[i]
		c.Lessons = t.bearing(c.Draft)
		task.Teach(t.book, c.Lessons)
		if c.Plan.Finding == "" { // only a new finding competes for room
			account.NoteUses("", c.Title, c.Lessons)
		}
	}
	if len(task.Sources) > 0 {
		task.Teach(t.book, t.bearing(finding.Draft{Observations: task.Sources}))
	}
	return account
}

// checkLessons refuses a proposal that names a lesson which it was not given, or which does not apply to it.
func (v *validator) checkLessons(p Proposal, d finding.Draft) {
	for _, id := range p.Lessons {
		if i := v.task.lessonIndex(id); i < 0 || !v.task.Lessons[i].AppliesTo(finding.Finding{Project: v.task.Project, Draft: d}) {
			v.refuse("%q is not among the task's lessons that apply to it; name only those", id)
		}
	}
}

// creditLessons notes on each new finding which lessons it used, and returns the same note for the run.
func creditLessons(by finding.Stamp, task Task, answer Answer, decisions []intake.Decision, written []finding.Finding) func(*Learned) {
	var account Learned
	var accepted []string
	for i, d := range decisions {
		if d.Action != intake.Created {
			continue
		}
		var uses lesson.Uses
		for _, c := range task.Candidates {
			if slices.Contains(answer.Findings[i].Candidates, c.ID) {
				uses, accepted = append(uses, c.Lessons...), append(accepted, c.Title)
			}
		}
		uses = uses.With(lesson.Cited, answer.Findings[i].Lessons...)
		uses.Record(by, &written[slices.IndexFunc(written, func(f finding.Finding) bool { return f.ID == d.Finding })])
		account.NoteUses(d.Finding, d.Title, uses)
	}
	return func(run *Learned) {
		run.Used = slices.DeleteFunc(run.Used, func(u LessonUse) bool { return u.Finding == "" && slices.Contains(accepted, u.Title) })
		run.Used = append(run.Used, account.Used...)
	}
}
