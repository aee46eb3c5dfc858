package loop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
)

// A Prompt is a task as a model reads it.
type Prompt struct {
	Skill string
	// Data is the rest of the task, as one line of JSON, so no quote can break out of its string.
	Data []byte
	// Unread is what did not fit. Data tells the model of it too.
	Unread []collect.Skip
}

// Prompt returns the task in at most budget bytes, skill included. It leaves
// out the least useful parts first: sources, then most of each candidate's
// evidence, then the weaker candidates and the findings unlike any of them.
// Of a docket it leaves out files, then the older cases. Lessons take up to an eighth.
func (t Task) Prompt(budget int) (Prompt, error) {
	const forLeftOut = 600
	shown := t
	shown.Skill, shown.Candidates, shown.Sources, shown.Findings = "", nil, nil, nil
	shown.Lessons = nil
	if t.Docket != nil {
		shown.Docket = &Docket{Room: t.Room, NoRoom: t.NoRoom}
	}
	if t.Repair != nil && size(t.Repair) > budget/4 {
		shown.Repair = &Repair{Problems: t.Repair.Problems}
	}
	bare, err := encode(shown)
	if err != nil {
		return Prompt{}, err
	}
	p := packer{room: budget - len(t.Skill) - len(bare) - forLeftOut}
	shown.Lessons = pack(&p, p.room/8, t.Lessons)
	p.leftOut("lesson", len(shown.Lessons), len(t.Lessons))
	if p.room > 0 && t.Docket != nil {
		p.packDocket(t.Docket, shown.Docket)
	} else if p.room > 0 {
		p.packLearning(t, &shown)
	}
	if p.room < 0 || shown.Empty() && !t.Empty() {
		return Prompt{}, fmt.Errorf("a budget of %d bytes leaves no room for anything to judge; raise it", budget)
	}
	shown.LeftOut = p.unread
	data, err := encode(shown)
	return Prompt{t.Skill, data, p.unread}, err
}

// A packer admits the parts of a task while there is room, measuring each once.
type packer struct {
	room   int
	unread []collect.Skip
}

// pack returns the items that fit in share bytes of the room, in order.
func pack[T any](p *packer, share int, items []T) (kept []T) {
	for _, item := range items {
		if cost := size(item) + len(","); cost <= share {
			share, p.room = share-cost, p.room-cost
			kept = append(kept, item)
		}
	}
	return kept
}

func (p *packer) leftOut(noun string, shown, all int) {
	if shown < all {
		p.unread = append(p.unread, collect.Skip{
			What: fmt.Sprintf("%d of %s", all-shown, plain.Count(all, noun)), Reason: "past the judge's input budget",
		})
	}
}

func (p *packer) packLearning(t Task, shown *Task) {
	const sample = 5
	sampled, evidence := slices.Clone(t.Candidates), map[string][]finding.Observation{}
	for i, c := range t.Candidates {
		n := min(sample, len(c.Observations))
		sampled[i].Observations, evidence[c.ID] = c.Observations[:n:n], c.Observations[n:]
	}
	shown.Findings = pack(p, p.room/4, t.Findings)
	shown.Candidates = pack(p, p.room, sampled)

	seen, read, all := map[string]bool{}, 0, 0
	for i := range shown.Candidates {
		c := &shown.Candidates[i]
		all += len(c.Observations) + len(evidence[c.ID])
		c.Observations = append(c.Observations, pack(p, p.room, evidence[c.ID])...)
		read += len(c.Observations)
		for _, o := range c.Observations {
			seen[o.URL] = true
		}
	}

	var fresh, repeated []finding.Observation
	for _, o := range slices.Backward(t.Sources) {
		if seen[o.URL] {
			repeated = append(repeated, o)
		} else {
			fresh = append(fresh, o)
		}
	}
	shown.Sources = pack(p, p.room, append(fresh, repeated...))

	p.leftOut("candidate", len(shown.Candidates), len(t.Candidates))
	p.leftOut("observation", read, all)
	p.leftOut("recorded finding", len(shown.Findings), len(t.Findings))
	p.leftOut("source", len(shown.Sources), len(t.Sources))
}

func (p *packer) packDocket(d, shown *Docket) {
	shown.Cases = pack(p, p.room*3/4, d.Cases)
	shown.Bases = pack(p, p.room/3, d.Bases)
	p.leftOut("quotation", len(shown.Bases), len(d.Bases))
	shown.Files = pack(p, p.room, d.Files)
	p.leftOut("case", len(shown.Cases), len(d.Cases))
	p.leftOut("file", len(shown.Files), len(d.Files))
}

// encode writes "@" as an escape, since agents replace "@path" in a prompt with that file.
func encode[T any](value T) ([]byte, error) {
	data, err := marshal(value)
	return bytes.ReplaceAll(data, []byte("@"), []byte(`\u0040`)), err
}

func marshal[T any](value T) ([]byte, error) {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(buf.Bytes()), err
}

func size[T any](value T) int {
	data, _ := encode(value) // the error comes back when the whole is encoded
	return len(data)
}
