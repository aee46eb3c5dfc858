package ghapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// tries says how often a read that fails with e is worth sending.
func tries(e *Error) int {
	switch {
	case e.timedOut, errors.Is(e, ErrTooHeavy):
		return 2 // each is slow, and the caller may do better with a smaller query
	case errors.Is(e, ErrUnavailable), errors.Is(e, ErrRateLimited):
		return 4
	}
	return 1
}

// retry sends a call until it succeeds, its tries are used, or the next wait would pass MaxWait.
func (t *Transport) retry(call call) (*http.Response, error) {
	var waited time.Duration
	for try := 1; ; try++ {
		resp, err := t.send(call)
		failure, ok := errors.AsType[*Error](err)
		if !ok || call.write || try >= tries(failure) {
			return resp, err
		}
		wait := time.Second << (try - 1)
		if !failure.RetryAt.IsZero() {
			wait = max(wait, failure.RetryAt.Sub(t.options.Now()))
		}
		if waited += wait; waited > t.options.MaxWait {
			return nil, err
		}
		t.Notify(fmt.Sprintf("%v; trying again in %v", failure, wait.Round(time.Second)))
		if err := t.options.Sleep(call.Context(), wait); err != nil {
			return nil, err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
