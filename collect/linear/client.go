// Package linear reads issues from Linear, whole or not at all.
//
// Every list is read to its last page, archived entries included. A reply
// that holds any error fails the read, whatever data came with it. A Client only reads.
package linear

import (
	"context"
	"net/http"
	"time"

	"github.com/pastwork/pastwork/internal/apicall"
	"github.com/pastwork/pastwork/internal/linearapi"
)

// Options configure a [Client]. Only Key is required, and nothing is taken from the environment.
type Options struct {
	// Key is a personal API key, or "Bearer " and an OAuth access token.
	Key string
	// URL is the GraphQL endpoint. The default is Linear's own.
	URL string
	// Transport carries the requests. The default is [http.DefaultTransport].
	Transport http.RoundTripper
	// MaxWait bounds the waits between all the tries of one request. The default is a minute.
	MaxWait time.Duration
	// Notify, if set, is told of each new try. It may be called from several goroutines at once.
	Notify func(message string)
	// Now and Sleep replace the real clock.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
}

// A Client reads from the workspace that its key belongs to. It is safe
// for concurrent use, and has at most eight requests under way.
type Client struct{ api *linearapi.Client }

// New returns a Client. It sends no request.
func New(o Options) (*Client, error) {
	api, err := linearapi.New(o.Key, o.URL, apicall.Options{Transport: o.Transport, MaxWait: o.MaxWait, Notify: o.Notify, Now: o.Now, Sleep: o.Sleep})
	if err != nil {
		return nil, err
	}
	return &Client{api: api}, nil
}

// Requests returns how many requests c has sent, every try counted.
func (c *Client) Requests() int { return c.api.Requests() }
