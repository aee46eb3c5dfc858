package findingtest

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pastwork/pastwork/finding"
)

const racers = 6

// race starts the racers at once and returns what waits for their errors.
func race(racer func(i int) error) (wait func() []error) {
	errs := make([]error, racers)
	var group sync.WaitGroup
	for i := range errs {
		group.Go(func() { errs[i] = racer(i) })
	}
	return func() []error { group.Wait(); return errs }
}

func testRacingCreators(s subject) {
	errs := race(func(i int) error {
		return s.commit(records(newRecord(fmt.Sprint(i), 0, i), newRecord("lease", 0, i)))
	})()
	winner := slices.Index(errs, nil)
	for i, err := range errs {
		if i != winner {
			s.wantError(err, finding.ErrConflict)
		}
	}
	equal(s, "contents", s.contents(), records(newRecord(fmt.Sprint(winner), 1, winner), newRecord("lease", 1, winner)))
}

func testRacingUpdates(s subject) {
	const rounds = 5
	s.must(s.commit(findings(newFinding("a", 0))))
	s.must(errors.Join(race(func(i int) (err error) {
		for round := 0; round < rounds && err == nil; round++ {
			_, err = finding.Update(s.Context(), s.store, "a", func(f *finding.Finding) error {
				_, err := f.Observe(stamp(), finding.Observation{URL: fmt.Sprintf("run:%d-%d", i, round)})
				return err
			})
		}
		return err
	})()...))
	f := s.contents().Findings[0]
	equal(s, "observations", len(f.Observations), racers*rounds)
	equal(s, "version", f.Version, 1+racers*rounds)
}

// testSnapshots reads while writers commit a finding and a record at a time.
func testSnapshots(s subject) {
	const rounds = 10
	wait := race(func(i int) (err error) {
		for version := 0; version < rounds && err == nil; version++ {
			err = s.commit(both(fmt.Sprint(i), version))
		}
		return err
	})
	defer func() { s.must(errors.Join(wait()...)) }()
	for reads, commits := 0, 0; reads < 10_000 && commits < racers*rounds; reads++ {
		all := s.contents()
		equal(s, "records beside findings", len(all.Records), len(all.Findings))
		commits = 0
		for i, f := range all.Findings {
			equal(s, "the record's version beside the finding's", all.Records[i].Version, f.Version)
			commits += f.Version
		}
	}
}
