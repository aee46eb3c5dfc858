package jsonl

import (
	"fmt"
	"maps"
	"slices"
)

// An item is a finding or record that was read from a file.
type item[T any] struct {
	line  int
	name  string // for messages
	value T
}

type items[K comparable, T any] map[K]item[T]

func (all items[K, T]) add(key K, it item[T]) error {
	if earlier, ok := all[key]; ok {
		return fmt.Errorf("%s is also on line %d", it.name, earlier.line)
	}
	all[key] = it
	return nil
}

// except returns the values that are on other lines than those, in the file's order.
func (all items[K, T]) except(lines map[int]bool) []T {
	var values []T
	for _, it := range slices.SortedFunc(maps.Values(all), func(a, b item[T]) int { return a.line - b.line }) {
		if !lines[it.line] {
			values = append(values, it.value)
		}
	}
	return values
}
