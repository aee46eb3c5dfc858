// Package ghapi is the one way in which pastwork talks to GitHub.
//
// githubv4 takes an empty reply for an empty page and drops the types of
// errors; go-github does much the same and lets the token follow redirects.
// So both run on a [Transport], which hands them only whole, successful
// replies and turns everything else into an [*Error].
package ghapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/go-github/v62/github"
	"github.com/shurcooL/githubv4"
	"golang.org/x/sync/semaphore"
)

// MaxInFlight is how many requests one Transport has under way at most.
const MaxInFlight = 8

const (
	maxReply     = 256 << 20
	replyTimeout = 25 * time.Second // GitHub itself gives up after ten
)

// A TokenSource is asked before every request, so a token may expire and be replaced.
type TokenSource func(context.Context) (string, error)

// StaticToken returns a source that always gives token.
func StaticToken(token string) TokenSource {
	return func(context.Context) (string, error) { return token, nil }
}

// Options configure a [Transport]. Only Token is required.
type Options struct {
	Token              TokenSource
	APIURL, GraphQLURL string            // as for [ParseEndpoints]
	Transport          http.RoundTripper // default http.DefaultTransport
	MaxWait            time.Duration     // between all the tries of one read; default a minute
	Notify             func(string)      // told of each wait, from any goroutine
	Now                func() time.Time
	Sleep              func(context.Context, time.Duration) error
}

// A Transport adds the token to requests for GitHub's APIs and to no others,
// tries reads again when that can help, and sends a write only once.
type Transport struct {
	Endpoints
	options  Options
	slots    *semaphore.Weighted
	requests atomic.Int64
}

// New returns a Transport.
func New(o Options) (*Transport, error) {
	endpoints, err := ParseEndpoints(o.APIURL, o.GraphQLURL)
	if err != nil {
		return nil, err
	}
	if o.Token == nil {
		return nil, errors.New("GitHub needs a token; set Options.Token")
	}
	if o.Transport == nil {
		o.Transport = http.DefaultTransport
	}
	if o.Notify == nil {
		o.Notify = func(string) {}
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Sleep == nil {
		o.Sleep = sleep
	}
	o.MaxWait = cmp.Or(o.MaxWait, time.Minute)
	return &Transport{Endpoints: endpoints, options: o, slots: semaphore.NewWeighted(MaxInFlight)}, nil
}

// RESTClient returns a go-github client that runs on t.
func (t *Transport) RESTClient() *github.Client {
	client := github.NewClient(&http.Client{Transport: t})
	client.BaseURL = t.REST
	return client
}

// GraphQLClient returns a githubv4 client that runs on t.
func (t *Transport) GraphQLClient() *githubv4.Client {
	return githubv4.NewEnterpriseClient(t.GraphQL.String(), &http.Client{Transport: t})
}

// Requests returns how many requests have been sent to the APIs, every try counted.
func (t *Transport) Requests() int { return int(t.requests.Load()) }

// Notify passes a message to [Options.Notify].
func (t *Transport) Notify(message string) { t.options.Notify(message) }

// A call is a request that can be sent more than once.
type call struct {
	*http.Request
	body           []byte
	graphQL, write bool
}

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	c := call{Request: req, graphQL: t.isGraphQL(req.URL), write: req.Method != http.MethodGet && req.Method != http.MethodHead}
	if !c.graphQL && !t.isREST(req.URL) {
		return t.options.Transport.RoundTrip(req) // such as a log's signed address
	}
	if req.Body != nil {
		defer req.Body.Close()
		var err error
		if c.body, err = io.ReadAll(req.Body); err != nil {
			return nil, err
		}
	}
	if c.graphQL {
		c.write = !isQuery(c.body)
	}
	// A read keeps its slot while it waits, so a rate limit soon holds back all the others.
	if err := t.slots.Acquire(req.Context(), 1); err != nil {
		return nil, err
	}
	defer t.slots.Release(1)
	return t.retry(c)
}

func isQuery(body []byte) bool {
	var request struct{ Query string }
	return json.Unmarshal(body, &request) == nil && (strings.HasPrefix(request.Query, "query") || strings.HasPrefix(request.Query, "{"))
}

// send makes one try and reads its reply to the end.
func (t *Transport) send(c call) (*http.Response, error) {
	token, err := t.options.Token(c.Context())
	if err != nil {
		return nil, err
	}
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, &Error{Kind: ErrUnauthorized, Message: "not sent: it is empty, or holds a space or another character that no token has"}
	}
	ctx, cancel := context.WithTimeout(c.Context(), replyTimeout)
	defer cancel()
	req := c.Clone(ctx)
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("User-Agent", "pastwork")
	req.Header.Del("Idempotency-Key") // with it, net/http resends a POST by itself
	if req.Body = nil; len(c.body) > 0 {
		req.Body = io.NopCloser(bytes.NewReader(c.body))
	}
	t.requests.Add(1)
	resp, body, err := t.exchange(req)
	switch {
	case err != nil && c.Context().Err() != nil:
		return nil, c.Context().Err()
	case err != nil:
		return nil, &Error{Kind: ErrUnavailable, Message: err.Error(), timedOut: ctx.Err() != nil}
	case len(body) > maxReply:
		return nil, &Error{Kind: ErrRejected, Status: resp.StatusCode, Message: fmt.Sprintf("the reply is over %d MiB", maxReply>>20)}
	}
	if failure := judge(c, resp, body); failure != nil {
		return nil, failure.complete(resp, token, t.options.Now())
	}
	// Told when an exhausted limit resets, go-github fails later calls itself instead of letting them wait.
	resp.Header.Del("X-Ratelimit-Reset")
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

func (t *Transport) exchange(req *http.Request) (*http.Response, []byte, error) {
	resp, err := t.options.Transport.RoundTrip(req)
	if err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	return resp, body, err
}
