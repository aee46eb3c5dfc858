package main

import (
	"strings"
	"testing"
)

func TestDemo(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	for text, want := range map[string]int{
		"\nRecorded ": 2, "## Suggested fix": 1, "released https://": 3, ": held": 1, ": came back": 1, "Came back, so reopened": 1,
	} {
		if got := strings.Count(out.String(), text); got != want {
			t.Errorf("%q appears %d times, want %d:\n%s", text, got, want, &out)
		}
	}
}
