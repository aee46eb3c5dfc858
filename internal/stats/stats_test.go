package stats

import (
	"fmt"
	"testing"
)

func TestWilson(t *testing.T) {
	for _, c := range []struct {
		successes, n int
		want         string
	}{{0, 0, "0.000 1.000"}, {0, 10, "0.000 0.278"}, {5, 10, "0.237 0.763"}, {10, 10, "0.722 1.000"}} {
		low, high := Wilson(c.successes, c.n)
		if got := fmt.Sprintf("%.3f %.3f", low, high); got != c.want {
			t.Errorf("Wilson(%d, %d) = %s, want %s", c.successes, c.n, got, c.want)
		}
	}
}
