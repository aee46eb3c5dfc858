package linear

import (
	"cmp"
	"time"

	"github.com/pastwork/pastwork/collect"
)

const commentFields = "createdAt url body editedAt parentId quotedText resolvedAt" +
	" user " + userFields + " externalUser " + outsiderFields + " botActor " + botFields

type commentNode struct {
	dated
	URL, Body, ParentID, QuotedText string
	EditedAt, ResolvedAt            time.Time
	User, ExternalUser              *userNode
	BotActor                        *botNode
}

// threads groups Linear's flat list, given oldest first.
func threads(comments []commentNode) []collect.LinearThread {
	all := []collect.LinearThread{}
	index := map[string]int{} // of each comment's thread, by the comment's ID
	for _, n := range comments {
		opener := cmp.Or(n.ParentID, n.ID)
		if _, begun := index[opener]; !begun {
			index[opener] = len(all)
			all = append(all, collect.LinearThread{Headless: true})
		}
		index[n.ID] = index[opener]
		thread := &all[index[opener]]
		comment := collect.LinearComment{
			ID: n.ID, URL: n.URL, Author: author(n.User, n.ExternalUser, n.BotActor), Body: n.Body,
			CreatedAt: n.CreatedAt.UTC(), EditedAt: n.EditedAt.UTC(),
		}
		if n.ParentID != "" {
			thread.Comments = append(thread.Comments, comment)
			continue
		}
		// An imported reply can be dated before what it answers.
		*thread = collect.LinearThread{
			Quoted: n.QuotedText, ResolvedAt: n.ResolvedAt.UTC(),
			Comments: append([]collect.LinearComment{comment}, thread.Comments...),
		}
	}
	return all
}
