package lesson

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/hearsay"
	"github.com/pastwork/pastwork/internal/plain"
)

// A Basis is something that one of the project's own people said.
type Basis struct {
	// ID starts with the finding's, and changes if the words do.
	ID       string     `json:"id"`
	Occasion Occasion   `json:"occasion"`
	Finding  finding.ID `json:"finding"`
	Title    string     `json:"title"` // the finding's
	finding.Stamp
	Words string `json:"words"`
	URL   string `json:"url,omitempty"`
}

// An Occasion is what a person was doing when they spoke.
type Occasion string

// The occasions. The last is of the source [ReviewHistory], the others of [Feedback].
const (
	Ignoring          Occasion = "ignored"
	Closing           Occasion = "closed"
	Reopening         Occasion = "reopened"
	RequestingChanges Occasion = "changes-requested"
	RejectingTicket   Occasion = "ticket-rejected"
	OnPullRequest     Occasion = "pull-request"
	Reviewing         Occasion = "review-history"
)

// quoting returns what code can say of b, a basis on f, and whose words that quotes.
func (b Basis) quoting(f *finding.Finding) (w Wording, reviewer string) {
	w, did := Wording{Kind: Advice, Target: placesOf(f.Draft)}, ""
	switch b.Occasion {
	case Ignoring:
		w.Kind, did = TurnedDown, "ignored"
	case Closing:
		w.Kind, did = TurnedDown, "closed"
	case RejectingTicket:
		w.Kind, did = TurnedDown, "rejected the ticket for"
	case Reopening:
		w.Kind, did = Wanted, "reopened"
	case RequestingChanges:
		did = "asked for changes to"
	case OnPullRequest:
		did = "said on a pull request for"
	case Reviewing:
		w.Text, reviewer = stateConvention(f, b)
		return w, reviewer
	}
	w.Text = fmt.Sprintf("%s %s “%s”: “%s”", b.By, did, b.Title, b.Words)
	return w, b.By
}

// cleaned returns b as it is stored, short enough for a lesson to quote.
func (b Basis) cleaned() Basis {
	b.By, b.Title, b.Words = plain.Clip(clean(b.By), 60), clean(b.Title), plain.Clip(clean(b.Words), 400)
	b.URL, b.At = clean(b.URL), b.At.In(time.UTC)
	return b
}

// on returns the ID that b would have on another finding.
func (b Basis) on(id finding.ID) string {
	return string(id) + strings.TrimPrefix(b.ID, string(b.Finding))
}

// stands reports whether f, the finding that b is on, still bears it out.
func (b Basis) stands(f *finding.Finding) bool {
	if b.Occasion == Reviewing {
		return isConvention(f) && (b.Title == f.Title || b.Title == clean(f.Title))
	}
	return slices.ContainsFunc(feedbackOn(f), func(now Basis) bool { return now.ID == b.ID })
}

// feedbackOn returns what people have said of f that stands, and gives a reason.
func feedbackOn(f *finding.Finding) (bases []Basis) {
	add := func(occasion Occasion, by finding.Stamp, text, url string) {
		if occasion == "" || !by.ByPerson() || strings.HasSuffix(by.By, "[bot]") {
			return
		}
		if own := hearsay.OwnWords(text); !bare(own) {
			id := fmt.Sprintf("%s/%s-%s", f.ID, occasion, digest(by.By, text))
			bases = append(bases, Basis{id, occasion, f.ID, f.Title, by, own, url})
		}
	}
	if occasion, e := lastWord(f); occasion != "" {
		add(occasion, e.Stamp, e.Detail, "")
	}
	for _, x := range f.Feedback {
		moved := f.Ending.Kind == finding.Duplicate && f.Held() && x.Kind.Holds() // to the survivor
		if x.Counts() && !moved && !vouchedFor(f, x) {
			add(occasionOf(x.Kind), x.Stamp, x.Text, x.URL)
		}
	}
	return bases
}

// vouchedFor reports whether x counts only because a person accepted it. That was for one finding, not for all to come.
func vouchedFor(f *finding.Finding, x finding.Feedback) bool {
	return slices.ContainsFunc(f.History, func(e finding.Event) bool {
		return e.Action == finding.FeedbackAccepted && e.Detail == fmt.Sprint("feedback ", x.Number)
	})
}

// latest leaves out all but the last comments on pull requests, most of which are about one line.
func latest(bases []Basis) []Basis {
	const most = 5
	comments := 0
	for i, b := range slices.Backward(bases) {
		if b.Occasion == OnPullRequest {
			if comments++; comments > most {
				bases = slices.Delete(bases, i, i+1)
			}
		}
	}
	return bases
}

// lastWord returns the event that last said whether f is wanted. Each such event withdraws the one before.
func lastWord(f *finding.Finding) (Occasion, finding.Event) {
	for _, e := range slices.Backward(f.History) {
		switch {
		case e.ByAgent(): // who cannot withdraw a person's word
		case e.Action == finding.Reopened:
			return Reopening, e
		case e.Action == finding.Closure:
			return Closing, e
		case e.Action == finding.Dismissal && f.Ending.Kind == finding.Rejected:
			return Ignoring, e
		case e.Action == finding.Dismissal: // as a duplicate, which says nothing against it
			return "", e
		}
	}
	return "", finding.Event{}
}

// occasionOf has none for a question, a failed check or the mere closing of a pull request.
func occasionOf(kind finding.FeedbackKind) Occasion {
	switch kind {
	case finding.ChangesRequested:
		return RequestingChanges
	case finding.TicketRejected:
		return RejectingTicket
	case finding.PullRequestComment:
		return OnPullRequest
	}
	return ""
}

// stockWords say that something is over or approved, and not why.
const stockWords = " a an the this it is was for to me us we i you by of as in s t ll 1 n na no not none now later yet ok okay yes please sorry thanks thank thx" +
	" close closed closing done stale obsolete skip ignore ignored ignoring reopen reopened reopening reject rejected mistake oops reason" +
	" won wont wontfix will do fix fixed already planned needed lgtm looks good great nice work approve approved ack merge merging requested changes "

func stock(word string) bool { return strings.Contains(stockWords, " "+word+" ") }

// bare reports whether a text gives no reason, as with "won't fix" and "LGTM".
func bare(text string) bool {
	words := hearsay.Words(text)
	return !slices.ContainsFunc(words, func(word string) bool { return !stock(word) }) ||
		words[0] == "duplicate" && (len(words) == 1 || words[1] == "of")
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:5])
}
