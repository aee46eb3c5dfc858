package linear

import (
	"cmp"

	"github.com/pastwork/pastwork/collect"
)

const (
	userFields     = "{ displayName app guest }"
	outsiderFields = "{ displayName }"
	botFields      = "{ name type }"
)

type userNode struct {
	DisplayName string
	App, Guest  bool
}

// actor returns the zero Actor for nobody.
func (u *userNode) actor() collect.Actor {
	switch {
	case u == nil:
		return collect.Actor{}
	case u.App:
		return collect.Actor{Login: u.DisplayName, Kind: collect.Bot}
	case u.Guest:
		return collect.Actor{Login: u.DisplayName, Kind: collect.Person, Association: "guest"}
	}
	return collect.Actor{Login: u.DisplayName, Kind: collect.Person, Association: "member"}
}

type botNode struct{ Name, Type string }

// author prefers an outsider to the bot that relayed their words, so that those never pass for an integration's own.
func author(user, outsider *userNode, bot *botNode) collect.Actor {
	switch {
	case user != nil:
		return user.actor()
	case outsider != nil:
		return collect.Actor{Login: outsider.DisplayName, Kind: collect.Person, Association: "external"}
	case bot != nil:
		return collect.Actor{Login: cmp.Or(bot.Name, bot.Type), Kind: collect.Bot}
	}
	return collect.Actor{Login: "ghost", Kind: collect.Ghost}
}
