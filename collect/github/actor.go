package github

import (
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// An actorNode is an account; it is zero if the account was deleted.
type actorNode struct {
	Type  string `graphql:"__typename"`
	Login string
}

func (n actorNode) record() collect.Actor {
	login, suffixed := strings.CutSuffix(n.Login, "[bot]")
	switch {
	case login == "" || login == "ghost":
		return collect.Actor{Login: "ghost", Kind: collect.Ghost}
	case suffixed || n.Type == "Bot":
		return collect.Actor{Login: login, Kind: collect.Bot}
	}
	return collect.Actor{Login: login, Kind: collect.Person}
}

// authored is the writer of a node.
type authored struct {
	Author            actorNode
	AuthorAssociation string
}

func (n authored) author() collect.Actor {
	a := n.Author.record()
	a.Association = strings.ToLower(n.AuthorAssociation)
	return a
}
