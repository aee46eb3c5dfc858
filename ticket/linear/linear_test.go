package linear_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/collect/lineartest"
	"github.com/pastwork/pastwork/ticket"
	"github.com/pastwork/pastwork/ticket/tickettest"
)

func TestSuite(t *testing.T) {
	for name, assignee := range map[string]string{"agent": "builder", "person by address": "maintainer@example.com"} {
		t.Run(name, func(t *testing.T) {
			tickettest.TestTracker(t, func(t *testing.T) tickettest.Subject {
				w := newWorld(t)
				// Todo is also where the fake puts a new issue by default.
				trigger := ticket.Trigger{Labels: []string{"factory", "small"}, TitlePrefix: "[auto]", Assignee: assignee, State: "todo"}
				return tickettest.Subject{Tracker: w.tracker, World: w, Trigger: trigger, Label: "chore"}
			})
		})
	}
}

// The fake refuses any ID but a version 4 UUID.
func TestEachKeyMakesOneIssueInEachTeam(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(5, 0))
	byName, other := w.connect("engineering", nil), w.connect("OPS", nil)
	for n := 1; n <= 20; n++ {
		d := draft
		d.Key = fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
		first := w.create(d)
		again, againErr := byName.Create(t.Context(), d)
		_, otherErr := other.Create(t.Context(), d)
		if err := errors.Join(againErr, otherErr); err != nil || again != first || w.Count() != 2*n {
			t.Fatalf("key %s: %q, then %q, %v; %d issues", d.Key, first, again, err, w.Count())
		}
	}
}

func TestCreateUnderEveryFault(t *testing.T) {
	for _, fault := range lineartest.Faults() {
		w := newWorld(t)
		w.failNextWrite(fault)
		_, err := w.tracker.Create(t.Context(), draft)
		if err == nil || w.Usage().Writes != 1 || errors.Is(err, ticket.ErrRefused) && w.Count() > 0 {
			t.Errorf("%s: %v after %d writes, with %d issues", fault, err, w.Usage().Writes, w.Count())
		}
		if w.create(draft); w.Count() != 1 {
			t.Errorf("%s: %d issues", fault, w.Count())
		}
	}
}

func TestAFailedLookIsNeverAnAbsence(t *testing.T) {
	for _, fault := range lineartest.Faults() {
		w := newWorld(t)
		url := w.create(draft)
		w.FailWhen(fault, func(lineartest.Request) bool { return true })
		_, findErr := w.tracker.Find(t.Context(), ticket.Search{Key: draft.Key})
		_, readErr := w.tracker.Read(t.Context(), url)
		for _, err := range []error{findErr, readErr} {
			if err == nil || errors.Is(err, ticket.ErrNotFound) {
				t.Errorf("%s: %v", fault, err)
			}
		}
	}
}

func TestADeletedIssueIsNotFiledAgain(t *testing.T) {
	w := newWorld(t)
	url := w.create(draft)
	w.Delete(url)
	if again := w.create(draft); again != url {
		t.Errorf("in the trash: Create = %q, want %q", again, url)
	}
	w.DeleteIssue("ENG-1")
	if _, err := w.tracker.Create(t.Context(), draft); !errors.Is(err, ticket.ErrRefused) || !says(err, "was deleted") || w.Count() != 0 {
		t.Errorf("gone for good: Create = %v, with %d issues", err, w.Count())
	}
	if _, err := w.tracker.Read(t.Context(), url); !errors.Is(err, ticket.ErrNotFound) {
		t.Errorf("Read = %v", err)
	}
}

func TestCreateWithholds(t *testing.T) {
	w, d := newWorld(t), draft
	d.Labels, d.Assignees = []string{"unknown", "chore"}, []string{"maintainer"}
	d.Withhold = ticket.Trigger{State: "Backlog", Assignee: "maintainer@example.com"}
	w.create(d)
	if got := w.Issues()[0]; got.State.Name != "Todo" || got.Assignee.Login != "" || !slices.Equal(got.Labels, []string{"chore"}) {
		t.Errorf("created %+v", got)
	}
}

func TestAnAgentIsDelegatedTo(t *testing.T) {
	w := newWorld(t)
	err := w.tracker.Release(t.Context(), w.create(draft), ticket.Trigger{Assignee: "Builder"})
	if got := w.Issues()[0]; err != nil || got.Delegate.Login != "builder" || got.Assignee.Login != "" {
		t.Errorf("Release = %v, and the issue is %+v", err, got)
	}
}

func TestCheck(t *testing.T) {
	w := newWorld(t)
	for want, trigger := range map[string]ticket.Trigger{
		`a label "Pager"`:           {Labels: []string{"Factory", "Pager"}}, // another team's
		`no state is named "Ready"`: {State: "Ready"},
		"closes an issue":           {State: "Done"},
		`address "nobody"`:          {Assignee: "nobody"},
	} {
		if err := w.tracker.Check(t.Context(), trigger); !says(err, want) {
			t.Errorf("Check(%v) = %v", trigger, err)
		}
	}
	if _, err := w.connect("WEB", nil).Traits(t.Context()); !says(err, `the key sees ["ENG" "OPS"]`) {
		t.Errorf("an unknown team: %v", err)
	}
}

func TestAMovedIssueIsFollowedButNotReleased(t *testing.T) {
	w := newWorld(t)
	url := w.create(draft)
	w.change(url, func(i *collect.LinearIssue) { i.Team, i.ArchivedAt = "OPS", time.Now() })
	if got := w.read(url); got.Title != draft.Title {
		t.Errorf("Read = %+v", got)
	}
	if err := w.tracker.Release(t.Context(), url, ticket.Trigger{Labels: []string{"Small"}}); !errors.Is(err, ticket.ErrRefused) || !says(err, "no longer in the team") {
		t.Errorf("Release = %v", err)
	}
}

func TestAnotherWorkspacesIssueIsNotOurs(t *testing.T) {
	w := newWorld(t)
	url := strings.Replace(w.create(draft), "/acme/", "/other/", 1)
	if _, err := w.tracker.Read(t.Context(), url); !errors.Is(err, ticket.ErrNotFound) {
		t.Errorf("Read = %v", err)
	}
}

func TestACanceledDuplicate(t *testing.T) {
	w := newWorld(t)
	url, original := w.create(draft), w.AddIssue(collect.LinearIssue{})
	w.Relate("ENG-1", "duplicate", original.Identifier)
	for _, u := range []string{url, original.URL} {
		w.Close(u, ticket.Canceled)
	}
	if got := w.read(url); got.State != ticket.Duplicate || got.DuplicateOf != original.URL {
		t.Errorf("the duplicate: %+v", got)
	}
	if got := w.read(original.URL); got.State != ticket.Canceled {
		t.Errorf("the original: %+v", got)
	}
}

func TestALongHistory(t *testing.T) {
	w := newWorld(t)
	url := w.create(draft)
	for n := range 60 {
		w.change(url, func(i *collect.LinearIssue) { i.Labels = []string{fmt.Sprint("step-", n)} })
	}
	if got := w.read(url).Applied.Labels; len(got) != 60 {
		t.Errorf("%d labels", len(got))
	}
}

// mergeTimes stands for GitHub. It fails if it is nil.
type mergeTimes map[string]time.Time

func (m mergeTimes) PullRequest(_ context.Context, url string) (ticket.PullRequest, error) {
	switch at, ok := m[url]; {
	case m == nil:
		return ticket.PullRequest{}, errors.New("GitHub is down")
	case ok:
		return ticket.PullRequest{URL: url, MergedAt: at}, nil
	}
	return ticket.PullRequest{}, ticket.ErrNotFound
}

func TestWhichAttachmentsAreFixes(t *testing.T) {
	const pull = "https://github.com/acme/widgets/pull/"
	w, later := newWorld(t), time.Now().Add(time.Hour)
	url := w.create(draft)
	w.AttachPullRequest("ENG-1", pull+"1", "closes", "open")  // Linear's note is stale
	w.AttachPullRequest("ENG-1", pull+"2", "closes", "draft") // hidden from the token
	w.AttachPullRequest("ENG-1", pull+"3", "links", "merged") // a mention
	w.change(url, func(i *collect.LinearIssue) {
		for _, byHand := range []string{pull + "4/files", pull + "5", pull + "6", "https://example.com/design"} {
			i.Attachments = append(i.Attachments, collect.LinearAttachment{URL: byHand})
		}
	})
	w.tracker = w.connect("ENG", mergeTimes{pull + "1": later, pull + "3": later, pull + "4": later, pull + "5": later.AddDate(0, -1, 0)})
	want := []ticket.PullRequest{{URL: pull + "1", MergedAt: later}, {URL: pull + "2", Open: true}, {URL: pull + "4", MergedAt: later}}
	if got := w.read(url).PullRequests; !slices.Equal(got, want) {
		t.Errorf("pull requests = %+v\nwant %+v", got, want)
	}
	if _, err := w.connect("ENG", mergeTimes(nil)).Read(t.Context(), url); !says(err, "GitHub is down") {
		t.Errorf("Read = %v", err)
	}
}
