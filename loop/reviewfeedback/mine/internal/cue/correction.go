package cue

import "github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"

// A Kind is a form of correction. It opens the signature, so it never changes.
type Kind string

// The kinds.
const (
	Known   Kind = "rule"     // follow Rule
	Use     Kind = "use"      // write New
	Avoid   Kind = "avoid"    // do not write Old
	Replace Kind = "replace"  // write New for Old
	Prefix  Kind = "prefix"   // start names with New
	Suffix  Kind = "suffix"   // end names with New
	Style   Kind = "style"    // write names in the style New, such as camelCase
	Space   Kind = "space"    // put a space in the place New
	NoSpace Kind = "no-space" // put none there
	Said    Kind = "says"     // do as a claim with the terms New says
)

// A Correction is what a reviewer wants changed, in a form that is equal however they put it.
type Correction struct {
	Kind     Kind
	Old, New string
	Rule     *catalog.Rule
}

// Signature names the correction, with its direction.
func (c Correction) Signature() string {
	switch c.Kind {
	case Known:
		return string(c.Kind) + ":" + c.Rule.ID
	case Replace:
		return string(c.Kind) + ":" + c.Old + ">" + c.New
	}
	return string(c.Kind) + ":" + c.Name()
}

// Name returns the one name that a correction other than a replacement is about.
func (c Correction) Name() string { return c.Old + c.New }

// Opposite returns the contrary advice, or the zero Correction if none can be named.
func (c Correction) Opposite() Correction {
	switch c.Kind {
	case Use:
		return Correction{Kind: Avoid, Old: c.New}
	case Avoid:
		return Correction{Kind: Use, New: c.Old}
	case Replace:
		return Correction{Kind: Replace, Old: c.New, New: c.Old}
	case Space:
		return Correction{Kind: NoSpace, New: c.New}
	case NoSpace:
		return Correction{Kind: Space, New: c.New}
	}
	return Correction{}
}

// Halves returns the two corrections that a replacement is made of.
func (c Correction) Halves() []Correction {
	return []Correction{{Kind: Avoid, Old: c.Old}, {Kind: Use, New: c.New}}
}

// Broad reports whether any narrower correction should come before c.
func (c Correction) Broad() bool { return c.Kind == Known && c.Rule.Broad }
