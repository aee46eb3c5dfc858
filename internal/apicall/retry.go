package apicall

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// retry sends a call until it succeeds, its tries are used, or the next wait would pass MaxWait.
func (s *Sender) retry(call Call) (*http.Response, error) {
	var waited time.Duration
	for try := 1; ; try++ {
		resp, err := s.send(call)
		failure, ok := errors.AsType[*Error](err)
		if !ok || call.Write || try >= failure.tries() {
			return resp, err
		}
		wait := time.Second << (try - 1)
		if !failure.RetryAt.IsZero() {
			wait = max(wait, failure.RetryAt.Sub(s.options.Now()))
		}
		if waited += wait; waited > s.options.MaxWait {
			return nil, err
		}
		s.Notify(fmt.Sprintf("%v; trying again in %v", failure, wait.Round(time.Second)))
		if err := s.options.Sleep(call.Request.Context(), wait); err != nil {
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
