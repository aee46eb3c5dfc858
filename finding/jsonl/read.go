package jsonl

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pastwork/pastwork/finding"
)

// contents are the lines of a file that have been read so far.
type contents struct {
	begun, ended bool
	findings     items[finding.ID, finding.Finding]
	records      items[finding.Key, finding.Record]
}

func read(ctx context.Context, r io.Reader) (*contents, error) {
	c := &contents{findings: items[finding.ID, finding.Finding]{}, records: items[finding.Key, finding.Record]{}}
	lines := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for number, more := 1, true; more; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			more, err = false, nil
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := c.add(number, bytes.TrimSpace(line)); err != nil {
			return nil, &LineError{number, err}
		}
	}
	switch {
	case !c.begun:
		return nil, errors.New("the file is empty")
	case !c.ended:
		return nil, fmt.Errorf(`the file is cut short: it stops after %v, with no "end" line`, c.counts())
	}
	return c, nil
}

func (c *contents) counts() Counts { return Counts{len(c.findings), len(c.records)} }

func (c *contents) add(number int, line []byte) error {
	switch {
	case len(line) == 0:
		return nil
	case !c.begun:
		c.begun = true
		return checkHeader(line)
	case c.ended:
		return errors.New(`comes after the "end" line: import one export at a time`)
	}
	e, err := decode(line)
	switch {
	case err != nil:
		return err
	case e.Finding != nil && e == entry{Finding: e.Finding}:
		return c.addFinding(number, *e.Finding)
	case e.Record != nil && e == entry{Record: e.Record}:
		return c.addRecord(number, finding.Record{Key: e.Record.Key, Data: e.Record.Data})
	case e.End != nil && e == entry{End: e.End}:
		return c.end(*e.End)
	}
	return errors.New(`must have exactly one of "finding", "record" and "end"`)
}

func (c *contents) addFinding(line int, f finding.Finding) error {
	if err := (finding.Batch{Findings: []finding.Finding{f}}).Validate(); err != nil {
		return err
	}
	return c.findings.add(f.ID, item[finding.Finding]{line, "finding " + string(f.ID), f})
}

func (c *contents) addRecord(line int, r finding.Record) error {
	if err := (finding.Batch{Records: []finding.Record{r}}).Validate(); err != nil {
		return err
	}
	if r.Data == nil {
		return fmt.Errorf("%s has no data", r.Describe())
	}
	return c.records.add(r.Key, item[finding.Record]{line, r.Describe(), r})
}

func (c *contents) end(want Counts) error {
	if c.ended = true; want != c.counts() {
		return fmt.Errorf("counts %v, but the file has %v: if you edited it, correct this line too", want, c.counts())
	}
	return nil
}

func checkHeader(line []byte) error {
	var h header
	switch err := json.Unmarshal(line, &h); {
	case err != nil || h.Format != formatName || h.Version < 1:
		return fmt.Errorf(`not a pastwork export, which starts with {"format":%q,"version":%d}`, formatName, formatVersion)
	case h.Version > formatVersion:
		return fmt.Errorf("the export has format version %d and this pastwork knows up to %d: upgrade pastwork", h.Version, formatVersion)
	}
	return nil
}

// decode refuses whatever it would otherwise drop or replace.
func decode(line []byte) (entry, error) {
	if !utf8.Valid(line) {
		return entry{}, errors.New("is not UTF-8: save the file as UTF-8")
	}
	var e entry
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&e); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return entry{}, errors.New("is cut short")
	case err != nil:
		return entry{}, err
	case decoder.InputOffset() < int64(len(line)):
		return entry{}, errors.New("has more after its JSON object")
	}
	return e, nil
}
