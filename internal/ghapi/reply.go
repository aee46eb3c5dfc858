package ghapi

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

// An envelope is what a reply's body says about its own success.
type envelope struct {
	Data    json.RawMessage
	Message string
	Errors  []problem
}

type problem struct {
	Type, Message, Code, Field string
	Path                       []json.RawMessage // field names and list indexes
}

// judge returns what is wrong with a reply, or nil.
func (c call) judge(resp *http.Response, body []byte, now time.Time) *Error {
	failure := judgeReply(c, resp, body)
	if failure != nil && errors.Is(failure, ErrRateLimited) {
		failure.RetryAt = now.Add(limitLasts(resp.Header, now))
	}
	return failure
}

func judgeReply(call call, resp *http.Response, body []byte) *Error {
	switch status := resp.StatusCode; {
	case status >= http.StatusBadRequest:
		return judgeStatus(call, resp, body)
	case status >= http.StatusMultipleChoices:
		if call.write && status < http.StatusTemporaryRedirect {
			// net/http would follow it with a GET, which then seems to have succeeded.
			return &Error{Kind: ErrRejected, Message: "it has moved, so nothing was written"}
		}
		return nil
	case call.graphQL:
		return judgeGraphQL(body)
	case status == http.StatusOK && strings.Contains(cmp.Or(resp.Header.Get("Content-Type"), "json"), "json"):
		if !json.Valid(body) || !call.write && apicall.Hollow(body) {
			return &Error{Kind: ErrUnavailable, Message: "the reply was empty or cut short"}
		}
	}
	return nil
}

func judgeStatus(call call, resp *http.Response, body []byte) *Error {
	var e envelope
	_ = json.Unmarshal(body, &e) // a proxy's HTML leaves only the status to go by
	message := cmp.Or(e.Message, resp.Status)
	for _, p := range e.Errors {
		message += ": " + cmp.Or(p.Message, p.Field+" "+p.Code)
	}
	kind := ErrRejected
	switch status := resp.StatusCode; {
	case status == http.StatusTooManyRequests,
		status == http.StatusForbidden && (mentions(message, "rate limit", "abuse") || resp.Header.Get("Retry-After") != ""),
		status == http.StatusForbidden && e.Message == "" && exhausted(resp.Header):
		kind = ErrRateLimited
	case status == http.StatusUnauthorized:
		kind = ErrUnauthorized
	case status == http.StatusForbidden:
		kind = ErrForbidden
	case status == http.StatusNotFound, status == http.StatusGone:
		kind = ErrNotFound
	case call.graphQL && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout):
		kind = ErrTooHeavy // how GitHub ends a query after ten seconds
	case status >= http.StatusInternalServerError:
		kind = ErrUnavailable
	}
	return &Error{Kind: kind, Message: message}
}

func judgeGraphQL(body []byte) *Error {
	var e envelope
	if err := json.Unmarshal(body, &e); err != nil {
		return &Error{Kind: ErrUnavailable, Message: "the reply was cut short or not JSON"}
	}
	if mentions(e.Message, "rate limit") {
		return &Error{Kind: ErrRateLimited, Message: e.Message}
	}
	if len(e.Errors) > 0 {
		// A passing cause may bring other errors with it, so it is the one to report.
		passing := slices.IndexFunc(e.Errors, func(p problem) bool { return p.asError().Passing() })
		return e.Errors[max(passing, 0)].asError()
	}
	if apicall.Hollow(e.Data) {
		return &Error{Kind: ErrUnavailable, Message: cmp.Or(e.Message, "the reply was empty")}
	}
	return nil
}

func (p problem) asError() *Error {
	e := &Error{Kind: ErrRejected, Message: p.Message, Path: apicall.FieldNames(p.Path)}
	switch {
	case p.Type == "NOT_FOUND":
		e.Kind = ErrNotFound
	case p.Type == "FORBIDDEN", p.Type == "INSUFFICIENT_SCOPES", mentions(p.Message, "not accessible by"):
		e.Kind = ErrForbidden
	case p.Type == "RATE_LIMITED", p.Type == "RATE_LIMIT", mentions(p.Message, "rate limit"):
		e.Kind = ErrRateLimited
	case p.Type == "RESOURCE_LIMITS_EXCEEDED", p.Type == "MAX_NODE_LIMIT_EXCEEDED", mentions(p.Message, "something went wrong", "timeout"):
		e.Kind = ErrTooHeavy
	case p.Type == "SERVICE_UNAVAILABLE", p.Type == "INTERNAL":
		e.Kind = ErrUnavailable
	}
	return e
}

func mentions(message string, phrases ...string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}

func exhausted(h http.Header) bool { return h.Get("X-Ratelimit-Remaining") == "0" }

// limitLasts follows GitHub's order: Retry-After, the reset time if nothing remains, else a minute.
func limitLasts(h http.Header, now time.Time) time.Duration {
	if wait, ok := apicall.RetryAfter(h); ok {
		return wait
	}
	if reset, err := strconv.ParseInt(h.Get("X-Ratelimit-Reset"), 10, 64); err == nil && exhausted(h) {
		return max(time.Unix(reset, 0).Sub(now), time.Second)
	}
	return time.Minute
}
