package ticket

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseForm reads an issue form, and lays it out as GitHub does a submitted one.
func (t *Template) parseForm(text string) error {
	form, err := t.parseHeader(text)
	if err != nil {
		return err
	}
	body := field(form, "body")
	if body.Kind != yaml.SequenceNode {
		return errors.New(`it has no "body" list, so it is not an issue form`)
	}
	t.level = "###"
	for _, element := range body.Content {
		attributes := field(element, "attributes")
		label := oneLine(field(attributes, "label").Value)
		if label == "" { // guidance for whoever fills the form in
			continue
		}
		s := section{heading: t.heading(label)}
		options := field(attributes, "options")
		switch strings.ToLower(field(element, "type").Value) {
		case "textarea":
			if field(attributes, "render").Value == "" { // otherwise it wants code or logs
				s.part = t.claim(label)
			}
		case "dropdown":
			if i, err := strconv.Atoi(field(attributes, "default").Value); err == nil && 0 <= i && i < len(options.Content) {
				s.text = oneLine(options.Content[i].Value)
			}
		case "checkboxes": // never ticked: nobody has agreed to anything
			for _, option := range options.Content {
				s.text += "- [ ] " + oneLine(field(option, "label").Value) + "\n"
			}
		}
		s.text = cmp.Or(strings.TrimSpace(s.text), unanswered)
		t.add(s)
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
