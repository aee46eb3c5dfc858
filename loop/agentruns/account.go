package agentruns

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pastwork/pastwork/collect/transcript"
)

// What this file writes is stored with the run, so it names no file.

func readingError(err error, report transcript.Report) error {
	if skips := report.Unread(); errors.Is(err, transcript.ErrNothingReadable) && len(skips) > 0 {
		return fmt.Errorf("%w: %s: %s; the audit log names each file", transcript.ErrNothingReadable, skips[0].What, skips[0].Reason)
	}
	return withoutPath(err)
}

func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
