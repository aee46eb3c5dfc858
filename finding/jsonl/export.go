package jsonl

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"github.com/pastwork/pastwork/finding"
)

// Export streams one snapshot of the store to w. The same content always gives the same bytes.
func Export(ctx context.Context, store finding.Store, w io.Writer) (Counts, error) {
	buffered := bufio.NewWriterSize(w, 64<<10)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header{formatName, formatVersion}); err != nil {
		return Counts{}, err
	}
	var counts Counts
	err := store.Walk(ctx, func(f finding.Finding) error {
		counts.Findings++
		return encoder.Encode(entry{Finding: &f})
	}, func(r finding.Record) error {
		counts.Records++
		return encoder.Encode(entry{Record: &record{r.Key, r.Data}})
	})
	if err != nil {
		return Counts{}, err
	}
	if err := encoder.Encode(entry{End: &counts}); err != nil {
		return Counts{}, err
	}
	return counts, buffered.Flush()
}
