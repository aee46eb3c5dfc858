// Package cue reads one review comment for signs of the correction that it
// makes: in its words, in the edit that it suggests and in the lines that it is on.
package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A Comment is a review comment and what it is on. A review's body has no Path and no Lines.
type Comment struct {
	Body  string
	Path  string
	Lines []string
	// Addressed says that the comment led to a change, so even a question in it was a correction.
	Addressed bool
}

// A Signal is where a cue was found. It reads well after "by".
type Signal string

// The signals.
const (
	Phrase  Signal = "a well-known phrase"
	Edit    Signal = "the edit suggested"
	Advice  Signal = "advice about a name"
	Line    Signal = "the line commented on"
	Wording Signal = "similar wording"
	Ditto   Signal = "pointing back to the comment before"
)

// A Cue is one sign of a correction.
type Cue struct {
	Correction
	Signal Signal
	Quote  string // a substring of the comment
	Item   int    // the list item that it is in, or 0
	// Loose marks a cue that supports a correction which others state, but is no proof alone.
	Loose bool
}

// A Reading is what a comment asks for.
type Reading struct {
	Cues   []Cue
	Claims []Claim
	// Idle says that the comment is only praise, approval or a program's status.
	Idle bool
}

// Read reads a comment, given the reading of its author's last one on the same pull request.
func Read(c Comment, before Reading) Reading {
	text := prose.Parse(c.Body)
	r := reader{comment: c, language: catalog.LanguageOf(c.Path)}
	r.lines = lex(c.Lines, r.language)
	if isStatus(text) {
		return Reading{Idle: true}
	}
	r.readEdits(text)
	r.Idle = len(text.Suggestions) == 0 && len(text.Sentences) > 0
	r.readSentences(text.Sentences)
	r.readLine(text)
	if isDitto(text) && !r.states() {
		return before.repeatedBy(strings.TrimSpace(c.Body))
	}
	return r.Reading
}

func (r Reading) states() bool {
	return slices.ContainsFunc(r.Cues, func(c Cue) bool { return !c.Loose })
}

type reader struct {
	Reading
	comment  Comment
	language catalog.Language
	lines    []token
	guidance bool // the text is a guidance file, not a comment
}

// A comment makes its point in its opening sentences; later ones count only if they ask for something.
// A review's body mostly discusses, so there even a complaint counts only if it is terse.
const (
	openingSentences = 2
	terse            = 8
)

func (r *reader) readSentences(sentences []prose.Sentence) {
	position := 0
	for i, s := range sentences {
		if i > 0 && s.Item != sentences[i-1].Item {
			position = 0
		}
		mood := moodOf(s)
		if mood == praise {
			continue
		}
		r.Idle = false
		opening := position < openingSentences && (r.comment.Path != "" || mood == complaint && len(s.Words) <= terse)
		if position++; mood == request || opening && mood != report && (mood != question || r.comment.Addressed) {
			r.readSentence(s, mood)
		}
	}
}

func (r *reader) readSentence(s prose.Sentence, m mood) {
	for rule, start := range catalog.Load().Named(s.Words, r.language) {
		if !denies(s, start) {
			r.add(Cue{Correction: Correction{Kind: Known, Rule: rule}, Signal: Phrase, Quote: s.Text, Item: s.Item})
		}
	}
	r.readSpacing(s)
	r.readAdvice(s, m)
	r.readClaim(s, m)
}

// add records a cue, as the well-known correction that it amounts to if there is one.
func (r *reader) add(c Cue) {
	if rule := r.known(c.Correction); rule != nil {
		c.Correction = Correction{Kind: Known, Rule: rule}
	}
	if c.Loose && c.Kind == Known {
		return // such a rule is met with too often for a hint to mean it
	}
	switch i := slices.IndexFunc(r.Cues, func(have Cue) bool { return have.Correction == c.Correction }); {
	case i < 0:
		r.Cues = append(r.Cues, c)
	case r.Cues[i].Loose && !c.Loose, r.Cues[i].Signal == Edit && c.Signal != Edit && !c.Loose:
		r.Cues[i] = c // a sentence is the better quote
	}
}

// addKnown records the well-known correction that goes by a cue's name, and reports whether there is one.
func (r *reader) addKnown(name string, at Cue) bool {
	rule := r.meant(name)
	if rule != nil {
		r.add(at.of(Correction{Kind: Known, Rule: rule}))
	}
	return rule != nil
}

func (r *reader) known(c Correction) *catalog.Rule {
	if c.Kind != Use && c.Kind != Avoid {
		return nil
	}
	return r.meant(c.Signature())
}

func (r *reader) meant(name string) *catalog.Rule {
	if rule := catalog.Load().Meant(name, r.language); rule != nil && (rule.Beside == "" || r.onLine(rule.Beside)) {
		return rule
	}
	return nil
}

func (c Cue) of(correction Correction) Cue {
	c.Correction = correction
	return c
}

func (c Cue) looseIf(loose bool) Cue {
	c.Loose = c.Loose || loose
	return c
}
