package findingtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pastwork/pastwork/finding"
)

// TestStore checks that a store keeps the contract of [finding.Store].
// Each subtest calls open for a new, empty store.
func TestStore(t *testing.T, open func(*testing.T) finding.Store) {
	for _, test := range []struct {
		name string
		run  func(subject)
	}{
		{"Empty", testEmpty},
		{"RoundTrip", testRoundTrip},
		{"OddText", testOddText},
		{"NoAliasing", testNoAliasing},
		{"Queries", testQueries},
		{"RecordMatching", testRecordMatching},
		{"Projects", testProjects},
		{"Walk", testWalk},
		{"CompareAndSwap", testCompareAndSwap},
		{"AllOrNothing", testAllOrNothing},
		{"Deletion", testDeletion},
		{"InvalidBatches", testInvalidBatches},
		{"Cancellation", testCancellation},
		{"RacingCreators", testRacingCreators},
		{"RacingUpdates", testRacingUpdates},
		{"Snapshots", testSnapshots},
		{"Model", testModel},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(subject{t, open(t)}) })
	}
}

// A subject is a store under test.
type subject struct {
	*testing.T
	store finding.Store
}

func (s subject) must(err error) {
	s.Helper()
	s.wantError(err, nil)
}

func (s subject) wantError(got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Fatalf("got the error %v, want %v", got, want)
	}
}

func (s subject) commit(b finding.Batch) error { return s.store.Commit(s.Context(), b) }

// contents returns all that Walk visits.
func (s subject) contents() finding.Batch {
	s.Helper()
	var all finding.Batch
	s.must(s.store.Walk(s.Context(),
		func(f finding.Finding) error { all.Findings = append(all.Findings, f); return nil },
		func(r finding.Record) error { all.Records = append(all.Records, r); return nil }))
	return all
}

func (s subject) list(q finding.Query) []finding.Finding {
	s.Helper()
	found, err := s.store.Findings(s.Context(), q)
	s.must(err)
	return found
}

func (s subject) match(key finding.Key) []finding.Record {
	s.Helper()
	found, err := s.store.Records(s.Context(), key)
	s.must(err)
	return found
}

func equal[T any](s subject, what string, got, want T) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func findings(all ...finding.Finding) finding.Batch { return finding.Batch{Findings: all} }

func records(all ...finding.Record) finding.Batch { return finding.Batch{Records: all} }

func stamp() finding.Stamp {
	return finding.Stamp{By: "suite", At: time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)}
}

func newFinding(id finding.ID, version int) finding.Finding {
	return finding.Finding{
		ID: id, Project: "acme/shop", Status: finding.Open, CreatedAt: stamp().At, Version: version,
		Draft: finding.Draft{Title: "Wrap errors", Problem: "Errors lose their cause.", Tags: []string{"go"}},
	}
}

func newRecord(name string, version, value int) finding.Record {
	return finding.Record{Key: noteKey(name), Version: version, Data: json.RawMessage(fmt.Sprint(value))}
}

func deletion(name string, version int) finding.Record {
	return finding.Record{Key: noteKey(name), Version: version}
}

func noteKey(name string) finding.Key {
	return finding.Key{Kind: "note", Project: "acme/shop", Name: name}
}

// both is a finding and a record of one name and version.
func both(name string, version int) finding.Batch {
	return finding.Batch{
		Findings: []finding.Finding{newFinding(finding.ID(name), version)},
		Records:  []finding.Record{newRecord(name, version, 0)},
	}
}
