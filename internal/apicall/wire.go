package apicall

import (
	"bytes"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

var errBadAddress = errors.New("must look like https://HOST/PATH, with no user name or query")

// ParseAddress reads the address of an API. It never repeats a bad one, which may hold a password.
func ParseAddress(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return nil, errBadAddress
	}
	return u, nil
}

// Loopback reports whether u is an address on this machine.
func Loopback(u *url.URL) bool {
	return u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}

// Hollow reports whether a JSON value says nothing, and so would decode as an empty last page.
func Hollow(value []byte) bool {
	switch string(bytes.TrimSpace(value)) {
	case "", "null", "{}", `{"data":null}`:
		return true
	}
	return false
}

// FieldNames returns the path of a GraphQL error without its list indexes.
func FieldNames(path []json.RawMessage) (names []string) {
	for _, step := range path {
		if name, err := strconv.Unquote(string(step)); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// RetryAfter returns the wait that the header of that name asks for, a second at least.
func RetryAfter(h http.Header) (wait time.Duration, ok bool) {
	seconds, err := strconv.ParseInt(h.Get("Retry-After"), 10, 32)
	return max(time.Duration(seconds)*time.Second, time.Second), err == nil
}
