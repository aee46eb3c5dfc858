package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// GitHub's limits.
const (
	maxPage     = 100
	maxNodes    = 500_000
	maxCommits  = 250
	maxFiles    = 3000
	hourlyLimit = 5000
)

// A query is a parsed GraphQL request and its price.
type query struct {
	Text      string         `json:"query"`
	Variables map[string]any `json:"variables"`
	Operation string         `json:"operationName"`

	operation      *ast.OperationDefinition
	fragments      ast.FragmentDefinitionList
	nodes, fetches int
	refusal        *problem // why none of it may run
}

// A problem is an entry in a reply's errors.
type problem struct {
	Type    string   `json:"type,omitempty"`
	Path    ast.Path `json:"path,omitempty"`
	Message string   `json:"message"`
}

func parseQuery(body io.Reader) *query {
	q := &query{}
	if err := json.NewDecoder(body).Decode(q); err != nil {
		return q.refuse("", "Problems parsing JSON: %v", err)
	}
	document, err := parser.ParseQuery(&ast.Source{Input: q.Text})
	if err != nil {
		return q.refuse("", "Parse error: %v", err)
	}
	q.operation, q.fragments = document.Operations.ForName(q.Operation), document.Fragments
	if q.operation == nil {
		return q.refuse("", "No operation named %q", q.Operation)
	}
	if q.operation.Operation != ast.Query {
		return q.refuse("", "githubtest: a %s is not supported; write through REST", q.operation.Operation)
	}
	if q.Variables == nil {
		q.Variables = map[string]any{}
	}
	for _, v := range q.operation.VariableDefinitions {
		if _, given := q.Variables[v.Variable]; !given && v.DefaultValue != nil {
			q.Variables[v.Variable] = q.value(v.DefaultValue)
		}
		if v.Type.NonNull && q.Variables[v.Variable] == nil {
			q.refuse("", "Variable $%s of type %s was provided invalid value", v.Variable, v.Type)
		}
	}
	q.measure(q.operation.SelectionSet, 1, nil)
	if q.nodes > maxNodes {
		q.refuse("MAX_NODE_LIMIT_EXCEEDED", "This query requests up to %d possible nodes which exceeds the maximum limit of 500,000.", q.nodes)
	}
	return q
}

func (q *query) mutates() bool { return q.operation != nil && q.operation.Operation == ast.Mutation }

func (q *query) cost() int { return max(1, (q.fetches+50)/100) }

// refuse keeps the first reason that it is given.
func (q *query) refuse(kind, format string, args ...any) *query {
	setDefault(&q.refusal, &problem{Type: kind, Message: fmt.Sprintf(format, args...)})
	return q
}

// measure checks page sizes and counts what the query would return if every page were full.
func (q *query) measure(set ast.SelectionSet, parents int, within []string) {
	for _, selection := range set {
		if q.refusal != nil {
			return
		}
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if q.included(s.Directives) {
				q.measure(s.SelectionSet, parents, within)
			}
		case *ast.FragmentSpread:
			if fragment := q.fragments.ForName(s.Name); fragment == nil || slices.Contains(within, s.Name) {
				q.refuse("", "Fragment %s is not defined, or contains itself", s.Name)
			} else if q.included(s.Directives) {
				q.measure(fragment.SelectionSet, parents, append(within, s.Name))
			}
		case *ast.Field:
			if q.included(s.Directives) {
				q.measure(s.SelectionSet, q.measureField(s, parents), within)
			}
		}
	}
}

// measureField returns how many objects a field can yield for that many parents.
func (q *query) measureField(field *ast.Field, parents int) int {
	args := q.arguments(field.Arguments)
	first, last := args["first"] != nil, args["last"] != nil
	size := args.number("first") + args.number("last")
	switch {
	case first && last:
		q.refuse("", "Passing both `first` and `last` to paginate the `%s` connection is not supported.", field.Name)
	case (first || last) && (size < 1 || size > maxPage):
		q.refuse("EXCESSIVE_PAGINATION", "Requesting %d records on the `%s` connection is outside the limit of 1 to 100 records.", size, field.Name)
	case first || last:
		q.fetches += parents
		q.nodes += parents * size
		return min(parents*size, maxNodes+1)
	case args["ids"] != nil:
		if size = len(args.list("ids")); size > maxPage {
			q.refuse("ARGUMENT_LIMIT", "You may not provide more than 100 node ids; you provided %d.", size)
		}
		return parents * size
	}
	return parents
}

func (q *query) included(directives ast.DirectiveList) bool {
	for _, d := range directives {
		if d.Name != "include" && d.Name != "skip" {
			q.refuse("", "Directive @%s is not defined", d.Name)
		}
		if q.arguments(d.Arguments).flag("if") == (d.Name == "skip") {
			return false
		}
	}
	return true
}

// arguments leaves out the null ones, which mean the same as none.
func (q *query) arguments(list ast.ArgumentList) arguments {
	if len(list) == 0 {
		return nil
	}
	args := arguments{}
	for _, a := range list {
		if value := q.value(a.Value); value != nil {
			args[a.Name] = value
		}
	}
	return args
}

func (q *query) value(v *ast.Value) any {
	if v.Kind == ast.Variable && q.operation.VariableDefinitions.ForName(v.Raw) == nil {
		q.refuse("", "Variable $%s is used but not declared", v.Raw)
	}
	value, err := v.Value(q.Variables)
	if err != nil {
		q.refuse("", "Invalid value %s: %v", v, err)
	}
	return value
}
