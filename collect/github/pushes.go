package github

import (
	"context"
	"time"

	"github.com/pastwork/pastwork/collect"
)

type forcePushNode struct {
	Event struct {
		identified
		Actor                     actorNode
		CreatedAt                 time.Time
		BeforeCommit, AfterCommit commitID
	} `graphql:"... on HeadRefForcePushedEvent"`
}

func (n forcePushNode) key() string { return n.Event.ID }

func (n forcePushNode) record() collect.ForcePush {
	e := n.Event
	return collect.ForcePush{By: e.Actor.record(), At: e.CreatedAt.UTC(), Before: e.BeforeCommit.Oid, After: e.AfterCommit.Oid}
}

func (r *reading) forcePushes(ctx context.Context) error {
	nodes, err := timelineOf[forcePushNode](r, "HEAD_REF_FORCE_PUSHED_EVENT").all(ctx, r.node.ForcePushes)
	r.pr.ForcePushes = records(nodes, forcePushNode.record)
	return err
}
