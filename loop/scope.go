package loop

import (
	"errors"

	"github.com/pastwork/pastwork/finding/scope"
)

// cutShort reports whether err means that a run may write no more, so that its work is in vain.
func cutShort(err error) bool { return errors.Is(err, ErrRunOver) || errors.Is(err, scope.ErrExcluded) }
