package github

import (
	"context"
	"fmt"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// listedFiles is where a pull request's list of files silently ends.
const listedFiles = 3000

type fileNode struct {
	Path, ChangeType     string
	Additions, Deletions int
}

// A file that becomes a link is listed twice, as deleted and as added.
func (n fileNode) key() string { return n.ChangeType + " " + n.Path }

func (n fileNode) record() collect.File {
	return collect.File{Path: n.Path, Change: strings.ToLower(n.ChangeType), Additions: n.Additions, Deletions: n.Deletions}
}

func (r *reading) files(ctx context.Context) error {
	changed := r.node.ChangedFiles
	switch {
	case r.node.Files == nil:
		return fmt.Errorf("%w (the diff is too large for it to list any file)", ErrIncomplete)
	case changed > listedFiles:
		return fmt.Errorf("%w (%d files changed, and it lists only %d)", ErrIncomplete, changed, listedFiles)
	}
	nodes, err := connectionOf[fileNode](r, "files").all(ctx, r.node.Files)
	if err == nil && len(nodes) < changed {
		return shiftedError(fmt.Sprintf("GitHub counts %d files but listed %d", changed, len(nodes)))
	}
	r.pr.Files = records(nodes, fileNode.record)
	return err
}
