package mine

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
)

// standing holds the roles that people have earned, by login in lower case.
// GitHub's association is not enough: it hides private membership.
type standing map[string]finding.Role

func learnStanding(prs []collect.PullRequest) standing {
	s := standing{}
	for i := range prs {
		pr := &prs[i]
		if pr.State != collect.Merged {
			continue
		}
		if author := strings.ToLower(pr.Author.Login); pr.Author.Kind == collect.Person && s[author] == "" {
			s[author] = finding.Contributor
		}
		if pr.MergedBy.Kind == collect.Person {
			s[strings.ToLower(pr.MergedBy.Login)] = finding.Maintainer
		}
	}
	return s
}

func (s standing) role(speaker collect.Actor, pr *collect.PullRequest) finding.Role {
	earned := s[strings.ToLower(speaker.Login)]
	switch {
	case speaker.Kind == collect.Bot:
		return finding.ReviewBot
	case speaker.Kind != collect.Person:
		return finding.Outsider
	case slices.Contains([]string{"owner", "member", "collaborator"}, speaker.Association):
		earned = finding.Maintainer
	case earned == "" && speaker.Association == "contributor":
		earned = finding.Contributor
	case earned == "":
		return finding.Outsider // whatever the login: anyone can call themselves a bot
	}
	switch {
	case namedLikeBot(speaker.Login):
		return finding.ReviewBot
	case speaker.Is(pr.Author):
		return finding.Author
	}
	return earned
}

// namedLikeBot knows the accounts that programs post under, and spares people called Talbot.
func namedLikeBot(login string) bool {
	parts := strings.FieldsFunc(strings.ToLower(login), func(r rune) bool { return strings.ContainsRune("-_[]", r) })
	return strings.HasSuffix(login, "Bot") || slices.ContainsFunc(parts, func(part string) bool {
		return part == "bot" || part == "robot" || part == "ci" || part == "automation"
	})
}
