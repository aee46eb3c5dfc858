package github

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/internal/atomicfile"
)

// cacheVersion must change whenever the same reply would give a different record.
const cacheVersion = 1

// A cache keeps a file for each pull request and choice of sections. A file
// is used only while the live index still says exactly what it said when the
// file was written, which also proves that the token may see the repository.
// A nil cache keeps nothing.
type cache struct {
	dir, host string
	notify    func(string)
	warned    sync.Once
}

type cached struct {
	Stamp       string              `json:"stamp"`
	PullRequest collect.PullRequest `json:"pull_request"`
}

func (c *cache) load(l listed, picked sections) (collect.PullRequest, bool) {
	if c == nil || !l.cacheable(picked) {
		return collect.PullRequest{}, false
	}
	var entry cached
	data, err := os.ReadFile(c.path(l, picked))
	if err != nil || json.Unmarshal(data, &entry) != nil {
		return collect.PullRequest{}, false
	}
	return entry.PullRequest, entry.Stamp == l.stamp()
}

// store only warns when it fails: the read is as good without it.
func (c *cache) store(l listed, picked sections, pr collect.PullRequest) {
	if c == nil || !l.cacheable(picked) {
		return
	}
	c.warn(write(c.path(l, picked), cached{l.stamp(), pr}))
}

// warn reports the first failure to write.
func (c *cache) warn(err error) {
	if err != nil {
		c.warned.Do(func() { c.notify(fmt.Sprintf("cannot cache what was read, so the next read starts afresh: %v", err)) })
	}
}

func write(path string, entry cached) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func (c *cache) path(l listed, picked sections) string {
	return filepath.Join(c.dir, "pull-requests", digest(fmt.Append(nil, c.host, " ", l.ID, picked.names()))+".json")
}

// cacheable reports whether the index would show a change in the picked sections.
// It shows nothing of linked issues, and too little of checks that may still be running.
func (l listed) cacheable(picked sections) bool {
	switch {
	case picked.has(collect.Issues), picked.has(collect.Checks) && l.State == "OPEN":
		return false
	case picked.has(collect.Threads):
		return len(l.AllThreadStates) == l.Threads.TotalCount
	}
	return true
}

func (l listed) stamp() string {
	data, _ := json.Marshal(l) // holds only strings, numbers and times that JSON brought
	return digest(fmt.Append(data, cacheVersion))
}

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }
