package github

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/pastwork/pastwork/ticket"
)

type repo struct{ owner, name string }

func splitRepo(nameWithOwner string) repo {
	owner, name, _ := strings.Cut(strings.TrimSpace(nameWithOwner), "/")
	return repo{owner, name}
}

func (r repo) String() string { return r.owner + "/" + r.name }

func (r repo) variables() map[string]any {
	return map[string]any{"owner": githubv4.String(r.owner), "name": githubv4.String(r.name)}
}

// An address is that of an issue or a pull request.
type address struct {
	repo
	number int
}

func (a address) variables() map[string]any {
	variables := a.repo.variables()
	variables["number"] = githubv4.Int(a.number)
	return variables
}

// The kinds of address, as a URL spells them.
const (
	issues = "issues"
	pull   = "pull"
)

var webPath = regexp.MustCompile(`^/([\w-]+)/(\.*[\w-][\w.-]*)/(issues|pull)/([1-9]\d{0,8})(?:/|$)`)

// parse returns [ticket.ErrForeign] for all but a web address of that kind on this GitHub.
func (t *Tracker) parse(webURL, kind string) (address, error) {
	u, err := url.Parse(webURL)
	if err != nil || !t.serves(u.Host) {
		return address{}, ticket.ErrForeign
	}
	match := webPath.FindStringSubmatch(u.Path)
	if match == nil || match[3] != kind {
		return address{}, ticket.ErrForeign
	}
	number, err := strconv.Atoi(match[4])
	return address{repo{match[1], match[2]}, number}, err
}

// serves lets a server on this machine stand in for github.com.
func (t *Tracker) serves(host string) bool {
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	return strings.EqualFold(host, t.transport.Host()) || host == "github.com" && t.transport.Loopback()
}
