package ghapi

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/pastwork/pastwork/internal/apicall"
)

// Endpoints are the addresses of one GitHub's two APIs.
type Endpoints struct {
	REST    *url.URL // its path ends in a slash
	GraphQL *url.URL
}

// APIURL returns the address of the REST API of the GitHub that people browse at host.
func APIURL(host string) string {
	host = strings.ToLower(host)
	if host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		return "https://api." + strings.TrimPrefix(host, "api.")
	}
	return "https://" + host + "/api/v3"
}

// ParseEndpoints uses both addresses as given. One that is empty is taken to
// lie beside the other, so that a token meant for one GitHub never reaches
// another. Two empty ones mean github.com.
func ParseEndpoints(rest, graphQL string) (Endpoints, error) {
	rest, graphQL = strings.TrimRight(rest, "/"), strings.TrimRight(graphQL, "/")
	if rest == "" {
		switch rest = strings.TrimSuffix(graphQL, "/graphql"); {
		case rest == "":
			rest = APIURL("github.com")
		case strings.HasSuffix(rest, "/api"):
			rest += "/v3"
		}
	}
	if graphQL == "" {
		graphQL = strings.TrimSuffix(rest, "/v3") + "/graphql"
	}
	var e Endpoints
	var err error
	if e.REST, err = apicall.ParseAddress(rest + "/"); err != nil {
		return Endpoints{}, fmt.Errorf("the address of GitHub's REST API %w", err)
	}
	if e.GraphQL, err = apicall.ParseAddress(graphQL); err != nil {
		return Endpoints{}, fmt.Errorf("the address of GitHub's GraphQL API %w", err)
	}
	return e, nil
}

// Host returns the host at which people browse this GitHub.
func (e Endpoints) Host() string {
	if host, ok := strings.CutPrefix(e.REST.Host, "api."); ok && e.REST.Path == "/" {
		return host
	}
	return e.REST.Host
}

// Loopback reports whether this GitHub is a stand-in on this machine.
func (e Endpoints) Loopback() bool { return apicall.Loopback(e.REST) }

func (e Endpoints) isGraphQL(u *url.URL) bool {
	return sameOrigin(u, e.GraphQL) && u.Path == e.GraphQL.Path
}

func (e Endpoints) isREST(u *url.URL) bool {
	return sameOrigin(u, e.REST) && strings.HasPrefix(path.Clean(u.Path)+"/", e.REST.Path)
}

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)
}
