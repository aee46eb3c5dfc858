package lesson

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
)

// A Correction changes a lesson. What it leaves empty stays as it is.
type Correction struct {
	Kind   Kind    `json:"kind,omitempty"`
	Text   string  `json:"text,omitempty"`
	Target *Target `json:"target,omitempty"`
	Reason string  `json:"reason,omitempty"`
}

// Correct changes a lesson and keeps what it said before. A correction that changes nothing is not noted.
// No run rewords the lesson afterwards, but it is still retired if its basis is withdrawn.
func Correct(ctx context.Context, store finding.Store, id string, c Correction, by finding.Stamp) (Lesson, error) {
	return update(ctx, store, id, func(l *Lesson) error {
		if l.Retired != "" {
			return fmt.Errorf("lesson %s is retired (%s), so it cannot be corrected", l.ID, l.Retired)
		}
		was := Wording{l.Kind, l.Text, l.Target}
		next, err := Wording{cmp.Or(c.Kind, l.Kind), cmp.Or(c.Text, l.Text), *cmp.Or(c.Target, &l.Target)}.Clean()
		if err == nil && !reflect.DeepEqual(next, was) {
			l.say(next)
			l.Quoted = false
			l.note(by, Corrected, plain.Clip(clean(c.Reason), MaxText), was)
		}
		return err
	})
}

// Retire makes a lesson apply nowhere, for good: no run writes another on its basis. The reason may be empty.
func Retire(ctx context.Context, store finding.Store, id, reason string, by finding.Stamp) (Lesson, error) {
	return update(ctx, store, id, func(l *Lesson) error {
		if l.Retired != ByAPerson {
			l.retire(by, ByAPerson, plain.Clip(clean(reason), MaxText))
		}
		return nil
	})
}

func update(ctx context.Context, store finding.Store, id string, change func(*Lesson) error) (Lesson, error) {
	var row finding.Row[Lesson]
	err := finding.Retry(ctx, func() (err error) {
		if row, err = readOne(ctx, store, id); err != nil {
			return err
		}
		revisions := len(row.Value.History)
		if err := change(&row.Value); err != nil || len(row.Value.History) == revisions {
			return err
		}
		return store.Commit(ctx, finding.Batch{Records: []finding.Record{row.Put()}})
	})
	return row.Value, err
}
