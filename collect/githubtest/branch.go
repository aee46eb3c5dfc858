package githubtest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// A branch is the default branch as it stands, and then commits of its own.
type branch struct {
	name    string
	commits []collect.Commit
}

// Push adds commits to a branch, fills in what they leave out, and returns all that the
// branch has of its own. A new branch starts at the default branch, and never falls behind it.
// Branches that are given commits with the same OID share them.
func (r *Repo) Push(name string, commits ...collect.Commit) []collect.Commit {
	defer r.server.lock()()
	if name == "" || name == r.branch {
		panic("githubtest: Push needs a branch other than the default, which SetFiles moves")
	}
	b, _ := r.findBranch(name)
	b.name, b.commits = name, slices.Concat(b.commits, commits)
	fill := filler{repo: r, latest: r.server.now()}
	for c := range each(b.commits) {
		fill.commit(c)
	}
	r.branches[name] = b
	return slices.Clone(b.commits)
}

func (r *Repo) findBranch(name string) (b branch, found bool) {
	if name = strings.TrimPrefix(name, "refs/heads/"); name == r.branch {
		return branch{name: name}, r.head != ""
	}
	b, found = r.branches[name]
	return b, found
}

// branchAt is findBranch for a name or the ID of a commit, which may no longer be the head.
func (r *Repo) branchAt(ref string) (branch, bool) {
	for _, b := range r.branches {
		if i := slices.IndexFunc(b.commits, func(c collect.Commit) bool { return c.OID == ref }); i >= 0 {
			return branch{commits: b.commits[:i+1]}, true
		}
	}
	if ref == r.head {
		ref = r.branch
	}
	return r.findBranch(ref)
}

func (r *Repo) headOf(b branch) object {
	return r.commitRef(cmp.Or(lastCommit(collect.PullRequest{Commits: b.commits}).OID, r.head))
}

// ahead returns the commits that b has and base lacks.
func (b branch) ahead(base branch) []collect.Commit {
	shared := map[string]bool{}
	for _, c := range base.commits {
		shared[c.OID] = true
	}
	return filter(b.commits, func(c collect.Commit) bool { return !shared[c.OID] })
}

func (r *Repo) refObject(name string) object {
	b, found := r.findBranch(name)
	if !found {
		return nil
	}
	return object{
		"__typename": "Ref", "name": b.name, "target": r.headOf(b),
		"compare": func(args arguments) any {
			ref := args.Text("headRef")
			head, found := r.branchAt(ref)
			if !found {
				return notFound("the head ref '%s'", ref)
			}
			return object{
				"__typename": "Comparison", "aheadBy": len(head.ahead(b)), "behindBy": len(b.ahead(head)),
				"baseTarget": r.headOf(b), "headTarget": r.headOf(head),
			}
		},
		"associatedPullRequests": func(args arguments) any {
			return r.pageRows(args, func(w row) bool { return w.pull && w.head == b.name && r.pulls[w.number].Head.Repo == "" })
		},
	}
}

// between returns what a range holds, if two branches or a pull request span it.
func (r *Repo) between(base, head string) (commits []collect.Commit, behind int, files []collect.File, found bool) {
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(r.pulls))) {
		if p := r.pulls[number]; (base == p.Base.OID || base == p.Base.Name) && (head == p.Head.OID || head == p.Head.Name) {
			return p.Commits, 0, p.Files, true
		}
	}
	from, fromFound := r.branchAt(base)
	to, toFound := r.branchAt(head)
	return to.ahead(from), len(from.ahead(to)), nil, fromFound && toFound
}
