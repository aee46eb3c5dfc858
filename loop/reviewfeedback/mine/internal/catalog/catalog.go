// Package catalog knows the corrections that reviewers make in any repository
// of a language. What is particular to one repository has no place here.
package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"regexp"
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
	// Missing and Surplus hold a pattern for a thing, and stand for every way of saying that it is wanted, or is not.
	Missing, Surplus []string
	// Cues are the signatures of edits and advice that amount to this rule. "use:*.Close" stands for any receiver.
	Cues []string
	// On is a regular expression for a line that has the mistake. On such a line, any word of About is enough.
	On, About string
	// Blatant marks a mistake that a terse comment on its line is about, whatever the words.
	Blatant bool
	// Tests keeps Cues and On to test files.
	Tests bool
	Check Checks
	// Security marks a mistake that can be exploited.
	Security bool
	// Worth is how much there is to gain from preventing it, where 1 is a repository's own convention.
	Worth float64
	// Broad marks a rule that takes only the comments that no narrower correction does.
	Broad bool
	// Example is a made-up comment that the rule must match.
	Example string

	unless *pattern.Set
	on     *regexp.Regexp
	about  prose.Set
}

// A Catalog holds the rules, the more specific first.
type Catalog struct {
	Rules  []*Rule
	says   *pattern.Set
	sayers []*Rule // of each pattern in says
	byCue  map[string][]*Rule
	// Visible holds the rules whose mistake can be seen on a line.
	Visible []*Rule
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
		patterns := slices.Concat(rule.Says, phrasings(waysToWant, rule.Missing), phrasings(waysToReject, rule.Surplus))
		says = append(says, patterns...)
		c.sayers = append(c.sayers, slices.Repeat([]*Rule{rule}, len(patterns))...)
		if rule.On != "" {
			rule.on, rule.about = regexp.MustCompile(rule.On), prose.NewSet(rule.About)
			c.Visible = append(c.Visible, rule)
		}
		for _, cue := range rule.Cues {
			c.byCue[cue] = append(c.byCue[cue], rule)
		}
	}
	c.says = pattern.NewSet(Classes(), says...)
	return c
})

// Named yields the rules whose patterns match a sentence about a file in the language, and where each match starts.
func (c *Catalog) Named(words []prose.Word, in Language) iter.Seq2[*Rule, int] {
	return func(yield func(*Rule, int) bool) {
		for i, match := range c.says.All(words) {
			if rule := c.sayers[i]; rule.Covers(in) && !rule.Excludes(words) && !yield(rule, match.Start) {
				return
			}
		}
	}
}

// Meant returns the rule that a cue amounts to in the language, or nil.
func (c *Catalog) Meant(cue string, in Language) *Rule {
	for _, rule := range c.byCue[cue] {
		if rule.Covers(in) {
			return rule
		}
	}
	return nil
}

// IsOn reports whether a line has the rule's mistake.
func (r *Rule) IsOn(line string) bool { return r.on.MatchString(line) }

// IsAbout reports whether a stem points to the rule, on a line that has its mistake.
func (r *Rule) IsAbout(stem string) bool { return r.about[stem] }

// Excludes reports whether a sentence that seems to ask for the rule means something else.
func (r *Rule) Excludes(words []prose.Word) bool { return r.unless.Matches(words) }

// Covers reports whether the rule is about a language.
func (r *Rule) Covers(l Language) bool {
	return len(r.In) == 0 || l == Any || slices.Contains(r.In, l) || l.IsCode() && slices.Contains(r.In, Code)
}
