package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// The places in which a space can be wanted or not. Each is part of a signature.
const (
	AfterKeyword    = "after-keyword"
	AroundOperators = "around-operators"
	BetweenWords    = "between-words"
)

// placeBeside returns the place of a space beside a token, or beside what a reviewer calls it.
func placeBeside(word string) string {
	switch word {
	case "if", "for", "while", "switch", "catch", "keyword", "keywords":
		return AfterKeyword
	case ",", "=", "==", "!=", "<=", ">=", "+", "-", "+=", "-=", ":=", "&&", "||", "<<", ">>", "comma", "commas", "operator", "operators":
		return AroundOperators
	}
	return ""
}

// readWhiteSpace reads a suggestion that has the same tokens as the commented lines.
func (r *reader) readWhiteSpace(lines []string, suggested []token, at Cue) {
	if blanks(lines) < blanks(r.comment.Lines) {
		r.addKnown("edit:blank-lines", at)
	}
	if trailing(lines) < trailing(r.comment.Lines) {
		r.addKnown("edit:trailing-space", at)
	}
	for i, now := range suggested {
		switch was := r.lines[i]; {
		case was.opens != now.opens:
			return // the lines were wrapped anew
		case was.gap == now.gap:
		case was.opens:
			r.addKnown("edit:indentation", at)
		case now.prose && now.gap == " ":
			r.add(at.of(spaceIn(BetweenWords, true)))
		case movesStar(r.lines[i:], suggested[i:]):
			r.addKnown("edit:pointer-star", at)
		default:
			r.addKnown("edit:spacing", at)
			if place := placeBetween(suggested[i-1].text, now.text); place != "" && (was.gap == "" || now.gap == "") {
				r.add(at.of(spaceIn(place, now.gap != "")))
			}
		}
	}
}

// movesStar reports whether the * or & that opens both runs of tokens has changed sides.
func movesStar(was, now []token) bool {
	return len(now) > 1 && (now[0].text == "*" || now[0].text == "&") && was[1].gap != now[1].gap && (now[0].gap == "") != (now[1].gap == "")
}

func placeBetween(before, after string) string {
	if after != "," && placeBeside(after) == AroundOperators {
		return AroundOperators
	}
	return placeBeside(before)
}

func spaceIn(place string, wanted bool) Correction {
	if wanted {
		return Correction{Kind: Space, New: place}
	}
	return Correction{Kind: NoSpace, New: place}
}

func blanks(lines []string) int {
	return count(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
}

func trailing(lines []string) int {
	return count(lines, func(line string) bool {
		line = strings.TrimSuffix(line, "\r")
		return line != strings.TrimRight(line, " \t")
	})
}

func count(lines []string, counts func(string) bool) int {
	return len(lines) - len(slices.DeleteFunc(slices.Clone(lines), counts))
}

var (
	spaceAdvice = lazyPatterns("space|spacing|whitespace after|around|between the|a|each? NEW")
	unwanted    = lazyPatterns("REMOVE|SURPLUS .. space|whitespace", "not .. put|use|want|need .. space")
)

// readSpacing reads advice such as "space after `if`".
func (r *reader) readSpacing(s prose.Sentence) {
	for _, m := range spaceAdvice().All(s.Words) {
		word := strings.ToLower(s.Words[m.New].Text)
		place := placeBeside(word)
		if place == "" {
			continue
		}
		wanted := !unwanted().Matches(s.Words) && !s.Negates(m.Start)
		// "No space after if" is a complaint or an order, and only the line tells which.
		if i := slices.IndexFunc(r.lines, func(t token) bool { return t.text == word }); i >= 0 && i+1 < len(r.lines) {
			wanted = wanted || r.lines[i+1].gap == ""
		}
		r.add(Cue{Correction: spaceIn(place, wanted), Signal: Advice, Quote: s.Text, Item: s.Item})
	}
}
