// Package cue reads one review comment for signs of the correction that it
// makes: in its words, in the edit that it suggests and in the lines that it is on.
package cue

import "slices"

// A Comment is a review comment and what it is on. A review's body has no Path and no Lines.
type Comment struct {
	Body  string
	Path  string
	Lines []string
	// Addressed says that the comment led to a change, so even a question in it was a correction.
	Addressed bool
	// Own says that the comment is by the pull request's author, who mostly explains.
	Own bool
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
	Subject Signal = "the same subject as the others"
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
	// Adds marks advice to write a name as well as what is there, not in its place.
	Adds bool
	// Example is a name that follows a naming rule.
	Example string
	// Bans marks advice against a name as such, not against one needless use of it.
	Bans bool
	// Bare marks a cue that is loose only because its name may be an ordinary word.
	Bare bool
}

// A Reading is what a comment asks for.
type Reading struct {
	Cues   []Cue
	Claims []Claim
	// Names are the first few names in the commented code.
	Names []string
	// Topics are the stems that carry meaning in the opening sentences, whichever way they are meant.
	Topics []string
	// Idle says that the comment is only praise, approval or a program's status.
	Idle bool
}

// Has reports whether there is any cue for a correction.
func (r Reading) Has(c Correction) bool {
	return slices.ContainsFunc(r.Cues, func(have Cue) bool { return have.Correction == c })
}

func (r Reading) states() bool {
	return slices.ContainsFunc(r.Cues, func(c Cue) bool { return !c.Loose })
}

func (r Reading) statesKnown() bool {
	return slices.ContainsFunc(r.Cues, func(c Cue) bool { return c.Kind == Known && !c.Loose })
}

func (c Cue) of(correction Correction) Cue {
	c.Correction = correction
	return c
}

func (c Cue) looseIf(loose bool) Cue {
	c.Loose = c.Loose || loose
	return c
}

func (c Cue) bareIf(bare bool) Cue {
	c.Bare = bare && !c.Loose
	return c.looseIf(bare)
}
