package githubtest

import (
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/internal/fakegraphql"
)

// The executor's types. To support one more field, add an entry to its object.
type (
	object    = fakegraphql.Object
	resolver  = fakegraphql.Resolver
	arguments = fakegraphql.Arguments
	problem   = fakegraphql.Problem
)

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
