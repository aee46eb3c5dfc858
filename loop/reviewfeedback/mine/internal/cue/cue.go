// Package cue reads one review comment for signs of the correction that it makes.
package cue

import (
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A Comment is a review comment and what it is on.
type Comment struct {
	Body  string
	Path  string
	Lines []string
}

// A Cue is one sign of a correction.
type Cue struct {
	Rule  *catalog.Rule
	Quote string
}

// A Reading is what a comment asks for.
type Reading struct {
	Cues []Cue
	Idle bool
}

// Read reads a comment.
func Read(c Comment, _ Reading) Reading {
	var r Reading
	for _, s := range prose.Parse(c.Body).Sentences {
		for _, rule := range catalog.Load().Asked(s, catalog.LanguageOf(c.Path)) {
			r.Cues = append(r.Cues, Cue{rule, s.Text})
		}
	}
	return r
}
