package gather

import "github.com/pastwork/pastwork/internal/cli"

// LocatePullRequest lets other commands read a pull request's number or URL as gather-pr does.
func LocatePullRequest(env *cli.Env, repoFlag, arg string) (repo string, number int, err error) {
	return numbered{noun: "pull request", urlPart: "pull"}.locate(env, repoFlag, arg)
}
