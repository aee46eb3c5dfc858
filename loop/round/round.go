// Package round holds the rules for automation that answers pull-request
// reviews in rounds, any of which may die at any step.
//
// A round remembers nothing. It collects the pull request, asks [Round.Status]
// what is left to do, and does it, so the next round finishes what a dead one
// began. Everything here is a pure function of that record and the time at
// which it was collected; posting is left to the caller.
package round

import (
	"errors"
	"fmt"
	"time"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/internal/markdown"
)

// A Round is all that one round knows.
type Round struct {
	PullRequest collect.PullRequest // with at least [Sections]
	CollectedAt time.Time
	Me          collect.Actor // the account that replies
	Reviewer    Reviewer      // zero if nobody is ever asked
}

// Sections returns what a pull request must be read with. If it also has
// [collect.ReviewRequests], those count as requests too.
func Sections() []collect.Section {
	return []collect.Section{collect.Reviews, collect.Threads, collect.Comments}
}

// check refuses what would otherwise read as a pull request with nothing on it.
func (r Round) check() error {
	for _, s := range Sections() {
		if !r.PullRequest.Has(s) {
			return fmt.Errorf("the pull request was collected without its %s", s)
		}
	}
	switch {
	case r.CollectedAt.IsZero():
		return errors.New("the record does not say when it was collected")
	case !isAccount(r.Me):
		return errors.New("the account that replies needs a login and a kind")
	case r.Reviewer == Reviewer{}:
		return nil
	}
	return r.Reviewer.check(r.PullRequest)
}

func isAccount(a collect.Actor) bool {
	return a.Login != "" && (a.Kind == collect.Person || a.Kind == collect.Bot)
}

// Says reports whether text addresses a handle such as "@ada" or "/gemini review":
// as whole words, in any case, and outside code, block quotes and HTML comments.
func Says(text, handle string) bool { return markdown.Says(text, handle) }

// Defuse returns text that looks the same but notifies nobody and starts no bot.
// Code is left fit to copy, except for known bots' commands and the given
// handles, since many bots search the raw text.
func Defuse(text string, handles ...string) string { return markdown.Defuse(text, handles...) }
