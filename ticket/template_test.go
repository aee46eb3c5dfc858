package ticket_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/pastwork/pastwork/ticket"
)

func parse(t *testing.T, name, text string) *ticket.Template {
	t.Helper()
	template, err := ticket.ParseTemplate(name, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func branch(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

const bugReport = `---
name: Bug report
title: "[Bug]: say what broke"
labels: bug, triage
---
Thanks for writing!

**What is wrong?**
Tell us. <!-- ## Not a heading -->

**Steps to reproduce**
` + "```sh\n# your command\n```" + `

**Describe the solution**
Any idea helps.

**Checklist**
- [x] I told @lead
`

const taskForm = `name: Task
title: "task: "
labels: [chore]
body:
  - {type: markdown, attributes: {value: Thanks!}}
  - {type: input, attributes: {label: Contact details}}
  - {type: textarea, attributes: {label: Output details, render: shell}}
  - {type: textarea, attributes: {label: "What is the problem?"}}
  - {type: dropdown, attributes: {label: Urgent, options: [Yes, No], default: 1}}
  - {type: checkboxes, attributes: {label: Terms, options: [{label: I agree}]}}
`

func TestProjectTemplateHoweverSaved(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	saved := map[string]func(name, text string) (string, string){
		"clean":     func(n, s string) (string, string) { return n, s },
		"CRLF, BOM": func(n, s string) (string, string) { return n, "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"spaces":    func(n, s string) (string, string) { return n, "\n" + strings.ReplaceAll(s, "\n", "  \n") },
		"UTF-16":    func(n, s string) (string, string) { s, _ = utf16.String(s); return n, s },
		"case": func(n, s string) (string, string) {
			return strings.ToUpper(n), strings.NewReplacer("title:", "Title:", "labels:", "LABELS:", "textarea", "TextArea").Replace(s)
		},
	}
	for _, test := range []struct {
		name, text string
		want       ticket.Draft
	}{
		{"bug.md", bugReport, ticket.Draft{Title: "[Bug]: Wrap errors", Labels: []string{"bug", "triage"}, Body: "**What is wrong?**|Errors lose their cause.|" +
			"**Steps to reproduce**|_No response_|**Describe the solution**|Use %w.|**Checklist**|- [ ] I told @\u200blead|## "}},
		{"task.yml", taskForm, ticket.Draft{Title: "task: Wrap errors", Labels: []string{"chore"}, Body: "### Contact details|_No response_|### Output details|_No response_|" +
			"### What is the problem?|Errors lose their cause.|### Urgent|No|### Terms|- [ ] I agree|### Suggested fix|Use %w.|### "}},
	} {
		for how, save := range saved {
			name, text := save(".github/ISSUE_TEMPLATE/"+test.name, test.text)
			draft := wrapErrors()
			draft.Fix.Summary = "Use %w."
			filing := newOffice(t).write(ticket.Request{Branch: branch(map[string]string{name: text})}, draft)
			if diff := cmp.Diff(test.want, ticket.Draft{Title: filing.Title, Labels: filing.Labels, Body: outline(filing)}); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", test.name, how, diff)
			}
		}
	}
}

// outline returns the paragraphs between the marker and the last section.
func outline(f ticket.Filing) string {
	_, body, _ := strings.Cut(f.Body, "\n\n")
	body, _, _ = strings.Cut(body, "What this change addresses")
	return strings.ReplaceAll(body, "\n\n", "|")
}

func TestTemplateChoice(t *testing.T) {
	for files, want := range map[string]string{
		"bug_report feature_request task security": "task",
		"bug_report feature_request":               "feature_request",
		"android_bug_report bug_report":            "bug_report",
		"security_bug question docs_task release":  "",
		"new_adopter": "",
	} {
		templates := map[string]string{".github/ISSUE_TEMPLATE/config.yml": "blank_issues_enabled: false"}
		for name := range strings.FieldsSeq(files) {
			templates[".github/ISSUE_TEMPLATE/"+name+".md"] = "---\nlabels: " + name + "\n---\n"
		}
		filing := newOffice(t).write(ticket.Request{Branch: branch(templates)}, wrapErrors())
		if got := strings.Join(filing.Labels, ""); got != want || filing.Remark != "" {
			t.Errorf("among %s: chose %q with the remark %q, want %q", files, got, filing.Remark, want)
		}
	}
}

func TestBrokenProjectTemplateIsPassedOverAndNamed(t *testing.T) {
	files := branch(map[string]string{".github/ISSUE_TEMPLATE/task.yml": "body: [", "docs/issue_template.md": "Summary\n===\n"})
	filing := newOffice(t).write(ticket.Request{Branch: files}, wrapErrors())
	wantText(t, filing.Remark, true, "task.yml", "line 1")
	wantText(t, filing.Body, true, "## Summary\n\nErrors lose")
}

func TestConfiguredTemplateKeepsItsText(t *testing.T) {
	o := newOffice(t)
	o.TemplatePath = "./docs/ticket.md"
	req := ticket.Request{Branch: branch(map[string]string{"docs/ticket.md": "## Summary\nRun ${{ x }} first.\n{{ Problem }}\nThen test.\n"})}
	if got, want := outline(o.write(req, wrapErrors())), "## Summary|Run ${{ x }} first.|Errors lose their cause.|Then test.|## "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	o.TemplatePath = "docs/tikcet.md"
	req.Findings = append(req.Findings, o.unsaved(wrapErrors()))
	_, _, err := o.Prepare(req)
	wantError(t, err, "docs/tikcet.md")
}

func TestBadTemplate(t *testing.T) {
	for _, test := range []struct{ name, text, words string }{
		{"t.md", "{{problme}}", "no placeholder: use problem"},
		{"t.md", "See {{problem}}", "line of its own"},
		{"t.md", "```\n{{problem}}\n```", "outside code"},
		{"t.md", "```go\n", "not closed"},
		{"t.md", "---\nname: a: b\n---\n", "line 2"},
		{"t.md", "caf\xe9", "UTF-8"},
		{"t.yml", "name: Task", "not an issue form"},
	} {
		_, err := ticket.ParseTemplate(test.name, strings.NewReader(test.text))
		wantError(t, err, test.words)
	}
}
