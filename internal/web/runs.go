package web

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/finding/intake"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/loop"
)

type runsView struct {
	frame
	Loop  string // empty for all
	Runs  []run
	Pager pager
}

type runView struct {
	frame
	Run run
}

// A run is a [loop.Run] with what the pages say of it.
type run struct{ loop.Run }

func (r run) Took() string {
	if r.FinishedAt.IsZero() {
		return ""
	}
	return r.FinishedAt.Sub(r.StartedAt).Round(100 * time.Millisecond).String()
}

// Result sums up what the run changed, or why it could not.
func (r run) Result() string {
	if r.State != loop.Succeeded {
		return r.Reason
	}
	created := len(slices.DeleteFunc(slices.Clone(r.Recorded), func(d intake.Decision) bool { return d.Action != intake.Created }))
	var parts []string
	for _, c := range []loop.Count{
		{What: "new finding", N: created}, {What: "addition", N: len(r.Recorded) - created},
		{What: "decision", N: len(r.Decided) + len(r.Reopened)}, {What: "response", N: len(r.Responded)}, {What: "ticket", N: len(r.Tickets)},
	} {
		if c.N > 0 {
			parts = append(parts, plain.Count(c.N, c.What))
		}
	}
	if parts == nil {
		return "nothing new"
	}
	return strings.Join(parts, ", ")
}

func (s *Site) listRuns(w http.ResponseWriter, r *http.Request) (err error) {
	v := runsView{frame: frame{Title: "Runs", Section: "/runs"}, Loop: field(r, "loop")}
	if v.Project, err = chosenProject(r); err != nil {
		return err
	}
	runs, err := loop.Runs(r.Context(), s.Store, v.Project)
	if err != nil {
		return err
	}
	runs, v.Pager = paginate(r, slices.DeleteFunc(runs, func(r loop.Run) bool { return v.Loop != "" && r.Loop != v.Loop }))
	for _, each := range runs {
		v.Runs = append(v.Runs, run{each})
	}
	return s.render(w, r, "runs", &v)
}

func (s *Site) showRun(w http.ResponseWriter, r *http.Request) error {
	found, err := loop.FindRun(r.Context(), s.Store, r.PathValue("id"))
	if err != nil {
		return err
	}
	return s.render(w, r, "run", &runView{frame{Title: "Run " + found.ID, Section: "/runs", Project: found.Project}, run{found}})
}
