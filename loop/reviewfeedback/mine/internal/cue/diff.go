package cue

// A change puts some tokens in the place of others. Either side may be empty.
type change struct{ old, new []token }

// Beyond this many tokens on a side, an edit is a rewrite and is not aligned.
const maxAligned = 120

// diff returns the changes that turn one run of tokens into another.
func diff(old, new []token) []change {
	for len(old) > 0 && len(new) > 0 && old[0].text == new[0].text {
		old, new = old[1:], new[1:]
	}
	for len(old) > 0 && len(new) > 0 && old[len(old)-1].text == new[len(new)-1].text {
		old, new = old[:len(old)-1], new[:len(new)-1]
	}
	if len(old) > maxAligned || len(new) > maxAligned {
		return []change{{old, new}}
	}
	width := len(new) + 1
	common := make([]uint8, (len(old)+1)*width) // how many tokens old[i:] and new[j:] share, in order
	for i := len(old) - 1; i >= 0; i-- {
		for j := len(new) - 1; j >= 0; j-- {
			if old[i].text == new[j].text {
				common[i*width+j] = common[(i+1)*width+j+1] + 1
			} else {
				common[i*width+j] = max(common[(i+1)*width+j], common[i*width+j+1])
			}
		}
	}
	var changes []change
	for i, j := 0, 0; i < len(old) || j < len(new); i, j = i+1, j+1 {
		fromI, fromJ := i, j
		for i < len(old) && j < len(new) && old[i].text != new[j].text {
			if common[(i+1)*width+j] >= common[i*width+j+1] {
				i++
			} else {
				j++
			}
		}
		if i == len(old) || j == len(new) {
			i, j = len(old), len(new)
		}
		if i > fromI || j > fromJ {
			changes = append(changes, change{old[fromI:i], new[fromJ:j]})
		}
	}
	return changes
}

// withinSlips reports whether n letters added, dropped, changed or swapped turn a into b.
func withinSlips(a, b string, n int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= n
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return n > 0 && (withinSlips(a[1:], b, n-1) || withinSlips(a, b[1:], n-1) || withinSlips(a[1:], b[1:], n-1) ||
		swapped && withinSlips(a[2:], b[2:], n-1))
}
