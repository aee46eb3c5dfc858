// Package jsonl moves everything in a [finding.Store] to and from JSON Lines:
//
//	{"format":"pastwork","version":1}
//	{"finding":{"id":"kq7m2xd","project":"acme/shop",…}}
//	{"record":{"kind":"lesson","project":"acme/shop","name":"tests","data":{…}}}
//	{"end":{"findings":1,"records":1}}
//
// The last line counts the others, so a file that was cut short is refused.
// The versions of findings and records belong to a store and are left out.
package jsonl

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
)

const (
	formatName    = "pastwork"
	formatVersion = 1
)

// Counts are numbers of findings and records.
type Counts struct {
	Findings int `json:"findings"`
	Records  int `json:"records"`
}

// String returns the counts in words, as in "2 findings and 1 record".
func (c Counts) String() string {
	return plain.Count(c.Findings, "finding") + " and " + plain.Count(c.Records, "record")
}

func (c *Counts) count(e entry) {
	if e.Finding != nil {
		c.Findings++
	} else {
		c.Records++
	}
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// An entry is a line after the header. It has exactly one field.
type entry struct {
	Finding *finding.Finding `json:"finding,omitempty"`
	Record  *record          `json:"record,omitempty"`
	End     *Counts          `json:"end,omitempty"`
}

type record struct {
	finding.Key
	Data json.RawMessage `json:"data"`
}

// batch returns the write of an entry that is an item: a finding or a record.
func (e entry) batch() finding.Batch {
	if e.Finding != nil {
		return finding.Batch{Findings: []finding.Finding{*e.Finding}}
	}
	return finding.Batch{Records: []finding.Record{{Key: e.Record.Key, Data: e.Record.Data}}}
}

func (e entry) describe() string {
	if e.Finding != nil {
		return "finding " + string(e.Finding.ID)
	}
	return e.Record.Describe()
}

type digest [sha256.Size]byte

// digest sums up an item as JSON, to which spacing and the form of an instant in memory are nothing.
func (e entry) digest() (digest, error) {
	encoded, err := json.Marshal(e)
	return sha256.Sum256(encoded), err
}
