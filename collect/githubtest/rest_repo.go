package githubtest

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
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

func (r *Repo) visibility() string {
	if r.private {
		return "private"
	}
	return "public"
}

func getRepo(c call) {
	r := c.repo
	owner, name, _ := strings.Cut(r.name, "/")
	respond(c.w, http.StatusOK, object{
		"id": r.id, "node_id": nodeID("R", r.id), "name": name, "full_name": r.name, "html_url": r.url(),
		"owner": object{"login": owner, "type": "Organization"}, "default_branch": r.branch,
		"private": r.private, "visibility": r.visibility(), "has_issues": !r.issuesOff, "archived": r.archived,
		"permissions": object{"pull": true, "triage": c.mayPush(), "push": c.mayPush(), "admin": r.permission(c.viewer()) == "admin"},
	})
}

func getPermission(c call) {
	who := account(collect.Actor{Login: c.PathValue("login")}, "")
	permission := c.repo.permission(who)
	respond(c.w, http.StatusOK, object{"permission": permission, "role_name": permission, "user": actorJSON(who)})
}

// compare has no cap on commits when it is paged, unlike a pull request.
func compare(c call) {
	base, head, _ := strings.Cut(c.PathValue("range"), "...")
	commits, behind, files, found := c.repo.between(base, head)
	if !found {
		c.notFound()
		return
	}
	comparison := object{
		"ahead_by": len(commits), "behind_by": behind, "total_commits": len(commits),
		"status": [2][2]string{{"identical", "behind"}, {"ahead", "diverged"}}[min(len(commits), 1)][min(behind, 1)],
		"files":  transform(files[:min(len(files), maxComparedFiles)], fileJSON),
	}
	if query := c.URL.Query(); query.Has("page") || query.Has("per_page") {
		comparison["commits"] = restPage(c, commits, commitJSON)
	} else {
		comparison["commits"] = transform(commits[max(0, len(commits)-maxCommits):], commitJSON)
	}
	respond(c.w, http.StatusOK, comparison)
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
	if r.head == "" || !slices.Contains([]string{"", r.branch, "refs/heads/" + r.branch, r.head}, c.PathValue("ref")) {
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
	for _, path := range r.exported() {
		headerErr := archive.WriteHeader(&tar.Header{Name: root + path, Mode: 0o664, Size: int64(len(r.files[path]))})
		_, bodyErr := io.WriteString(archive, r.files[path])
		err = cmp.Or(err, headerErr, bodyErr)
	}
	return errors.Join(err, archive.Close(), zipped.Close())
}
