package linear

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

var pullRequestURL = regexp.MustCompile(`^https?://[^/]+/[^/]+/[^/]+/pull/\d+`)

type attachmentNode struct {
	linearapi.Entity
	URL      string
	Metadata json.RawMessage // each integration has its own shape
}

// A pullNote is what Linear's GitHub integration keeps on an attachment. A link made by hand has none.
type pullNote struct {
	LinkKind string // "closes", unless the pull request only refers to the issue
	Status   string
	MergedAt time.Time
}

// fixes returns the attached pull requests that are meant to close an issue created at that time.
func (t *Tracker) fixes(ctx context.Context, attachments []attachmentNode, created time.Time) (fixes []ticket.PullRequest, err error) {
	for _, attachment := range slices.Backward(attachments) { // oldest first
		var note pullNote
		url := pullRequestURL.FindString(attachment.URL)
		if url == "" || json.Unmarshal(attachment.Metadata, &note) != nil || note.LinkKind != "" && note.LinkKind != "closes" {
			continue
		}
		pr, known, err := t.pullRequest(ctx, url, note)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", url, err)
		}
		// One that was linked by hand and had merged already is background, such as the ticket's evidence.
		background := note.LinkKind == "" && !pr.MergedAt.IsZero() && pr.MergedAt.Before(created.Truncate(time.Second))
		if known && !background && !slices.Contains(fixes, pr) {
			fixes = append(fixes, pr)
		}
	}
	return fixes, nil
}

func (t *Tracker) pullRequest(ctx context.Context, url string, note pullNote) (pr ticket.PullRequest, known bool, err error) {
	if t.pullRequests != nil {
		if pr, err = t.pullRequests.PullRequest(ctx, url); !errors.Is(err, ticket.ErrForeign) && !errors.Is(err, ticket.ErrNotFound) {
			return pr, err == nil, err
		}
	}
	open := note.Status != "merged" && note.Status != "closed"
	return ticket.PullRequest{URL: url, Open: open, MergedAt: note.MergedAt}, note.Status != "", nil
}
