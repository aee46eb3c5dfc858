package dedup_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/dedup"
)

func stored(id finding.ID, d draft) finding.Finding {
	return finding.Finding{ID: id, Draft: finding.Draft(d)}
}

func ids(matches []dedup.Match) (ids []finding.ID) {
	for _, m := range matches {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestSimilarOrder(t *testing.T) {
	old := stored("old", titled("Always close the body of a response"))
	recent := old
	recent.ID, recent.CreatedAt = "recent", old.CreatedAt.Add(400*24*time.Hour)
	index := dedup.NewIndex([]finding.Finding{
		stored("unrelated", titled("Sort imports")),
		stored("near", titled("Name the status codes that HTTP handlers send").signed("codes")),
		old, recent,
		stored("same", titled("Connections leak").signed("leak")),
	})
	query := finding.Draft(titled("Close HTTP response bodies").signed("leak"))
	want := []finding.ID{"same", "recent", "old", "near"}
	for _, limit := range []int{-1, 0, 1, 3, 1 << 30} {
		if got := ids(index.Similar(query, limit)); !slices.Equal(got, want[:min(max(limit, 0), len(want))]) {
			t.Errorf("limit %d: got %v, want the start of %v", limit, got, want)
		}
	}
}

func TestProofIsFoundAmongManyThatReadAlike(t *testing.T) {
	var index dedup.Index
	index.Add(stored("proof", titled("Connections leak").signed("leak")))
	for i := range 1000 {
		index.Add(stored(finding.ID(fmt.Sprint(i)), titled(fmt.Sprint("Close HTTP response bodies ", i)).threads(i)))
	}
	query := titled("Close HTTP response bodies").signed("leak")
	for i := range 200 {
		query = query.threads(i)
	}
	if got := index.Similar(finding.Draft(query), 1); len(got) != 1 || got[0].ID != "proof" {
		t.Errorf("got %+v", got)
	}
}

// randomDraft draws on few words, so that drafts often collide.
func randomDraft(r *rand.Rand) finding.Draft {
	vocabulary := strings.Fields("use not instead of tabs spaces, `a_b` readFile ID Id the before after don't prefer over 1.2 关 \xff == ` ! _")
	text := func(most int) string {
		var words []string
		for range r.IntN(most) {
			words = append(words, vocabulary[r.IntN(len(vocabulary))])
		}
		return strings.Join(words, " ")
	}
	d := titled(text(6)).saying(text(12)).threads(r.Perm(6)[:r.IntN(4)]...).quoting(text(5)).in(strings.Fields(text(3))...)
	if r.IntN(2) == 0 {
		d = d.signed(fmt.Sprint(r.IntN(8)))
	}
	return finding.Draft(d)
}

func TestCompareIsSymmetricAndBounded(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a, b := randomDraft(r), randomDraft(r)
		c := dedup.Compare(a, b)
		if diff := cmp.Diff(c, dedup.Compare(b, a)); diff != "" || !(0 <= c.Score && c.Score <= 1) || len(c.Reasons) == 0 {
			t.Fatalf("%+v\n%+v\n%+v\n%s", a, b, c, diff)
		}
		if a.Title += " word"; dedup.Compare(a, a).Verdict != dedup.Same {
			t.Fatalf("%+v is not the same as itself", a)
		}
	}
}

// What else an index holds, or once held, never changes what is the same.
func TestIndexAgreesWithCompareAfterReplacements(t *testing.T) {
	const size = 40
	r := rand.New(rand.NewPCG(3, 4))
	var index dedup.Index
	findings := make([]finding.Finding, size)
	for i := range 5 * size {
		f := finding.Finding{ID: finding.ID(fmt.Sprintf("%02d", i*7%size)), Draft: randomDraft(r)}
		findings[i*7%size] = f
		index.Add(f)
	}
	fresh := dedup.NewIndex(findings)
	var searches sync.WaitGroup
	for range 100 {
		query := randomDraft(r)
		searches.Go(func() {
			matches := index.Similar(query, size)
			if diff := cmp.Diff(fresh.Similar(query, size), matches); diff != "" {
				t.Errorf("replacing left a trace (-fresh +replaced):\n%s", diff)
			}
			for _, f := range findings {
				found := slices.ContainsFunc(matches, func(m dedup.Match) bool { return m.ID == f.ID && m.Verdict == dedup.Same })
				if same := dedup.Compare(query, f.Draft).Verdict == dedup.Same; same != found {
					t.Errorf("Compare says %t and Similar %t:\n%+v\n%+v", same, found, query, f.Draft)
				}
			}
		})
	}
	searches.Wait()
}
