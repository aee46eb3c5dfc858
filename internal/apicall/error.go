package apicall

import (
	"errors"
	"fmt"
	"time"
)

// A Kind is one way in which a service fails. Each service declares its own, as sentinel errors.
type Kind struct {
	Text   string
	Advice string // what to do about it
	Tries  int    // how often a read that fails so is worth sending, if more than once
}

func (k *Kind) Error() string { return k.Text }

// An Error is a request that did not end in a whole, successful reply.
type Error struct {
	Kind    error     // one of the service's Err values
	Status  int       // the HTTP status; 0 if there was no reply
	Message string    // the service's words, or what was wrong with the reply
	Path    []string  // the GraphQL field that failed, without list indexes
	RetryAt time.Time // when a rate limit ends

	timedOut bool
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%v (%s)", e.Kind, e.Message)
	if !e.RetryAt.IsZero() {
		return text + " until " + e.RetryAt.UTC().Format(time.RFC3339)
	}
	if kind, ok := errors.AsType[*Kind](e.Kind); ok && kind.Advice != "" {
		return text + "; " + kind.Advice
	}
	return text
}

func (e *Error) Unwrap() error { return e.Kind }

// Passing reports whether another try may succeed.
func (e *Error) Passing() bool { return e.tries() > 1 }

func (e *Error) tries() int {
	if e.timedOut {
		return 2 // each is slow
	}
	if kind, ok := errors.AsType[*Kind](e.Kind); ok {
		return kind.Tries
	}
	return 1
}
