package linearapi

import "github.com/pastwork/pastwork/internal/apicall"

// The kinds of [Error], for use with errors.Is.
var (
	ErrUnauthorized error = &apicall.Kind{Text: "Linear refused the key", Advice: "use a personal API key that has not been revoked"}
	ErrForbidden    error = &apicall.Kind{Text: "Linear denied access", Advice: "check the key's permissions and teams"}
	ErrNotFound     error = &apicall.Kind{Text: "Linear found nothing"}
	ErrRateLimited  error = &apicall.Kind{Text: "Linear's rate limit is used up", Tries: 4}
	ErrTooComplex   error = &apicall.Kind{Text: "Linear found the query too complex"}
	// ErrConflict is a creation with an ID that is taken.
	ErrConflict error = &apicall.Kind{Text: "Linear already has that ID"}
	// ErrRejected is any other clear refusal.
	ErrRejected error = &apicall.Kind{Text: "Linear rejected the request"}
	// ErrUnavailable is a reply that is missing, cut, empty or a server's
	// failure. A write that ends so may still have been carried out.
	ErrUnavailable error = &apicall.Kind{Text: "Linear gave no usable answer", Tries: 4}
)

// An Error is a request that did not end in a whole, successful reply.
type Error = apicall.Error
