package githubtest

import (
	"cmp"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

const botSuffix = "[bot]"

// account completes an actor, who is named after a role if the caller named nobody.
func account(a collect.Actor, role string) collect.Actor {
	if login, ok := strings.CutSuffix(a.Login, botSuffix); ok {
		a.Login, a.Kind = login, collect.Bot
	}
	if a.Kind == collect.Ghost {
		role = "ghost"
	}
	a.Login, a.Kind = cmp.Or(a.Login, role), cmp.Or(a.Kind, collect.Person)
	return a
}

// writer completes the author of a text, for whom GitHub also gives an association.
func writer(a collect.Actor, role, association string) collect.Actor {
	if a.Kind == collect.Ghost {
		association = "none"
	}
	a.Association = cmp.Or(a.Association, association)
	return account(a, role)
}

func restLogin(a collect.Actor) string {
	if a.Kind == collect.Bot {
		return a.Login + botSuffix
	}
	return a.Login
}

func permissionKey(a collect.Actor) string { return strings.ToLower(restLogin(account(a, ""))) }

func actorType(a collect.Actor) string {
	if a.Kind == collect.Bot {
		return "Bot"
	}
	return "User"
}

func actorObject(a collect.Actor) object {
	if a.Kind == collect.Ghost || a.Login == "" {
		return nil
	}
	return object{"__typename": actorType(a), "id": "U_" + restLogin(a), "login": a.Login, "url": "https://github.com/" + a.Login}
}

func actorJSON(a collect.Actor) object {
	if a.Kind == collect.Ghost || a.Login == "" {
		return nil
	}
	return object{"type": actorType(a), "login": restLogin(a)}
}
