// Package catalog knows the corrections that reviewers make in any repository
// of a language. What is particular to one repository has no place here.
package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/pattern"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A Rule is one well-known correction.
type Rule struct {
	// ID is part of findings' signatures, so it never changes.
	ID    string
	Title string
	Why   string
	// In lists the languages that the rule is about. Without any, it is about all.
	In []Language
	// Says holds patterns that ask for the correction, and Unless those that show a match to mean something else.
	Says, Unless []string
	// Cues are the signatures of edits and advice that amount to this rule.
	Cues []string
	// Check names what catches the mistake, by language.
	Check map[Language]string
	// Worth is how much there is to gain from preventing it, where 1 is a repository's own convention.
	Worth float64
	// Example is a made-up comment that the rule must match.
	Example string

	unless *pattern.Set
}

// A Catalog holds the rules, the more specific first.
type Catalog struct {
	Rules  []*Rule
	says   *pattern.Set
	sayers []*Rule // of each pattern in says
	byCue  map[string][]*Rule
}

//go:embed rules/*.yaml
var files embed.FS

// Load returns the catalogue, which it builds on first use.
var Load = sync.OnceValue(func() *Catalog {
	c := &Catalog{byCue: map[string][]*Rule{}}
	names, _ := fs.Glob(files, "rules/*.yaml")
	for _, name := range names {
		var rules []*Rule
		data, _ := files.ReadFile(name)
		if err := yaml.Unmarshal(data, &rules); err != nil {
			panic(fmt.Sprintf("catalog: %s: %v", name, err))
		}
		c.Rules = append(c.Rules, rules...)
	}
	var says []string
	for _, rule := range c.Rules {
		rule.unless = pattern.NewSet(Classes(), rule.Unless...)
		says = append(says, rule.Says...)
		c.sayers = append(c.sayers, slices.Repeat([]*Rule{rule}, len(rule.Says))...)
		for _, cue := range rule.Cues {
			c.byCue[cue] = append(c.byCue[cue], rule)
		}
	}
	c.says = pattern.NewSet(Classes(), says...)
	return c
})

// Classes returns the word classes that patterns may use.
func Classes() pattern.Classes {
	return pattern.Classes{
		"ADD":     "add missing need include write lack forgot deserve require",
		"REMOVE":  "remove drop delete omit rid kill",
		"USE":     "use prefer switch try",
		"AVOID":   "avoid never remove drop delete replace stop",
		"SHOULD":  "should must could can need please let",
		"SURPLUS": "unnecessary unneeded redundant superfluous needless useless pointless extra extraneous spurious stray",
		"STALE":   "outdated stale obsolete inaccurate",
		"DOC":     "comment docstring doc documentation godoc jsdoc javadoc docblock",
		"A":       "a an the some this these that those any",
		"IS":      "is are be was seem look",
	}
}

// Asked returns the rules that a sentence about a file in the language asks for.
func (c *Catalog) Asked(s prose.Sentence, in Language) []*Rule {
	var rules []*Rule
	for i, match := range c.says.All(s.Words) {
		rule := c.sayers[i]
		if rule.covers(in) && !slices.Contains(rules, rule) && !s.Negates(match.Start) && !rule.unless.Matches(s.Words) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// Meant returns the rule that a cue amounts to in the language, or nil.
func (c *Catalog) Meant(cue string, in Language) *Rule {
	for _, rule := range c.byCue[cue] {
		if rule.covers(in) {
			return rule
		}
	}
	return nil
}

func (r *Rule) covers(l Language) bool {
	return len(r.In) == 0 || l == Any || slices.Contains(r.In, l) || l.IsCode() && slices.Contains(r.In, Code)
}
