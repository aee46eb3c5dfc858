// Package fakegraphql parses and executes GraphQL for the fakes of GitHub
// and Linear. Limits, paging and failures are each fake's own.
package fakegraphql

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// A Query is a parsed GraphQL request.
type Query struct {
	Text      string         `json:"query"`
	Variables map[string]any `json:"variables"`
	Operation string         `json:"operationName"`

	// Refusal, if set, is why none of it may run.
	Refusal *Problem `json:"-"`

	operation *ast.OperationDefinition
	fragments ast.FragmentDefinitionList
}

// A Problem is an entry in a reply's errors.
type Problem struct {
	Type       string            `json:"type,omitempty"`
	Path       ast.Path          `json:"path,omitempty"`
	Message    string            `json:"message"`
	Extensions map[string]string `json:"extensions,omitempty"`
}

// Parse reads the body of a request. One that is not valid comes back refused.
func Parse(body io.Reader) *Query {
	q := &Query{}
	if err := json.NewDecoder(body).Decode(q); err != nil {
		return q.Refuse("", "Problems parsing JSON: %v", err)
	}
	document, err := parser.ParseQuery(&ast.Source{Input: q.Text})
	if err != nil {
		return q.Refuse("", "Parse error: %v", err)
	}
	q.operation, q.fragments = document.Operations.ForName(q.Operation), document.Fragments
	if q.operation == nil {
		return q.Refuse("", "No operation named %q", q.Operation)
	}
	if q.operation.Operation == ast.Subscription {
		return q.Refuse("", "A subscription is not supported")
	}
	if q.Variables == nil {
		q.Variables = map[string]any{}
	}
	for _, v := range q.operation.VariableDefinitions {
		if _, given := q.Variables[v.Variable]; !given && v.DefaultValue != nil {
			q.Variables[v.Variable] = q.value(v.DefaultValue)
		}
		if v.Type.NonNull && q.Variables[v.Variable] == nil {
			q.Refuse("", "Variable $%s of type %s was provided invalid value", v.Variable, v.Type)
		}
	}
	return q
}

// Mutates reports whether q is a mutation.
func (q *Query) Mutates() bool { return q.operation != nil && q.operation.Operation == ast.Mutation }

// Refuse keeps the first reason that it is given.
func (q *Query) Refuse(kind, format string, args ...any) *Query {
	if q.Refusal == nil {
		q.Refusal = &Problem{Type: kind, Message: fmt.Sprintf(format, args...)}
	}
	return q
}

// A Meter is told of a field and how many objects it can be selected on, and returns how many it can yield.
type Meter func(field *ast.Field, parents int) int

// Measure shows meter every field that q selects. It must come before
// execution, since it also refuses fragments that are missing or endless.
func (q *Query) Measure(meter Meter) {
	if q.Refusal == nil {
		q.measure(meter, q.operation.SelectionSet, 1, nil)
	}
}

func (q *Query) measure(meter Meter, set ast.SelectionSet, parents int, within []string) {
	for _, selection := range set {
		if q.Refusal != nil {
			return
		}
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if q.included(s.Directives) {
				q.measure(meter, s.SelectionSet, parents, within)
			}
		case *ast.FragmentSpread:
			if fragment := q.fragments.ForName(s.Name); fragment == nil || slices.Contains(within, s.Name) {
				q.Refuse("", "Fragment %s is not defined, or contains itself", s.Name)
			} else if q.included(s.Directives) {
				q.measure(meter, fragment.SelectionSet, parents, append(within, s.Name))
			}
		case *ast.Field:
			if q.included(s.Directives) {
				q.measure(meter, s.SelectionSet, meter(s, parents), within)
			}
		}
	}
}

func (q *Query) included(directives ast.DirectiveList) bool {
	for _, d := range directives {
		if d.Name != "include" && d.Name != "skip" {
			q.Refuse("", "Directive @%s is not defined", d.Name)
		}
		if q.Arguments(d.Arguments).Flag("if") == (d.Name == "skip") {
			return false
		}
	}
	return true
}

// Arguments leaves out the null ones, which mean the same as none.
func (q *Query) Arguments(list ast.ArgumentList) Arguments {
	if len(list) == 0 {
		return nil
	}
	args := Arguments{}
	for _, a := range list {
		if value := q.value(a.Value); value != nil {
			args[a.Name] = value
		}
	}
	return args
}

func (q *Query) value(v *ast.Value) any {
	if v.Kind == ast.Variable && q.operation.VariableDefinitions.ForName(v.Raw) == nil {
		q.Refuse("", "Variable $%s is used but not declared", v.Raw)
	}
	value, err := v.Value(q.Variables)
	if err != nil {
		q.Refuse("", "Invalid value %s: %v", v, err)
	}
	return value
}
