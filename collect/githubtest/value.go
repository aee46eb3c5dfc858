package githubtest

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// An object is a JSON object. In GraphQL it has a __typename, and a field may hold
// a resolver, another object, a list of them, a problem, or a value to be sent as it is.
// To support one more field, add an entry.
type object map[string]any

// A resolver computes a field that takes arguments or is too dear to compute unasked.
type resolver = func(arguments) any

func (o object) with(more object) object {
	maps.Copy(o, more)
	return o
}

// arguments are those of one field. Reading one removes it,
// so whatever a resolver leaves is known to be unsupported.
type arguments map[string]any

func (a arguments) take(name string) any {
	defer delete(a, name)
	return a[name]
}

func (a arguments) text(name string) string {
	s, _ := a.take(name).(string)
	return s
}

func (a arguments) flag(name string) bool { return a.take(name) == true }

func (a arguments) number(name string) int {
	switch n := a.take(name).(type) {
	case int64: // a literal
		return int(n)
	case float64: // a variable
		return int(n)
	}
	return 0
}

// list follows GraphQL in accepting one value for a list of one.
func (a arguments) list(name string) []string {
	switch v := a.take(name).(type) {
	case string:
		return []string{v}
	case []any:
		return transform(v, func(item any) string { s, _ := item.(string); return s })
	}
	return nil
}

func (a arguments) input(name string) arguments {
	fields, _ := a.take(name).(map[string]any)
	input := arguments(maps.Clone(fields))
	maps.DeleteFunc(input, func(_ string, value any) bool { return value == nil })
	return input
}

// orNull turns a zero value into null.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func timestamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

// enum spells one of collect's words as GraphQL does.
func enum[S ~string](word S) string {
	return strings.ToUpper(strings.ReplaceAll(string(word), "-", "_"))
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// transform never returns nil, which JSON would show as null.
func transform[T, U any](items []T, f func(T) U) []U {
	result := make([]U, len(items))
	for i, item := range items {
		result[i] = f(item)
	}
	return result
}
