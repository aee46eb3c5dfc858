// Package stats holds the little statistics that reports need.
package stats

import "math"

// Wilson returns the 95% Wilson score interval of a proportion, which stays
// honest for small counts. With nothing observed it is 0 to 1.
func Wilson(successes, n int) (low, high float64) {
	if n == 0 {
		return 0, 1
	}
	const z = 1.959964
	k, total := float64(successes), float64(n)
	centre := (k + z*z/2) / (total + z*z)
	spread := z * math.Sqrt(k*(total-k)/total+z*z/4) / (total + z*z)
	return max(0, centre-spread), min(1, centre+spread)
}
