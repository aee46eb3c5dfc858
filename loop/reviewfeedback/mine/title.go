package mine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// title states the correction as a rule.
func (g *group) title() string {
	c := g.mostTelling()
	if rule := g.reviewersRule(); rule != "" {
		return rule
	}
	switch c.Kind {
	case cue.Known:
		return c.Rule.Title
	case cue.Replace:
		return fmt.Sprintf("Use `%s` instead of `%s`%s", c.New, c.Old, g.scope())
	case cue.Use:
		return fmt.Sprintf("Use `%s`%s", c.New, g.occasion())
	case cue.Avoid:
		if !g.bans() {
			return fmt.Sprintf("Leave out `%s` where it is not needed%s", c.Old, g.scope())
		}
		return fmt.Sprintf("Do not use `%s`%s", c.Old, g.scope())
	case cue.Prefix:
		return fmt.Sprintf("Start names with `%s`%s%s", c.New, g.scope(), g.example())
	case cue.Suffix:
		return fmt.Sprintf("End names with `%s`%s%s", c.New, g.scope(), g.example())
	case cue.Style:
		return fmt.Sprintf("Write names in %s%s", c.New, g.scope())
	case cue.Space:
		return "Put a space " + places[c.New]
	case cue.NoSpace:
		return "Put no space " + places[c.New]
	}
	return ""
}

// example shows which names a prefix or a suffix is for.
func (g *group) example() string {
	var names []string
	for _, m := range g.trustedMembers() {
		if name := "`" + m.cue.Example + "`"; m.cue.Example != "" && len(names) < 2 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return " where others of their kind do"
	}
	return ", as in " + strings.Join(names, " and ")
}

var places = map[string]string{
	cue.AfterKeyword:    "after keywords such as `if` and `for`",
	cue.BetweenWords:    "between words in comments and docs, and only one",
	cue.AroundOperators: "around binary operators and after commas",
}

// why says what goes wrong.
func (g *group) why() string {
	switch c := g.mostTelling(); c.Kind {
	case cue.Known:
		return c.Rule.Why
	case cue.Replace:
		return fmt.Sprintf("Changes keep using `%s` where this repository wants `%s`.", c.Old, c.New)
	case cue.Use:
		return fmt.Sprintf("Changes keep leaving out `%s` where this repository expects it.", c.New)
	case cue.Avoid:
		return fmt.Sprintf("Changes keep using `%s`, which reviewers then ask to have taken out.", c.Old)
	case cue.Prefix, cue.Suffix, cue.Style:
		return "New names keep departing from the way in which this repository names things."
	case cue.Space, cue.NoSpace:
		return "New lines keep being spaced differently from those around them."
	}
	return "Authors learn of this rule only in review, after the code is written."
}

// mostTelling returns the name of the correction that makes the best title:
// a well-known rule before a wording of it, and a pair before one half of it.
func (g *group) mostTelling() cue.Correction {
	if i := slices.IndexFunc(g.aliases, func(c cue.Correction) bool { return c.Kind == cue.Known }); i >= 0 && g.correction.Kind == cue.Said {
		return g.aliases[i]
	}
	if pair, ok := g.replacement(); ok && (g.correction.Kind == cue.Use || g.correction.Kind == cue.Avoid) {
		return pair
	}
	return g.correction
}

// reviewersRule returns a reviewer's own statement of the rule, where that says more than a template can:
// a name alone does not tell when to use it.
func (g *group) reviewersRule() string {
	c := g.mostTelling()
	if !slices.Contains([]cue.Kind{cue.Said, cue.Use, cue.Avoid, cue.Prefix, cue.Suffix}, c.Kind) {
		return ""
	}
	var sayings []saying
	for _, m := range g.members {
		for _, claim := range m.Claims {
			switch {
			case c.Kind == cue.Said && claim.Correction() == c && claim.Rule != "" && m.trusted():
				return claim.Rule
			case claim.Quote != m.cue.Quote:
				continue
			case c.Kind != cue.Said && (m.cue.Loose || !isOnlyAbout(claim.Rule, c.Name())):
				claim.Rule = ""
			}
			sayings = append(sayings, saying{m.remark, claim})
		}
	}
	typical, ok := mostTypical(sayings)
	if i := slices.IndexFunc(sayings, func(s saying) bool { return s.General && s.Rule != "" && s.trusted() && len(s.Terms) > 2 }); !ok && i >= 0 {
		return sayings[i].Rule
	}
	return typical.Rule
}

// isOnlyAbout reports whether a rule has the name in it, and no other code that would tie it to one case.
func isOnlyAbout(rule, name string) bool {
	for i, part := range strings.Split(rule, "`") {
		if i%2 == 1 && strings.TrimSuffix(part, "()") != name {
			return false
		}
	}
	return strings.Contains(rule, name)
}

// scope narrows a rule to tests if only tests have broken it.
func (g *group) scope() string {
	if paths := g.paths(); len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool { return !catalog.IsTest(p) }) {
		return " in tests"
	}
	return ""
}
