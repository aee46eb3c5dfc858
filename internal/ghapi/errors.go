package ghapi

import (
	"errors"

	"github.com/pastwork/pastwork/internal/apicall"
)

// The kinds of [Error], for use with errors.Is.
var (
	ErrUnauthorized error = &apicall.Kind{Text: "GitHub refused the token", Advice: "use one that is valid for this host and has not expired"}
	ErrForbidden    error = &apicall.Kind{Text: "GitHub denied access"}
	ErrNotFound     error = &apicall.Kind{Text: "GitHub found nothing"}
	ErrRateLimited  error = &apicall.Kind{Text: "GitHub's rate limit is used up", Tries: 4}
	// ErrRejected is any other clear refusal, such as a failed validation.
	ErrRejected error = &apicall.Kind{Text: "GitHub rejected the request"}
	// ErrUnavailable is a reply that is missing, cut, empty or a server's
	// failure. A write that ends so may still have been carried out.
	ErrUnavailable error = &apicall.Kind{Text: "GitHub gave no usable answer", Tries: 4}
	// ErrTooHeavy is a GraphQL query that GitHub gave up on. A smaller one may succeed.
	ErrTooHeavy error = &apicall.Kind{Text: "GitHub could not finish the query", Tries: 2}
)

// An Error is a request that did not end in a whole, successful reply.
type Error = apicall.Error

// Cause returns the [*Error] in err without the method and URL that
// net/http puts before it, or err itself if it holds none.
func Cause(err error) error {
	if cause, ok := errors.AsType[*Error](err); ok {
		return cause
	}
	return err
}
