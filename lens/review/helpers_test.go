package review_test

import (
	"testing"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/lens/review"
)

func bot(login string) collect.Actor { return collect.Actor{Login: login, Kind: collect.Bot} }

func member(login string) collect.Actor {
	return collect.Actor{Login: login, Kind: collect.Person, Association: "member"}
}

func newRoster(tb testing.TB, more ...review.Reviewer) *review.Roster {
	tb.Helper()
	roster, err := review.NewRoster(more...)
	if err != nil {
		tb.Fatal(err)
	}
	return roster
}
