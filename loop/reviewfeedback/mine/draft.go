package mine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/outcome"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

var bar = finding.Bar{PullRequests: MinPullRequests}

// candidate writes a group up as a finding. Of what people said, only trusted members' words go into it.
func (g *group) candidate(guide *guidance) finding.Draft {
	title := g.title()
	d := finding.Draft{
		Title:           title,
		Problem:         g.problem(title),
		Impact:          g.impact(),
		ExpectedOutcome: "New pull requests follow the rule from the start, and reviewers no longer have to ask for it.",
		Fix:             g.fix(title, guide),
		Analysis:        g.analysis(),
		Tags:            g.tags(),
		Paths:           summarizePaths(g.paths()),
		Signatures:      g.signatures(),
		Bar:             bar,
	}
	for _, m := range g.members {
		d.Observations = append(d.Observations, m.observation())
	}
	return d
}

func (g *group) trustedMembers() []member {
	return slices.DeleteFunc(slices.Clone(g.members), func(m member) bool { return !m.trusted() })
}

func (g *group) problem(title string) string {
	members := g.trustedMembers()
	byTime := func(a, b member) int { return a.source.At.Compare(b.source.At) }
	first, last := slices.MinFunc(members, byTime).source.At, slices.MaxFunc(members, byTime).source.At
	when := fmt.Sprintf("from %s to %s", first.Format(time.DateOnly), last.Format(time.DateOnly))
	if first.Format(time.DateOnly) == last.Format(time.DateOnly) {
		when = "on " + first.Format(time.DateOnly)
	}
	pullRequests := plain.Count(g.pullRequests(member.trusted), "pull request")
	return fmt.Sprintf("Reviewers made the same correction in %s, %s: “%s”. %s", pullRequests, when, title, g.why())
}

func (g *group) impact() string {
	members, addressed := g.trustedMembers(), 0
	for _, m := range members {
		if m.outcome == outcome.Addressed {
			addressed++
		}
	}
	impact := fmt.Sprintf("It has cost %s from %s", plain.Count(len(members), "comment"), plain.Count(g.reviewers(), "reviewer"))
	if addressed == len(members) {
		impact += ", and rework after each"
	} else if addressed > 0 {
		impact += fmt.Sprintf(", and rework after at least %d of them", addressed)
	}
	return impact + "."
}

func (g *group) analysis() string {
	counts := map[cue.Signal]int{}
	for _, m := range g.members {
		counts[m.cue.Signal]++
	}
	var ways []string
	for _, signal := range []cue.Signal{cue.Phrase, cue.Edit, cue.Advice, cue.Line, cue.Wording, cue.Ditto} {
		if n := counts[signal]; n > 0 {
			ways = append(ways, fmt.Sprintf("%d by %s", n, signal))
		}
	}
	analysis := fmt.Sprintf("Code, not a model, grouped these comments: %s. Declined and refuted comments were left out.", strings.Join(ways, ", "))
	if n := len(g.members) - len(g.trustedMembers()); n > 0 {
		analysis += fmt.Sprintf(" Not counted towards the bar: %s from outside the project.", plain.Count(n, "comment"))
	}
	if g.opposed > 0 {
		analysis += fmt.Sprintf(" The opposite was asked for in %s, so the rule may depend on the case.", plain.Count(g.opposed, "pull request"))
	}
	return analysis
}

func (g *group) tags() []string {
	tags := []string{"convention"}
	if rule := g.mostTelling().Rule; rule != nil {
		tags = []string{"well-known"}
		if rule.Security {
			tags = append(tags, finding.TagSecurity)
		}
	}
	if name := g.language().Name(); name != "" {
		tags = append(tags, name)
	}
	return tags
}

const maxSignatures = 20

func (g *group) signatures() []string {
	names := g.names()
	var signatures []string
	for _, c := range names[:min(len(names), maxSignatures)] {
		signatures = append(signatures, c.Signature())
	}
	return signatures
}

// A comment no longer than shortComment is quoted whole, and no quote is longer than maxQuote.
const (
	shortComment = 160
	maxQuote     = 320
)

func (m member) observation() finding.Observation {
	o := m.source
	if o.Quote = strings.TrimSpace(o.Quote); len(o.Quote) > shortComment || m.cue.Item > 0 || strings.Contains(o.Quote, "<!--") {
		o.Quote = clipQuote(cmp.Or(m.cue.Quote, o.Quote))
	}
	return o
}

// clipQuote cuts between words and adds no mark, so that a quote can always be found in its comment.
func clipQuote(quote string) string {
	if len(quote) <= maxQuote {
		return quote
	}
	end := strings.LastIndexAny(quote[:maxQuote], " \n")
	if end < maxQuote/2 {
		end = maxQuote
		for end > maxQuote/2 && !utf8.RuneStart(quote[end]) {
			end--
		}
	}
	return strings.TrimSpace(quote[:end])
}
