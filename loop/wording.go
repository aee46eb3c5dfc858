package loop

import (
	"cmp"
	"html"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/hearsay"
	"github.com/pastwork/pastwork/internal/plain"
)

const (
	maxWords = 4000 // characters in one of a judge's texts
	maxPaths = 20
)

var link = regexp.MustCompile(`(?i)(?:\b[a-z][a-z0-9+.-]*://|//[\w-]+\.\w|\bwww\.|\b(?:mailto|javascript):|\bdata:\w+/)[^\s<>()\[\]"'` + "`" + `]*`)

// checkWords holds a judge's own words to what a person can see and follow safely.
// A link that is no source is invented, or was planted in a comment for the judge to pass on.
func (v *validator) checkWords(texts ...string) {
	for _, text := range texts {
		if length(text) > maxWords {
			v.refuse("the text %q is longer than %d characters; say less", plain.Clip(text, 40), maxWords)
			continue
		}
		rendered := strings.ReplaceAll(html.UnescapeString(text), `\`, "") // as Markdown reads it
		if strings.Contains(text, "<!--") || strings.ContainsFunc(rendered, invisible) {
			v.refuse("the text %q holds an HTML comment or an invisible character; remove it", plain.Clip(text, 40))
		}
		for _, url := range link.FindAllString(rendered, -1) {
			if _, known := v.sources[strings.TrimRight(url, ".,;:!?")]; !known {
				v.refuse("its text links to %q, which is not a collected source; remove the link", url)
			}
		}
	}
}

// checkEchoes keeps an outsider's words out of texts that a ticket will carry. It must be done
// here: the ticket knows only its own evidence, and a planted comment need not be cited.
func (v *validator) checkEchoes(texts ...string) {
	for _, text := range texts {
		if text != "" && hearsay.In([]string{text}, slices.Collect(maps.Values(v.sources))) {
			v.refuse("the text %q repeats an outsider's words; say only what the project's own people do", plain.Clip(text, 40))
		}
	}
}

func invisible(r rune) bool {
	const needed = "\t\r\n\u200c\u200d\ufe0f" // the last three by some scripts, and by emoji
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) && !strings.ContainsRune(needed, r)
}

func (v *validator) checkPaths(paths []string) {
	if len(paths) > maxPaths {
		v.refuse("it has more than %d paths; name a folder or a glob", maxPaths)
		return
	}
	v.checkWords(paths...)
	for _, p := range paths {
		if !inRepository(strings.TrimSuffix(p, "/")) {
			v.refuse("the path %q is not in the repository; give it from the repository's root", p)
		}
	}
}

// checkGuidance keeps a judge from aiming the fix at a workflow, a script or anything else that runs.
func (v *validator) checkGuidance(p Proposal, proposed finding.Context) {
	switch file := p.GuidanceFile; {
	case file == "" || file == proposed.File:
	case !inRepository(file):
		v.refuse("guidance_file %q is not in the repository; give it from the repository's root", file)
	case !slices.Contains([]string{".md", ".mdc", ".cursorrules"}, strings.ToLower(path.Ext(file))):
		v.refuse("guidance_file %q is not a guidance file; name a Markdown file such as AGENTS.md, and describe a check in verifier", file)
	}
	// The fix counts as done once the file holds this text, and any file holds a short one.
	if p.GuidanceText != "" && length(squeeze(p.GuidanceText)) < minQuote {
		v.refuse("guidance_text %q is too short to be a rule; write a whole sentence", p.GuidanceText)
	}
}

func inRepository(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\r\n") && !strings.HasPrefix(name, "~") &&
		!slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

// reword puts the judge's words in place of the candidate's.
func (p Proposal) reword(d *finding.Draft) {
	d.Title = cmp.Or(p.Title, d.Title)
	d.Problem = cmp.Or(p.Problem, d.Problem)
	d.Impact = cmp.Or(p.Impact, d.Impact)
	d.ExpectedOutcome = cmp.Or(p.ExpectedOutcome, d.ExpectedOutcome)
	d.Analysis = cmp.Or(p.Analysis, d.Analysis)
	if len(p.Paths) > 0 {
		d.Paths = p.Paths
	}
	if p.Security {
		d.Tags = append(d.Tags, finding.TagSecurity)
	}
	if p.Verifier != "" {
		d.Fix.Verifier, d.Fix.Summary = p.Verifier, ""
	}
	guidance := finding.Context{
		Kind: cmp.Or(d.Fix.Context.Kind, finding.GuidanceLine),
		File: cmp.Or(p.GuidanceFile, d.Fix.Context.File, "AGENTS.md"),
		Text: cmp.Or(p.GuidanceText, d.Fix.Context.Text),
	}
	if p.GuidanceFile+p.GuidanceText != "" && guidance.Text != "" && guidance != d.Fix.Context {
		d.Fix = finding.Fix{Context: guidance, Verifier: d.Fix.Verifier, DoneWhen: finding.Conditions{{Path: guidance.File, Contains: guidance.Text}}}
	}
}
