package linearapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pastwork/pastwork/internal/apicall"
)

type envelope struct {
	Data   json.RawMessage
	Errors []problem
}

type problem struct {
	Message    string
	Path       []json.RawMessage
	Extensions struct{ Type, Code, UserPresentableMessage string }
}

// judge goes by the body first, since Linear sends the same error with 200 or 400.
func judge(resp *http.Response, body []byte, now time.Time) *Error {
	var e envelope
	unreadable := json.Unmarshal(body, &e) != nil
	var failure *Error
	switch {
	case len(e.Errors) > 0:
		// A passing cause may bring other errors with it, so it is the one to report.
		passing := slices.IndexFunc(e.Errors, func(p problem) bool { return p.asError(resp.StatusCode).Passing() })
		failure = e.Errors[max(passing, 0)].asError(resp.StatusCode)
	case resp.StatusCode != http.StatusOK:
		failure = &Error{Kind: kindOfStatus(resp.StatusCode), Message: resp.Status}
	case unreadable || apicall.Hollow(e.Data):
		failure = &Error{Kind: ErrUnavailable, Message: "the reply was empty, cut short or not JSON"}
	default:
		return nil
	}
	if errors.Is(failure, ErrRateLimited) {
		failure.RetryAt = now.Add(limitLasts(resp.Header, now))
	}
	return failure
}

func (p problem) asError(status int) *Error {
	message := p.Message
	if detail := p.Extensions.UserPresentableMessage; !strings.Contains(message, detail) {
		message += ": " + detail
	}
	return &Error{Kind: cmp.Or(p.kind(), kindOfStatus(status)), Message: message, Path: apicall.FieldNames(p.Path)}
}

// kind returns nil if p does not say. Three kinds have no type or code of their own.
func (p problem) kind() error {
	is := func(typ, code string) bool { return p.Extensions.Type == typ || p.Extensions.Code == code }
	begins := func(prefix string) bool { return strings.HasPrefix(strings.ToLower(p.Message), prefix) }
	switch {
	case begins("entity not found"):
		return ErrNotFound
	case begins("query too complex"):
		return ErrTooComplex
	case begins("conflict on insert"):
		return ErrConflict
	case is("ratelimited", "RATELIMITED"):
		return ErrRateLimited
	case is("authentication error", "AUTHENTICATION_ERROR"):
		return ErrUnauthorized
	case is("forbidden", "FORBIDDEN"):
		return ErrForbidden
	case is("internal error", "INTERNAL_SERVER_ERROR"), p.Extensions.Type == "lock timeout", p.Extensions.Type == "network error":
		return ErrUnavailable
	}
	return nil
}

// kindOfStatus counts a redirect as a refusal: following it would take the key along.
func kindOfStatus(status int) error {
	switch {
	case status == http.StatusTooManyRequests:
		return ErrRateLimited
	case status == http.StatusUnauthorized:
		return ErrUnauthorized
	case status == http.StatusForbidden:
		return ErrForbidden
	case status >= http.StatusInternalServerError:
		return ErrUnavailable
	}
	return ErrRejected
}

// refill is how long to wait for a limit that gives no time. Linear's buckets
// refill steadily, and this long brings back more than the dearest query costs.
const refill = 20 * time.Second

// limitLasts takes Retry-After, else the latest reset among the budgets that are spent.
func limitLasts(h http.Header, now time.Time) time.Duration {
	if wait, ok := apicall.RetryAfter(h); ok {
		return wait
	}
	var wait time.Duration
	for _, budget := range []string{"Requests", "Complexity", "Endpoint-Requests"} {
		reset, err := strconv.ParseInt(h.Get("X-Ratelimit-"+budget+"-Reset"), 10, 64)
		if err == nil && h.Get("X-Ratelimit-"+budget+"-Remaining") == "0" {
			wait = max(wait, time.UnixMilli(reset).Sub(now), time.Second)
		}
	}
	return cmp.Or(wait, refill)
}
