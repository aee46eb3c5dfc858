package cue

import (
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// ReadGuidance reads a guidance file, in which every sentence is a rule whatever its grammar.
func ReadGuidance(text string) Reading {
	var all Reading
	for line := range strings.Lines(text) {
		for _, s := range prose.Parse(strings.TrimSpace(line)).Sentences {
			r := reader{language: catalog.Any, guidance: true}
			r.readSentence(s, request)
			all.Cues, all.Claims = append(all.Cues, r.Cues...), append(all.Claims, r.Claims...)
		}
	}
	return all
}
