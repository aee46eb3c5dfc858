package github

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pastwork/pastwork/internal/atomicfile"
)

// shelfLife is how long a cached pack or file is kept after it was last used.
const shelfLife = 30 * 24 * time.Hour

// A shelf is the part of the cache that holds one repository's pack and single files.
// They are named by their IDs, so they are never out of date. The zero shelf keeps nothing.
type shelf struct {
	cache  *cache
	prefix string // of each of its paths
}

func (c *cache) shelf(repo string) shelf {
	if c == nil {
		return shelf{}
	}
	return shelf{c, filepath.Join(c.dir, "files", digest(fmt.Append(nil, c.host, " ", strings.ToLower(repo)))+"-")}
}

func (s shelf) open(name string) (*os.File, error) {
	if s.cache == nil {
		return nil, fs.ErrNotExist
	}
	_ = os.Chtimes(s.prefix+name, time.Time{}, time.Now()) // at worst it is dropped too soon
	return os.Open(s.prefix + name)
}

func (s shelf) read(name string) ([]byte, error) {
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func (s shelf) store(name string, data []byte) {
	if s.cache != nil {
		s.cache.warn(atomicfile.Write(s.prefix+name, data))
	}
}

// create returns a file that fill has written, which is kept if the shelf can keep it.
func (s shelf) create(name string, fill func(*os.File) error) (*os.File, error) {
	file, keep, err := s.scratch()
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name()) // it stays readable while it is open
	if err := fill(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	if !keep {
		return file, nil
	}
	// Windows renames no open file.
	if err := errors.Join(file.Close(), os.Rename(file.Name(), s.prefix+name)); err != nil {
		return nil, err
	}
	return os.Open(s.prefix + name)
}

// scratch returns a new private file, on the shelf if that can be written.
func (s shelf) scratch() (file *os.File, shelved bool, err error) {
	const pattern = "pastwork-*.part"
	if s.cache != nil {
		dir := filepath.Dir(s.prefix)
		if err = os.MkdirAll(dir, 0o700); err == nil {
			file, err = os.CreateTemp(dir, pattern)
		}
		if s.cache.warn(err); err == nil {
			return file, true, nil
		}
	}
	file, err = os.CreateTemp("", pattern)
	return file, false, err
}

// dropOthers removes the repository's other packs, and whatever any shelf has not used for long.
// What cannot be removed now is tried again next time.
func (s shelf) dropOthers(pack string) {
	if s.cache == nil {
		return
	}
	dir := filepath.Dir(s.prefix)
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		replaced := strings.HasPrefix(path, s.prefix) && strings.HasSuffix(path, archiveSuffix) && path != s.prefix+pack
		if info, err := e.Info(); replaced || err == nil && time.Since(info.ModTime()) > shelfLife {
			_ = os.Remove(path)
		}
	}
}
