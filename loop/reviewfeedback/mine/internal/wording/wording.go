// Package wording finds the sentences that say nearly the same thing, and never joins two that disagree.
package wording

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const (
	minLikeness = 0.55 // the cosine of two sentences' weighted terms
	minShared   = 2
	// A sentence is compared only with the latest few clusters that have one of its
	// rarest terms, which keeps the work in proportion to the number of sentences.
	probeTerms    = 4
	probeClusters = 24
	probeMembers  = 4
)

// Cluster returns the groups of like sentences, as indexes in ascending order. Each sentence is a list
// of distinct terms in the order said, in which "-" marks a term that is spoken against.
func Cluster(sentences [][]string) [][]int {
	vectors := vectorize(sentences)
	var clusters [][]int
	byTerm := map[int32][]int{}
	for i, v := range vectors {
		probes := v.terms[:min(len(v.terms), probeTerms)]
		best, bestLikeness := len(clusters), minLikeness
		for _, t := range probes {
			near := byTerm[t.id]
			for _, c := range near[max(0, len(near)-probeClusters):] {
				if l := v.likenessToAll(vectors, clusters[c]); l > bestLikeness {
					best, bestLikeness = c, l
				}
			}
		}
		if best == len(clusters) {
			clusters = append(clusters, nil)
			for _, t := range probes {
				byTerm[t.id] = append(byTerm[t.id], best)
			}
		}
		clusters[best] = append(clusters[best], i)
	}
	return slices.DeleteFunc(clusters, func(c []int) bool { return len(c) < 2 })
}

// Alike reports whether two sentences would be put in one cluster.
func Alike(a, b []string) bool {
	return slices.ContainsFunc(a, func(t string) bool { return slices.Contains(b, t) }) && len(Cluster([][]string{a, b})) > 0
}

// Disagree reports whether one sentence is for a term that the other is against, or has the same terms in other roles.
func Disagree(a, b []string) bool {
	var places [][2]uint8
	for i, t := range a {
		for j, u := range b {
			switch {
			case t == u:
				places = append(places, [2]uint8{uint8(i), uint8(j)})
			case strings.TrimPrefix(t, "-") == strings.TrimPrefix(u, "-"):
				return true
			}
		}
	}
	return len(places) == len(a) && len(places) == len(b) && swapsRoles(places)
}

// A vector holds a sentence's terms by id, which puts the rarest first. Its weights have length 1.
type vector struct{ terms []term }

type term struct {
	id      int32
	weight  float32
	place   uint8
	against bool
}

func vectorize(sentences [][]string) []vector {
	counts := map[string]int{}
	var words []string
	for _, sentence := range sentences {
		for _, t := range sentence {
			word := strings.TrimPrefix(t, "-")
			if counts[word]++; counts[word] == 1 {
				words = append(words, word)
			}
		}
	}
	// A word said once can match nothing, so it goes last.
	rarity := func(word string) uint { return uint(counts[word] - 2) }
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(rarity(a), rarity(b)) })
	ids := make(map[string]int32, len(words))
	for id, word := range words {
		ids[word] = int32(id)
	}
	vectors := make([]vector, len(sentences))
	for i, sentence := range sentences {
		terms, length := make([]term, len(sentence)), 0.0
		for place, t := range sentence {
			word, against := strings.CutPrefix(t, "-")
			// The floor keeps a short history from making the words of its one recurring correction look common.
			weight := math.Log(float64(max(len(sentences), 1000))/float64(max(counts[word], 5)) + 1)
			terms[place] = term{ids[word], float32(weight), uint8(place), against}
			length += weight * weight
		}
		for j := range terms {
			terms[j].weight /= float32(math.Sqrt(length))
		}
		slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.id, b.id) })
		vectors[i].terms = terms
	}
	return vectors
}

// likenessToAll returns the mean likeness to a cluster's first members, or 0 if any is unlike v.
func (v vector) likenessToAll(vectors []vector, cluster []int) float64 {
	cluster = cluster[:min(len(cluster), probeMembers)]
	sum := 0.0
	for _, i := range cluster {
		l := v.likeness(vectors[i])
		if l == 0 {
			return 0
		}
		sum += l
	}
	return sum / float64(len(cluster))
}

func (v vector) likeness(other vector) float64 {
	var cosine float32
	places := make([][2]uint8, 0, 16) // of each shared term, in either sentence
	for a, b := v.terms, other.terms; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].id < b[0].id:
			a = a[1:]
		case a[0].id > b[0].id:
			b = b[1:]
		case a[0].against != b[0].against:
			return 0
		default:
			cosine += a[0].weight * b[0].weight
			places = append(places, [2]uint8{a[0].place, b[0].place})
			a, b = a[1:], b[1:]
		}
	}
	if len(places) < minShared || len(places) == len(v.terms) && len(places) == len(other.terms) && swapsRoles(places) {
		return 0
	}
	return float64(cosine)
}

// swapsRoles reports whether two terms change places while the others stay, as in "convert
// seconds to millis" and its reverse. A swap of the first two only turns an order into the passive.
func swapsRoles(places [][2]uint8) bool {
	moved := 0
	for _, p := range places {
		if p[0] != p[1] && p[0]+p[1] > 1 {
			moved++
		}
	}
	return moved == 2
}
