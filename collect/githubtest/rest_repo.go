package githubtest

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// downloads stands for GitHub's download host, which wants no token.
const downloads = "/_downloads/"

const maxComparedFiles = 300

func (r *Repo) permission(who collect.Actor) string {
	return cmp.Or(r.permissions[permissionKey(who)], "read")
}

func (c call) mayPush() bool {
	permission := c.repo.permission(c.viewer())
	return permission == "write" || permission == "admin"
}

func getRepo(c call) {
	r := c.repo
	owner, name, _ := strings.Cut(r.name, "/")
	visibility := "public"
	if r.private {
		visibility = "private"
	}
	respond(c.w, http.StatusOK, object{
		"id": r.id, "node_id": nodeID("R", r.id), "name": name, "full_name": r.name, "html_url": r.url(),
		"owner": object{"login": owner, "type": "Organization"}, "default_branch": r.branch,
		"private": r.private, "visibility": visibility, "has_issues": true, "archived": false,
		"permissions": object{"pull": true, "triage": c.mayPush(), "push": c.mayPush(), "admin": r.permission(c.viewer()) == "admin"},
	})
}

func getPermission(c call) {
	who := account(collect.Actor{Login: c.PathValue("login")}, "")
	permission := c.repo.permission(who)
	respond(c.w, http.StatusOK, object{"permission": permission, "role_name": permission, "user": actorJSON(who)})
}

// compare knows the ranges that pull requests span. Unlike theirs, its list of commits has no cap.
func compare(c call) {
	base, head, _ := strings.Cut(c.PathValue("range"), "...")
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(c.repo.pulls))) {
		p := c.repo.pulls[number]
		if (base == p.Base.OID || base == p.Base.Name) && (head == p.Head.OID || head == p.Head.Name) {
			comparison := object{
				"status": "ahead", "ahead_by": len(p.Commits), "behind_by": 0, "total_commits": len(p.Commits),
				"files": transform(p.Files[:min(len(p.Files), maxComparedFiles)], fileJSON),
			}
			if query := c.URL.Query(); query.Has("page") || query.Has("per_page") {
				comparison["commits"] = restPage(c, p.Commits, commitJSON)
			} else {
				comparison["commits"] = transform(p.Commits[max(0, len(p.Commits)-maxCommits):], commitJSON)
			}
			respond(c.w, http.StatusOK, comparison)
			return
		}
	}
	c.notFound()
}

func commitJSON(c collect.Commit) object {
	return object{"sha": c.OID, "author": actorJSON(c.Author), "commit": object{
		"message":   c.Message,
		"author":    object{"name": c.AuthorName, "date": timestamp(c.AuthoredAt)},
		"committer": object{"name": c.AuthorName, "date": timestamp(c.CommittedAt)},
	}}
}

func fileJSON(f collect.File) object {
	if f.Change == "deleted" {
		f.Change = "removed"
	}
	return object{"filename": f.Path, "status": f.Change, "additions": f.Additions, "deletions": f.Deletions}
}

func redirectToTarball(c call) {
	r := c.repo
	if !slices.Contains([]string{"", r.branch, "refs/heads/" + r.branch, r.head}, c.PathValue("ref")) {
		c.notFound()
		return
	}
	c.redirect(http.StatusFound, downloads+r.name+"/"+r.head, nil)
}

func sendTarball(c call) {
	if c.PathValue("oid") != c.repo.head {
		c.notFound()
		return
	}
	c.w.Header().Set("Content-Type", "application/x-gzip")
	if err := c.repo.writeTarball(c.w); err != nil {
		panic("githubtest: cannot archive the files given to SetFiles: " + err.Error())
	}
}

// writeTarball lays the files out as git archive does: a header that names the commit, then one folder.
func (r *Repo) writeTarball(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	root := strings.ReplaceAll(r.name, "/", "-") + "-" + r.head[:7] + "/"
	err := errors.Join(
		archive.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, Name: "pax_global_header", PAXRecords: map[string]string{"comment": r.head}}),
		archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: root, Mode: 0o775}),
	)
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		headerErr := archive.WriteHeader(&tar.Header{Name: root + path, Mode: 0o664, Size: int64(len(r.files[path]))})
		_, bodyErr := io.WriteString(archive, r.files[path])
		err = cmp.Or(err, headerErr, bodyErr)
	}
	return errors.Join(err, archive.Close(), zipped.Close())
}
