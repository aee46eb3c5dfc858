package loop

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/intake"
	"github.com/pastwork/pastwork/internal/plain"
)

const maxQuote = 600 // characters

// validate turns an answer into drafts whose evidence all comes from the task.
func validate(task Task, answer Answer) ([]intake.Entry, error) {
	v := validator{task: task, sources: map[string]finding.Observation{}}
	for _, c := range task.Candidates {
		for _, o := range c.Observations {
			v.sources[o.URL] = o
		}
	}
	for _, o := range task.Sources {
		v.sources[o.URL] = o
	}
	entries := make([]intake.Entry, len(answer.Findings))
	for i, p := range answer.Findings {
		v.at = i
		entries[i] = v.entry(p)
	}
	return entries, v.err()
}

// refuseUnrecordable refuses what only the comparison with the store could show to be thin or in excess.
func refuseUnrecordable(decisions []intake.Decision) error {
	var r refusals
	for i, d := range decisions {
		r.at = i
		switch d.Action {
		case intake.Thin:
			r.refuse("%s, and outsiders do not count; cite more or leave it out", d.Why)
		case intake.OverCap, intake.Backlog:
			r.refuse("%s; keep the strongest and leave this one out", d.Why)
		}
	}
	return r.err()
}

type refusals struct {
	at       int // the proposal under inspection
	problems []string
}

func (r *refusals) refuse(format string, args ...any) {
	const most = 20
	if len(r.problems) < most {
		r.problems = append(r.problems, fmt.Sprintf("findings[%d]: %s", r.at, plain.Clip(fmt.Sprintf(format, args...), 400)))
	}
}

func (r *refusals) err() error {
	if r.problems == nil {
		return nil
	}
	return &Refusal{r.problems}
}

type validator struct {
	refusals
	task    Task
	sources map[string]finding.Observation
}

func (v *validator) entry(p Proposal) intake.Entry {
	draft := v.fromCandidates(p)
	for _, c := range p.Cite {
		if o, ok := v.cited(c); ok {
			draft.Observations = append(slices.DeleteFunc(draft.Observations, func(old finding.Observation) bool { return old.URL == o.URL }), o)
		}
	}
	if len(draft.Observations) == 0 {
		v.refuse("it has no evidence; name a candidate or cite sources")
	}
	v.checkLinks(p)
	p.reword(&draft)

	into := finding.ParseID(string(p.AddsTo))
	if into == "" {
		if err := draft.Validate(); err != nil {
			v.refuse("its %v", err)
		}
	} else if i := slices.IndexFunc(v.task.Findings, func(b Brief) bool { return b.ID == into }); i < 0 {
		v.refuse("adds_to %q is not among the task's findings; use one of their IDs or leave it empty", p.AddsTo)
	} else {
		draft.Title = v.task.Findings[i].Title
	}
	return intake.Entry{Draft: draft, Into: into}
}

// fromCandidates merges the candidates that p names, less what it drops.
func (v *validator) fromCandidates(p Proposal) finding.Draft {
	draft := finding.Draft{Bar: v.task.Bar}
	var observations []finding.Observation
	var signatures, tags, offered []string
	for n, id := range p.Candidates {
		i := slices.IndexFunc(v.task.Candidates, func(c Candidate) bool { return c.ID == id })
		if i < 0 {
			v.refuse("there is no candidate %q; use the IDs in the task", id)
			continue
		}
		c := v.task.Candidates[i]
		if n == 0 {
			draft = c.Draft
		}
		before := len(observations)
		for _, o := range c.Observations {
			if offered = append(offered, o.URL); !slices.Contains(p.Drop, o.URL) {
				observations = append(observations, o)
			}
		}
		// The parts of a split candidate must not claim to be one problem.
		if kept := len(observations) - before; 2*kept > len(c.Observations) {
			signatures = append(signatures, c.Signatures...)
		}
		tags = append(tags, c.Tags...)
	}
	for _, url := range p.Drop {
		if !slices.Contains(offered, url) {
			v.refuse("drop names %q, which is in none of its candidates", url)
		}
	}
	draft.Observations, draft.Signatures, draft.Tags = observations, signatures, tags
	return draft
}

func (v *validator) cited(c Citation) (finding.Observation, bool) {
	source, known := v.sources[c.URL]
	quote := squeeze(c.Quote)
	switch {
	case !known:
		v.refuse("%q is not among the collected sources; cite a url exactly as the task gives it", c.URL)
	case quote == "" || !strings.Contains(squeeze(source.Quote), quote):
		v.refuse("%s does not say %q; quote one passage word for word", c.URL, plain.Clip(quote, 100))
	default:
		source.Quote = plain.Clip(strings.TrimSpace(c.Quote), maxQuote)
		return source, true
	}
	return source, false
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

var link = regexp.MustCompile(`(?i)(?:\b[a-z][a-z0-9+.-]*://|\bwww\.)[^\s<>()\[\]"'` + "`" + `]+`)

// checkLinks allows only links to sources in a judge's own words. Any other
// is invented, or was planted in a comment for the judge to pass on.
func (v *validator) checkLinks(p Proposal) {
	prose := strings.Join([]string{p.Title, p.Problem, p.Impact, p.ExpectedOutcome, p.Analysis, p.GuidanceText, p.Verifier}, "\n")
	for _, url := range link.FindAllString(prose, -1) {
		if _, known := v.sources[strings.TrimRight(url, ".,;:!?")]; !known {
			v.refuse("its text links to %q, which is not a collected source; remove the link", url)
		}
	}
}

// reword puts the judge's words in place of the candidate's.
func (p Proposal) reword(d *finding.Draft) {
	d.Title = cmp.Or(p.Title, d.Title)
	d.Problem = cmp.Or(p.Problem, d.Problem)
	d.Impact = cmp.Or(p.Impact, d.Impact)
	d.ExpectedOutcome = cmp.Or(p.ExpectedOutcome, d.ExpectedOutcome)
	d.Analysis = cmp.Or(p.Analysis, d.Analysis)
	if len(p.Paths) > 0 {
		d.Paths = p.Paths
	}
	if p.Security {
		d.Tags = append(d.Tags, finding.TagSecurity)
	}
	if p.Verifier != "" {
		d.Fix.Verifier, d.Fix.Summary = p.Verifier, ""
	}
	guidance := finding.Context{
		Kind: cmp.Or(d.Fix.Context.Kind, finding.GuidanceLine),
		File: cmp.Or(p.GuidanceFile, d.Fix.Context.File, "AGENTS.md"),
		Text: cmp.Or(p.GuidanceText, d.Fix.Context.Text),
	}
	if p.GuidanceFile+p.GuidanceText != "" && guidance.Text != "" && guidance != d.Fix.Context {
		d.Fix = finding.Fix{Context: guidance, Verifier: d.Fix.Verifier, DoneWhen: finding.Conditions{{Path: guidance.File, Contains: guidance.Text}}}
	}
}
