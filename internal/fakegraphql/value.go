package fakegraphql

import (
	"maps"
)

// An Object is a JSON object. In GraphQL it has a __typename, and a field may hold
// a resolver, another object, a list of them, a problem, or a value to be sent as it is.
type Object map[string]any

// A Resolver computes a field that takes arguments or is too dear to compute unasked.
type Resolver = func(Arguments) any

// With adds more fields to o and returns it.
func (o Object) With(more Object) Object {
	maps.Copy(o, more)
	return o
}

// Arguments are those of one field. Reading one removes it,
// so whatever a resolver leaves is known to be unsupported.
type Arguments map[string]any

// Take reads an argument of any type.
func (a Arguments) Take(name string) any {
	defer delete(a, name)
	return a[name]
}

// Text reads a string or an enum.
func (a Arguments) Text(name string) string {
	s, _ := a.Take(name).(string)
	return s
}

// Flag reads a Boolean.
func (a Arguments) Flag(name string) bool { return a.Take(name) == true }

// Number reads an Int.
func (a Arguments) Number(name string) int {
	switch n := a.Take(name).(type) {
	case int64: // a literal
		return int(n)
	case float64: // a variable
		return int(n)
	}
	return 0
}

// List reads strings. It follows GraphQL in accepting one value for a list of one.
func (a Arguments) List(name string) []string {
	switch v := a.Take(name).(type) {
	case string:
		return []string{v}
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i], _ = item.(string)
		}
		return items
	}
	return nil
}

// Input reads an input object, without its null fields.
func (a Arguments) Input(name string) Arguments {
	fields, _ := a.Take(name).(map[string]any)
	input := Arguments(maps.Clone(fields))
	maps.DeleteFunc(input, func(_ string, value any) bool { return value == nil })
	return input
}
