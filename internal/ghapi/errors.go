package ghapi

import (
	"errors"
	"fmt"
	"time"
)

// The kinds of [Error], for use with errors.Is.
var (
	ErrUnauthorized = errors.New("GitHub refused the token")
	ErrForbidden    = errors.New("GitHub denied access")
	ErrNotFound     = errors.New("GitHub found nothing")
	ErrRateLimited  = errors.New("GitHub's rate limit is used up")
	// ErrRejected is any other clear refusal, such as a failed validation.
	ErrRejected = errors.New("GitHub rejected the request")
	// ErrUnavailable is a reply that is missing, cut, empty or a server's
	// failure. A write that ends so may still have been carried out.
	ErrUnavailable = errors.New("GitHub gave no usable answer")
	// ErrTooHeavy is a GraphQL query that GitHub gave up on. A smaller one may succeed.
	ErrTooHeavy = errors.New("GitHub could not finish the query")
)

var errBadAddress = errors.New("must look like https://HOST/PATH, with no user name or query")

// An Error is a request that did not end in a whole, successful reply.
type Error struct {
	Kind    error     // one of this package's Err values
	Status  int       // the HTTP status; 0 if there was no reply
	Message string    // GitHub's words, or what was wrong with the reply
	Path    []string  // the GraphQL field that failed, without list indexes
	RetryAt time.Time // when a rate limit ends

	timedOut bool
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%v (%s)", e.Kind, e.Message)
	switch {
	case !e.RetryAt.IsZero():
		return text + " until " + e.RetryAt.UTC().Format(time.RFC3339)
	case errors.Is(e.Kind, ErrUnauthorized):
		return text + "; use one that is valid for this host and has not expired"
	}
	return text
}

func (e *Error) Unwrap() error { return e.Kind }

// Cause returns the [*Error] in err without the method and URL that
// net/http puts before it, or err itself if it holds none.
func Cause(err error) error {
	if cause, ok := errors.AsType[*Error](err); ok {
		return cause
	}
	return err
}
