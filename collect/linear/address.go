package linear

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/internal/plain"
)

var (
	identifier = regexp.MustCompile(`^[[:alnum:]]+-\d+$`)
	uuid       = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
)

// An address says which issue is wanted. Only a URL names the workspace.
type address struct{ workspace, id string }

func parseAddress(text string) (address, error) {
	a := address{id: strings.TrimSpace(text)}
	if workspace, id, ok := linearapi.SplitIssueURL(a.id); ok {
		a = address{workspace, id}
	}
	switch {
	case uuid.MatchString(a.id):
		a.id = strings.ToLower(a.id)
	case identifier.MatchString(a.id):
		a.id = strings.ToUpper(a.id)
	default:
		return a, fmt.Errorf("%q names no Linear issue; give its identifier, such as ENG-123, its UUID, or its URL on linear.app", plain.Clip(text, 200))
	}
	return a, nil
}
