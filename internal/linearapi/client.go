// Package linearapi is the one way in which pastwork talks to Linear.
//
// A reply counts only if it is whole and holds no error; everything else
// becomes an [*Error]. Queries are tried again when that can help. A
// mutation is sent once.
package linearapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/pastwork/pastwork/internal/apicall"
)

// URL is Linear's own endpoint.
const URL = "https://api.linear.app/graphql"

// A Client sends its key to one endpoint and follows no redirect.
type Client struct {
	endpoint string
	sender   *apicall.Sender
}

// New returns a Client for a personal API key or an OAuth access token. An empty endpoint means [URL].
func New(key, endpoint string, options apicall.Options) (*Client, error) {
	u, err := apicall.ParseAddress(cmp.Or(endpoint, URL))
	if err != nil {
		return nil, fmt.Errorf("the address of Linear's API %w", err)
	}
	if u.Scheme == "http" && !apicall.Loopback(u) {
		return nil, errors.New("the address of Linear's API must use https, or the key would cross the network unencrypted")
	}
	if key == "" {
		return nil, errors.New("reading Linear needs an API key")
	}
	// Linear wants "Bearer" before an OAuth token and refuses it before an API key.
	token, bearer := strings.CutPrefix(key, "Bearer ")
	scheme := ""
	if bearer && !strings.HasPrefix(token, "lin_api_") || strings.HasPrefix(token, "lin_oauth_") {
		scheme = "Bearer "
	}
	service := apicall.Service{
		Token:         func(context.Context) (string, error) { return token, nil },
		Authorization: func(token string) string { return scheme + token },
		Unauthorized:  ErrUnauthorized, Unavailable: ErrUnavailable, Rejected: ErrRejected,
	}
	return &Client{endpoint: u.String(), sender: apicall.NewSender(service, options)}, nil
}

// Requests returns how many requests c has sent, every try counted.
func (c *Client) Requests() int { return c.sender.Requests() }

// Variables are those of a document. Other people's text belongs here, never in the document.
type Variables map[string]any

// Do sends a document and decodes its data. A document that does not begin with "query" is taken to write.
func Do[Data any](ctx context.Context, c *Client, document string, variables Variables) (Data, error) {
	var reply struct{ Data Data }
	body, err := json.Marshal(struct {
		Query     string    `json:"query"`
		Variables Variables `json:"variables,omitempty"`
	}{document, variables})
	if err != nil {
		return reply.Data, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint, nil)
	if err != nil {
		return reply.Data, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.sender.Send(apicall.Call{Request: req, Body: body, Write: !strings.HasPrefix(document, "query"), Judge: judge})
	if err != nil {
		return reply.Data, err
	}
	defer resp.Body.Close()
	if json.NewDecoder(resp.Body).Decode(&reply) != nil { // its error could quote the reply
		return reply.Data, &Error{Kind: ErrUnavailable, Status: resp.StatusCode, Message: "the reply does not have the shape that was asked for"}
	}
	return reply.Data, nil
}
