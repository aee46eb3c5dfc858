package jsonl

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/pastwork/pastwork/finding"
)

// ErrDiffers means that the store holds a finding or record of the file with other content.
var ErrDiffers = errors.New("differs from the one in the store, which import never overwrites: import into a new store")

// A LineError is what is wrong with one line of a file.
type LineError struct {
	Line int // from 1, counting blank lines
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// A Result says what an import did.
type Result struct {
	Added     Counts `json:"added"`
	Unchanged Counts `json:"unchanged"` // in the store already
}

// Import adds what [Export] wrote to the store, in one commit or not at all.
// It skips what the store holds already and fails with [ErrDiffers] rather than
// overwrite anything. A fault on a line is a [*LineError].
func Import(ctx context.Context, store finding.Store, r io.Reader) (Result, error) {
	file, err := read(ctx, r)
	if err != nil {
		return Result{}, err
	}
	var added finding.Batch
	err = finding.Retry(ctx, func() (err error) {
		if added, err = file.missingFrom(ctx, store); err != nil {
			return err
		}
		return store.Commit(ctx, added)
	})
	if err != nil {
		return Result{}, err
	}
	return Result{
		Added:     Counts{len(added.Findings), len(added.Records)},
		Unchanged: Counts{len(file.findings) - len(added.Findings), len(file.records) - len(added.Records)},
	}, nil
}

// missingFrom returns the batch that adds what the store lacks.
func (c *contents) missingFrom(ctx context.Context, store finding.Store) (finding.Batch, error) {
	present := map[int]bool{} // by line
	err := store.Walk(ctx, func(stored finding.Finding) error {
		f, ok := c.findings[stored.ID]
		if !ok {
			return nil
		}
		present[f.line] = true
		return f.mustEqual(stored)
	}, func(stored finding.Record) error {
		r, ok := c.records[stored.Key]
		if !ok {
			return nil
		}
		present[r.line] = true
		stored.Version = 0
		return r.mustEqual(stored)
	})
	return finding.Batch{Findings: c.findings.except(present), Records: c.records.except(present)}, err
}

// mustEqual compares as JSON, to which spacing and the form of an instant in memory are nothing.
func (it item[T]) mustEqual(stored T) error {
	want, errWant := json.Marshal(it.value)
	have, errHave := json.Marshal(stored)
	if err := cmp.Or(errWant, errHave); err != nil || bytes.Equal(want, have) {
		return err
	}
	return &LineError{it.line, fmt.Errorf("%s %w", it.name, ErrDiffers)}
}
