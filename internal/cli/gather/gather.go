// Package gather holds the commands that read from GitHub and print what they find.
package gather

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/collect/github"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/ghenv"
)

const environmentHelp = `

The token comes from GH_TOKEN, GITHUB_TOKEN or "gh auth token". For a GitHub
other than github.com, set GH_HOST, or GITHUB_API_URL and GITHUB_GRAPHQL_URL.`

// A numbered is a kind of record that has a number in its repository.
type numbered struct {
	noun    string
	urlPart string // what comes before the number in its URL
}

var shortReference = regexp.MustCompile(`^(?:([^#]*)#)?(\d{1,9})$`)

// oneArgument is a cobra.PositionalArgs.
func (k numbered) oneArgument(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one %s, by its number or URL; see %s --help", k.noun, cmd.CommandPath())
	}
	return nil
}

// locate reads "7", "#7", "OWNER/NAME#7" or a URL. The first two need --repo or its default.
func (k numbered) locate(env *cli.Env, repoFlag, arg string) (repo string, number int, err error) {
	arg = strings.TrimSpace(arg)
	if u, err := url.Parse(arg); err == nil && u.Host != "" {
		if err := ghenv.CheckHost(env, u.Host); err != nil {
			return "", 0, err
		}
		if arg = u.Host + u.Path; strings.Count(u.Path, "/") >= 4 {
			if parts := strings.Split(u.Path, "/"); parts[3] == k.urlPart {
				arg = parts[1] + "/" + parts[2] + "#" + parts[4]
			}
		}
	}
	match := shortReference.FindStringSubmatch(arg)
	if match == nil {
		return "", 0, fmt.Errorf("%q names no %s; give its number or URL", arg, k.noun)
	}
	if named := match[1]; named != "" {
		if repoFlag != "" && !strings.EqualFold(repoFlag, named) {
			return "", 0, fmt.Errorf("the %s is in %s, but --repo says %s; leave --repo out", k.noun, named, repoFlag)
		}
		repoFlag = named
	}
	number, _ = strconv.Atoi(match[2])
	repo, err = env.Repo(repoFlag)
	return repo, number, err
}

// withRemedy adds the flag that gets round a section which cannot be read.
func withRemedy(err error) error {
	if failure, ok := errors.AsType[*github.SectionError](err); ok {
		return fmt.Errorf("%w; to read the rest, add --without %s, or pick sections with --only", err, failure.Section)
	}
	return err
}
