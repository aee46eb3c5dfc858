package findingtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pastwork/pastwork/finding"
)

const modelSlots = 6

// A model is what a store should hold. Slot i has the finding and the record named i; version 0 is none.
type model struct {
	findings [modelSlots]finding.Finding
	records  [modelSlots]finding.Record
}

// testModel commits random batches, some of them stale, and compares every read with the model.
func testModel(s subject) {
	random := rand.New(rand.NewPCG(1, 2))
	var m model
	for step := range 200 {
		b, next, wantErr := m.randomCommit(random)
		s.wantError(s.commit(b), wantErr)
		if wantErr == nil {
			m = next
		}
		equal(s, fmt.Sprintf("step %d: contents", step), s.contents(), m.contents())
		q := finding.Query{
			Project:  pick[finding.Project](random, "", "acme/shop", "acme/site"),
			Statuses: pick(random, nil, []finding.Status{finding.Open}, []finding.Status{finding.Resolved, finding.Ignored}),
			Tag:      pick(random, "", "x", "y"),
			Limit:    random.IntN(4),
		}
		equal(s, fmt.Sprintf("step %d: %+v", step, q), s.list(q), m.list(q))
	}
}

// randomCommit returns a batch, the model if it is taken, and the error if it must not be.
func (m model) randomCommit(random *rand.Rand) (b finding.Batch, next model, err error) {
	next = m
	version := func(stored int) int {
		if random.IntN(10) > 0 {
			return stored
		}
		err = finding.ErrConflict
		return stored + pick(random, -1, 1)
	}
	for _, i := range random.Perm(modelSlots)[:random.IntN(3)] {
		f := newFinding(finding.ID(fmt.Sprint(i)), version(m.findings[i].Version))
		f.Project = pick[finding.Project](random, "acme/shop", "acme/site")
		f.Status = pick(random, finding.Open, finding.InProgress, finding.Resolved, finding.Ignored)
		f.Tags = pick(random, nil, []string{"x"}, []string{"y", "x"}, []string{"y", "y"})
		f.CreatedAt = f.CreatedAt.Add(pick(random, 0, time.Nanosecond, time.Second))
		b.Findings = append(b.Findings, f)
		f.Version++
		next.findings[i] = f
	}
	for _, i := range random.Perm(modelSlots)[:random.IntN(3)] {
		r := newRecord(fmt.Sprint(i), version(m.records[i].Version), random.IntN(100))
		next.records[i] = finding.Record{Key: r.Key, Version: r.Version + 1, Data: r.Data}
		if random.IntN(3) == 0 {
			r.Data, next.records[i] = nil, finding.Record{}
		}
		b.Records = append(b.Records, r)
	}
	return b, next, err
}

func (m model) contents() (all finding.Batch) {
	for i := range modelSlots {
		if m.findings[i].Version > 0 {
			all.Findings = append(all.Findings, m.findings[i])
		}
		if m.records[i].Version > 0 {
			all.Records = append(all.Records, m.records[i])
		}
	}
	return all
}

func (m model) list(q finding.Query) (found []finding.Finding) {
	all := m.contents().Findings
	slices.SortStableFunc(all, func(a, b finding.Finding) int { return b.CreatedAt.Compare(a.CreatedAt) })
	for _, f := range all {
		if q.Matches(f) && (q.Limit == 0 || len(found) < q.Limit) {
			found = append(found, f)
		}
	}
	return found
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
