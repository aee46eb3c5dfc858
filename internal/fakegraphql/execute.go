package fakegraphql

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// An Executor answers queries from objects, with no schema at hand.
type Executor struct {
	Name string // of the fake, for errors that the real service would not give
	// Witnesses names, for each interface, a field that only its members have.
	Witnesses map[string]string
	// Failure, if set, takes the place of every object below the top level.
	Failure *Problem
}

// A Reply is the body of a GraphQL response.
type Reply struct {
	Data   json.RawMessage `json:"data,omitempty"`
	Errors []Problem       `json:"errors,omitempty"`
}

// Execute returns exactly what q selects of root. It refuses a field or
// argument that the objects do not know, instead of ignoring it.
func (x Executor) Execute(q *Query, root Object) Reply {
	e := &execution{Executor: x, Query: q}
	if q.Refusal == nil {
		e.writeObject(root, q.operation.SelectionSet, nil)
	}
	if q.Refusal != nil {
		return Reply{Errors: []Problem{*q.Refusal}}
	}
	if x.Failure != nil && len(e.problems) == 0 {
		e.problems = append(e.problems, *x.Failure)
	}
	return Reply{Data: e.data.Bytes(), Errors: e.problems}
}

// An execution writes the data that one query selects, in the order selected.
type execution struct {
	Executor
	*Query
	data     bytes.Buffer
	problems []Problem
}

func (e *execution) write(value any, field *ast.Field, path ast.Path) {
	switch v := value.(type) {
	case Problem:
		v.Path = slices.Clone(path)
		e.problems = append(e.problems, v)
		e.data.WriteString("null")
	case []any:
		e.data.WriteByte('[')
		for i, item := range v {
			e.separate(i)
			e.write(item, field, append(path, ast.PathIndex(i)))
		}
		e.data.WriteByte(']')
	case Object:
		switch {
		case len(field.SelectionSet) == 0:
			e.Refuse("", "Field '%s' must have a selection of subfields", field.Name)
		case v == nil:
			e.data.WriteString("null")
		case e.Failure != nil && len(path) > 1:
			e.write(*e.Failure, field, path)
		default:
			e.writeObject(v, field.SelectionSet, path)
		}
	default:
		text, err := json.Marshal(v)
		if err != nil || v != nil && len(field.SelectionSet) > 0 {
			e.Refuse("", "Selections can't be made on the scalar '%s'", field.Name)
		}
		e.data.Write(text)
	}
}

func (e *execution) writeObject(o Object, set ast.SelectionSet, path ast.Path) {
	e.data.WriteByte('{')
	for i, field := range e.selected(o, set, nil) {
		e.separate(i)
		e.data.WriteString(`"` + field.Alias + `":`)
		e.write(e.resolve(o, field), field, append(path, ast.PathName(field.Alias)))
	}
	e.data.WriteByte('}')
}

func (e *execution) separate(index int) {
	if index > 0 {
		e.data.WriteByte(',')
	}
}

func (e *execution) resolve(o Object, field *ast.Field) any {
	value, known := o[field.Name]
	if !known {
		e.Refuse("", "%s: field '%s' doesn't exist on type '%s', or is not supported", e.Name, field.Name, o["__typename"])
	}
	args := e.Arguments(field.Arguments)
	if compute, ok := value.(Resolver); ok {
		value = compute(args)
	}
	if _, failed := value.(Problem); !failed {
		for name := range args {
			e.Refuse("", "%s: argument '%s' of %s.%s is not supported as given", e.Name, name, o["__typename"], field.Name)
		}
	}
	return value
}

// selected appends the fields that set selects on o, merging those with the same key.
func (e *execution) selected(o Object, set ast.SelectionSet, fields []*ast.Field) []*ast.Field {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if e.included(s.Directives) && e.meets(o, s.TypeCondition) {
				fields = e.selected(o, s.SelectionSet, fields)
			}
		case *ast.FragmentSpread:
			if fragment := e.fragments.ForName(s.Name); e.included(s.Directives) && e.meets(o, fragment.TypeCondition) {
				fields = e.selected(o, fragment.SelectionSet, fields)
			}
		case *ast.Field:
			if e.included(s.Directives) {
				fields = merge(fields, s)
			}
		}
	}
	return fields
}

func merge(fields []*ast.Field, field *ast.Field) []*ast.Field {
	i := slices.IndexFunc(fields, func(f *ast.Field) bool { return f.Alias == field.Alias })
	if i < 0 {
		return append(fields, field)
	}
	merged := *fields[i]
	merged.SelectionSet = slices.Concat(merged.SelectionSet, field.SelectionSet)
	fields[i] = &merged
	return fields
}

func (e *execution) meets(o Object, typeCondition string) bool {
	_, witnessed := o[e.Witnesses[typeCondition]]
	return witnessed || typeCondition == "" || typeCondition == o["__typename"]
}
