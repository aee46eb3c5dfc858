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
