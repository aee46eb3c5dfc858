package intake

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/redact"
)

// Redact returns d without secrets, credentials in URLs, e-mail addresses and
// home folders. [Plan] does this to every draft; call it to show one to anyone before that.
func Redact(d finding.Draft) finding.Draft {
	d.Observations, d.Signatures, d.Fix.DoneWhen = slices.Clone(d.Observations), slices.Clone(d.Signatures), slices.Clone(d.Fix.DoneWhen)
	texts := []*string{&d.Title, &d.Problem, &d.Impact, &d.ExpectedOutcome, &d.Analysis, &d.Fix.Summary, &d.Fix.Context.Text, &d.Fix.Verifier}
	for i := range d.Observations {
		o := &d.Observations[i]
		texts = append(texts, &o.URL, &o.Quote, &o.Code)
	}
	for i := range d.Signatures {
		texts = append(texts, &d.Signatures[i])
	}
	for i := range d.Fix.DoneWhen {
		texts = append(texts, &d.Fix.DoneWhen[i].Contains)
	}
	for _, text := range texts {
		*text = redact.Text(*text)
	}
	d.Fix.Patch = redactAdded(d.Fix.Patch)
	return d
}

// redactAdded leaves the lines that are in the repository already, or the patch would not apply.
func redactAdded(patch string) string {
	var out strings.Builder
	for line := range strings.Lines(patch) {
		if text := strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "+++ ") {
			line = redact.Text(text) + line[len(text):]
		}
		out.WriteString(line)
	}
	return out.String()
}
