package loop

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/triage"
)

// Check returns a [*Refusal] unless every decision of the answer is on a case of the docket, and within its bounds.
func (d *Docket) Check(answer Answer) error {
	if len(answer.Findings) > 0 {
		return &Refusal{[]string{"the answer has findings, but triage records none; give decisions"}}
	}
	v := validator{refusals: refusals{list: "decisions"}, sources: map[string]finding.Observation{}}
	for _, c := range d.Cases {
		for _, o := range c.Observations {
			v.sources[o.URL] = o
		}
		for _, x := range c.Feedback {
			v.sources[x.URL], v.sources[x.PullRequest] = finding.Observation{}, finding.Observation{}
		}
	}
	for i, r := range answer.Decisions {
		v.at = i
		c, known := d.Case(r.Finding)
		if !known {
			v.refuse("%q is not among the task's cases; decide only those", r.Finding)
			continue
		}
		if rulingOn(answer, r.Finding) != i {
			v.refuse("%s is decided twice; keep one decision", r.Finding)
		}
		if err := c.Bounds.Check(r.Decision()); err != nil {
			v.refuse("%s: %v", r.Finding, err)
		} else if lead := rulingOn(answer, r.SharesWith); r.SharesWith != "" && (lead < 0 || !d.step(r).MayShare(d.step(answer.Decisions[lead]))) {
			v.refuse("%s cannot share the ticket of %q; name another case that this answer gives the same outcome and a ticket of its own", r.Finding, r.SharesWith)
		}
		v.checkCited(r, c)
		if r.Reason != c.Proposed.Reason { // a policy is the user's own code
			v.checkWords(r.Reason)
		}
	}
	d.checkResponses(&v, answer.Responses)
	return v.err()
}

func rulingOn(answer Answer, id finding.ID) int {
	return slices.IndexFunc(answer.Decisions, func(r Ruling) bool { return r.Finding == id })
}

func (d *Docket) step(r Ruling) triage.Step {
	c, _ := d.Case(r.Finding)
	return triage.Step{Case: triage.Case{Finding: finding.Finding{ID: r.Finding}}, Decision: r.Decision(), Bounds: c.Bounds}
}
