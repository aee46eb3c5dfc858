package reviewfeedback

import (
	"io/fs"
	"sync"
)

// A lazyFS fetches its files when the first is opened. If that fails it is empty, and err says why.
type lazyFS struct {
	fetch func() (fs.FS, error)

	once  sync.Once
	files fs.FS
	err   error
}

func (l *lazyFS) Open(name string) (fs.File, error) {
	l.once.Do(func() { l.files, l.err = l.fetch() })
	if l.err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return l.files.Open(name)
}
