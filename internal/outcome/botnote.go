package outcome

import (
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// notesAddressed reports whether a bot has edited its comment to say that a commit addressed it.
func notesAddressed(c *collect.Comment) bool {
	if c.Author.Kind != collect.Bot {
		return false
	}
	for line := range strings.Lines(c.Body) {
		line = strings.TrimLeft(line, "✅*_ ")
		for _, note := range [...]string{"Addressed in ", "Resolved in ", "Confirmed as addressed"} {
			if strings.HasPrefix(line, note) {
				return true
			}
		}
	}
	return false
}

// reconciliation reads the hidden marker in which a review tool says what became of its own comment.
// The caller checks the author, since anyone can paste a marker.
func reconciliation(reply *collect.Comment) (noted stance, ok bool) {
	for line := range strings.Lines(reply.Body) {
		marker, isMarker := strings.CutPrefix(strings.TrimSpace(line), "<!--")
		switch {
		case !isMarker:
		case strings.Contains(marker, "review_comment_addressed"):
			noted, ok = changed, true
		case strings.Contains(marker, "review_comment_withdrawn"):
			noted, ok = refuted, true
		case strings.Contains(marker, ":reconciliation:"):
			_, category, _ := strings.Cut(marker, "category=")
			noted, ok = categoryStance(category[:span(category, isWordByte)]), true
		}
	}
	return noted, ok
}

func categoryStance(category string) stance {
	switch category {
	case "addressed":
		return changed
	case "refuted":
		return refuted
	case "declined", "explained":
		return declined
	case "remaining", "regressed":
		return reopened
	}
	return none
}
