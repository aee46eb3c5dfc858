package loop

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
)

// A Response is what a judge does about one piece of feedback. None can approve a ticket or clear a hold.
type Response struct {
	Finding  finding.ID `json:"finding" jsonschema:"The id of a case."`
	Feedback int        `json:"feedback" jsonschema:"The number of a piece of that case's feedback that is unsettled."`
	Action   Reaction   `json:"action" jsonschema:"One of answer, correct, settle, refer, close and go-on."`
	Text     string     `json:"text" jsonschema:"The answer, what was corrected, why, or the approach to go on with. It is shown under the feedback."`
	// Correction is read only with [Correct].
	Correction Correction `json:"correction" jsonschema:"For correct, the texts that change. An empty one stays as it is."`
}

// A Reaction is a kind of [Response].
type Reaction string

// The reactions. The last two decide a pull request that was closed unmerged, and nothing else.
const (
	Reply   Reaction = "answer"  // which does not settle it
	Correct Reaction = "correct" // the proposal, once in a run
	Settle  Reaction = "settle"  // nothing, or nothing more, needs to change
	Refer   Reaction = "refer"   // to a person
	GiveUp  Reaction = "close"
	GoOn    Reaction = "go-on"
)

// A Correction is new wording for a finding. It has no say over the evidence.
type Correction struct {
	Title           string   `json:"title"`
	Problem         string   `json:"problem"`
	Impact          string   `json:"impact"`
	ExpectedOutcome string   `json:"expected_outcome"`
	Fix             string   `json:"fix" jsonschema:"What to do. If it is given, the old suggested fix is dropped whole: repeat the guidance or verifier that should stay."`
	GuidanceFile    string   `json:"guidance_file"`
	GuidanceText    string   `json:"guidance_text"`
	Verifier        string   `json:"verifier"`
	Paths           []string `json:"paths"`
}

// Apply returns d as corrected.
func (c Correction) Apply(d finding.Draft) finding.Draft {
	if c.Fix != "" {
		d.Fix = finding.Fix{}
	}
	c.proposal().reword(&d)
	if c.Fix != "" {
		d.Fix.Summary = c.Fix
	}
	return d
}

func (c Correction) proposal() Proposal {
	return Proposal{
		Title: c.Title, Problem: c.Problem, Impact: c.Impact, ExpectedOutcome: c.ExpectedOutcome,
		GuidanceFile: c.GuidanceFile, GuidanceText: c.GuidanceText, Verifier: c.Verifier, Paths: c.Paths,
	}
}

func (c Correction) texts() []string {
	return []string{c.Title, c.Problem, c.Impact, c.ExpectedOutcome, c.Fix, c.GuidanceFile, c.GuidanceText, c.Verifier}
}

func (d *Docket) checkResponses(v *validator, responses []Response) {
	v.list = "responses"
	for i, r := range responses {
		v.at = i
		c, _ := d.Case(r.Finding)
		at := slices.IndexFunc(c.Feedback, func(x finding.Feedback) bool { return x.Number == r.Feedback && x.State == finding.Unsettled })
		if at < 0 {
			v.refuse("the task has no unsettled feedback %d on %q; respond only to what it has", r.Feedback, r.Finding)
			continue
		}
		for _, earlier := range responses[:i] {
			if earlier.Finding == r.Finding && earlier.Feedback == r.Feedback {
				v.refuse("feedback %d of %s has two responses; keep one", r.Feedback, r.Finding)
			} else if earlier.Finding == r.Finding && earlier.Action == Correct && r.Action == Correct {
				v.refuse("%s is corrected twice; make one correction, and settle the other feedback that it meets", r.Finding)
			}
		}
		if allowed := reactionsTo(c.Feedback[at].Kind); !slices.Contains(allowed, r.Action) {
			v.refuse("the action is %q, but feedback of the kind %s takes one of %v", r.Action, c.Feedback[at].Kind, allowed)
		}
		if strings.TrimSpace(r.Text) == "" {
			v.refuse("it has no text; say why")
		}
		v.checkWords(r.Text)
		switch r.Action {
		case Correct:
			v.checkCorrection(c, r.Correction)
		case GoOn:
			v.checkEchoes(r.Text)
		}
	}
}

func reactionsTo(kind finding.FeedbackKind) []Reaction {
	switch kind {
	case finding.Question:
		return []Reaction{Reply, Refer}
	case finding.PullRequestClosed:
		return []Reaction{GiveUp, GoOn, Refer}
	}
	return []Reaction{Reply, Correct, Settle, Refer}
}

func (v *validator) checkCorrection(c Case, correction Correction) {
	if strings.TrimSpace(strings.Join(correction.texts(), "")) == "" && len(correction.Paths) == 0 {
		v.refuse("its correction is empty; give the texts that change, or use settle")
	}
	v.checkWords(correction.texts()...)
	v.checkEchoes(correction.texts()...)
	v.checkPaths(correction.Paths)
	v.checkGuidance(correction.proposal(), c.Fix.Context)
	if err := correction.Apply(c.Draft).Validate(); err != nil {
		v.refuse("its correction's %v", err)
	}
}

// referrals is all that can be said of feedback without reading it.
func (d *Docket) referrals() (responses []Response) {
	for _, c := range d.Cases {
		for _, x := range c.Feedback {
			if x.Kind == finding.PullRequestClosed && x.State == finding.Unsettled {
				responses = append(responses, Response{Finding: c.ID, Feedback: x.Number, Action: Refer, Text: "The built-in judge is not a model and cannot read the discussion."})
			}
		}
	}
	return responses
}
