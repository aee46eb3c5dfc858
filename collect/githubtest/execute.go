package githubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// An execution writes the data that one query selects, in the order selected.
type execution struct {
	*query
	data     bytes.Buffer
	problems []problem
	starved  bool // every object below the top level is lost
}

func (s *Server) execute(w http.ResponseWriter, q *query, starved bool) {
	e := &execution{query: q, starved: starved}
	if q.refusal == nil {
		s.usage.Points += q.cost()
		e.writeObject(s.rootObject(q), q.operation.SelectionSet, nil)
	}
	if starved && len(e.problems) == 0 {
		e.problems = append(e.problems, outOfResources())
	}
	reply := object{"data": json.RawMessage(e.data.Bytes())}
	if q.refusal != nil {
		reply = object{"errors": []*problem{q.refusal}}
	} else if len(e.problems) > 0 {
		reply["errors"] = e.problems
	}
	respond(w, http.StatusOK, reply)
}

func (e *execution) write(value any, field *ast.Field, path ast.Path) {
	switch v := value.(type) {
	case problem:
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
	case object:
		switch {
		case len(field.SelectionSet) == 0:
			e.refuse("", "Field '%s' must have a selection of subfields", field.Name)
		case v == nil:
			e.data.WriteString("null")
		case e.starved && len(path) > 1:
			e.write(outOfResources(), field, path)
		default:
			e.writeObject(v, field.SelectionSet, path)
		}
	default:
		text, err := json.Marshal(v)
		if err != nil || v != nil && len(field.SelectionSet) > 0 {
			e.refuse("", "Selections can't be made on the scalar '%s'", field.Name)
		}
		e.data.Write(text)
	}
}

func (e *execution) writeObject(o object, set ast.SelectionSet, path ast.Path) {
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

func (e *execution) resolve(o object, field *ast.Field) any {
	value, known := o[field.Name]
	if !known {
		e.refuse("", "githubtest: field '%s' doesn't exist on type '%s', or is not supported", field.Name, o["__typename"])
	}
	args := e.arguments(field.Arguments)
	if compute, ok := value.(resolver); ok {
		value = compute(args)
	}
	if _, failed := value.(problem); !failed {
		for name := range args {
			e.refuse("", "githubtest: argument '%s' of %s.%s is not supported as given", name, o["__typename"], field.Name)
		}
	}
	return value
}

// selected appends the fields that set selects on o, merging those with the same key.
func (e *execution) selected(o object, set ast.SelectionSet, fields []*ast.Field) []*ast.Field {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if e.included(s.Directives) && o.is(s.TypeCondition) {
				fields = e.selected(o, s.SelectionSet, fields)
			}
		case *ast.FragmentSpread:
			if fragment := e.fragments.ForName(s.Name); e.included(s.Directives) && o.is(fragment.TypeCondition) {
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

// is reports whether o meets a type condition. With no schema
// at hand, an interface is known by a field that it demands.
func (o object) is(condition string) bool {
	witness := "__typename"
	switch condition {
	case "", o["__typename"]:
	case "Node":
		witness = "id"
	case "Actor":
		witness = "login"
	case "Comment":
		witness = "authorAssociation"
	case "Minimizable":
		witness = "isMinimized"
	case "Closable", "Labelable", "Assignable":
		witness = "closed"
	case "GitObject":
		witness = "oid"
	case "UniformResourceLocatable":
		witness = "url"
	default:
		return false
	}
	_, ok := o[witness]
	return ok
}

func outOfResources() problem {
	return problem{Type: "RESOURCE_LIMITS_EXCEEDED", Message: "Resource limits for this query exceeded."}
}

func notFound(format string, args ...any) problem {
	return problem{Type: "NOT_FOUND", Message: "Could not resolve to " + fmt.Sprintf(format, args...) + "."}
}

func forbidden() problem {
	return problem{Type: "FORBIDDEN", Message: "Resource not accessible by personal access token"}
}
