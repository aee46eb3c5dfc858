package ghapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// silence is how long a download may deliver nothing.
const silence = 25 * time.Second

// Download streams what is at a signed address to read, once. It sends no token,
// even to GitHub's own host, and no error shows the address, which is a secret too.
func (t *Transport) Download(ctx context.Context, address *url.URL, read func(body io.Reader, contentType string) error) error {
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(silence, cancel)
	defer watchdog.Stop()
	failed := func(err error) error {
		if withAddress, ok := errors.AsType[*url.Error](err); ok {
			err = withAddress.Err
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case watched.Err() != nil:
			err = fmt.Errorf("nothing came for %v", silence)
		}
		return &Error{Kind: ErrUnavailable, Message: "the download failed: " + err.Error()}
	}

	req, err := http.NewRequestWithContext(watched, http.MethodGet, address.String(), nil)
	if err != nil {
		return failed(err)
	}
	resp, err := (&http.Client{Transport: tokenless{t}}).Do(req)
	if err != nil {
		return failed(err)
	}
	defer resp.Body.Close()
	switch status := resp.StatusCode; status {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		return &Error{Kind: ErrNotFound, Status: status, Message: "there is nothing to download"}
	default:
		return failed(fmt.Errorf("%d %s", status, http.StatusText(status)))
	}
	body := resp.Body
	return read(readerFunc(func(p []byte) (int, error) {
		n, err := body.Read(p)
		if watchdog.Reset(silence); err != nil && !errors.Is(err, io.EOF) {
			err = failed(err)
		}
		return n, err
	}), resp.Header.Get("Content-Type"))
}

type tokenless struct{ *Transport }

func (t tokenless) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.sender.SendElsewhere(req)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
