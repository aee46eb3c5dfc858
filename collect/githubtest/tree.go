package githubtest

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// ExportIgnore sets the files and folders that archives leave out, as that attribute makes them.
func (r *Repo) ExportIgnore(paths ...string) {
	defer r.server.lock()()
	r.unexported = slices.Clone(paths)
}

// SetEmpty takes away every commit, and so the default branch, until [Repo.SetFiles].
func (r *Repo) SetEmpty() {
	defer r.server.lock()()
	r.files, r.head = nil, ""
}

// exported returns the paths that an archive holds.
func (r *Repo) exported() []string {
	return filter(slices.Sorted(maps.Keys(r.files)), func(file string) bool {
		return !slices.ContainsFunc(r.unexported, func(ignored string) bool { return strings.HasPrefix(file+"/", ignored+"/") })
	})
}

func blobID(contents string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(contents), contents)))
}

func getTree(c call) {
	if c.PathValue("oid") != c.repo.head {
		c.notFound()
		return
	}
	entries := map[string]object{}
	for file, contents := range c.repo.files {
		entries[file] = object{"path": file, "mode": "100644", "type": "blob", "sha": blobID(contents), "size": len(contents)}
		for dir := path.Dir(file); path.Dir(dir) != dir; dir = path.Dir(dir) {
			entries[dir] = object{"path": dir, "mode": "040000", "type": "tree", "sha": blobID(dir)}
		}
	}
	paths := filter(slices.Sorted(maps.Keys(entries)), func(p string) bool { return c.URL.Query().Has("recursive") || !strings.Contains(p, "/") })
	const maxListed = 100_000
	respond(c.w, http.StatusOK, object{
		"sha": c.repo.head, "truncated": len(paths) > maxListed,
		"tree": transform(paths[:min(len(paths), maxListed)], func(p string) object { return entries[p] }),
	})
}

func getBlob(c call) {
	for _, contents := range c.repo.files {
		if oid := blobID(contents); oid == c.PathValue("oid") {
			respond(c.w, http.StatusOK, object{"sha": oid, "size": len(contents), "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(contents)) + "\n"})
			return
		}
	}
	c.notFound()
}
