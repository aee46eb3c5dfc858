package lesson

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
)

// Quotes returns the lessons that a judge may put in better words, newest first:
// those that only quote their basis, from a source that is switched on.
func (b *Book) Quotes() []Lesson {
	return slices.DeleteFunc(b.Lessons(), func(l Lesson) bool {
		return !l.Quoted || len(l.Basis) != 1 || !b.switches.on(l.Basis[0].Occasion.source())
	})
}

func (o Occasion) source() Source {
	if o == Reviewing {
		return ReviewHistory
	}
	return Feedback
}

// Reword writes a judge's lesson on some bases, in place of the lessons that quote them.
// It changes nothing unless each basis is that of one of the [Book.Quotes],
// so it never overrules a person, and to repeat it is harmless.
func (b *Book) Reword(by finding.Stamp, basisIDs []string, w Wording) (written bool, err error) {
	if w, err = w.Clean(); err != nil {
		return false, err
	}
	var replaced []Lesson
	var bases []Basis
	quotes := b.Quotes()
	for _, id := range basisIDs {
		i := slices.IndexFunc(quotes, func(l Lesson) bool { return l.Basis[0].ID == id })
		if i < 0 {
			return false, nil
		}
		replaced, bases = append(replaced, quotes[i]), append(bases, quotes[i].Basis[0])
	}
	id := b.idOf(append(slices.Sorted(slices.Values(basisIDs)), w.Text)...)
	if len(bases) == 0 || b.rows[id] != nil {
		return false, nil
	}
	l := b.newLesson(by, id, w, bases...)
	l.Sensitive = slices.ContainsFunc(replaced, func(old Lesson) bool { return old.Sensitive })
	b.put(l)
	for _, old := range replaced {
		old.retire(by, Replaced, "replaced by "+id)
		b.put(old)
	}
	return true, nil
}
