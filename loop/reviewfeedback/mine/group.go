package mine

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
)

var bar = finding.Bar{PullRequests: MinPullRequests}

type group struct {
	rule         *catalog.Rule
	observations []finding.Observation
}

func groupRemarks(remarks []*remark) (recurring, rare []*group) {
	byRule := map[*catalog.Rule]*group{}
	for _, r := range remarks {
		if len(r.Cues) == 0 || !r.trusted() {
			continue
		}
		c, o := r.Cues[0], r.source
		if byRule[c.Rule] == nil {
			byRule[c.Rule] = &group{rule: c.Rule}
		}
		o.Quote = c.Quote
		byRule[c.Rule].observations = append(byRule[c.Rule].observations, o)
	}
	for _, rule := range catalog.Load().Rules {
		if g := byRule[rule]; g != nil && bar.ClearedBy(g.observations) {
			recurring = append(recurring, g)
		} else if g != nil {
			rare = append(rare, g)
		}
	}
	return recurring, rare
}

func rank(groups []*group, _ []*remark) {
	score := func(g *group) float64 {
		pullRequests, _ := finding.Spread(g.observations)
		return g.rule.Worth * float64(pullRequests)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(score(b), score(a)) })
}

func readGuidance(fs.FS) string { return "AGENTS.md" }

func (g *group) sighting() finding.Draft {
	return finding.Draft{Title: g.rule.Title, Problem: g.rule.Why, Observations: g.observations, Bar: bar, Signatures: []string{"rule:" + g.rule.ID}}
}

func (g *group) candidate(file string) finding.Draft {
	d := g.sighting()
	d.Fix.Context = finding.Context{Kind: finding.GuidanceLine, File: file, Text: d.Title + "."}
	d.Fix.DoneWhen = finding.Conditions{{Path: file, Contains: d.Title}}
	return d
}
