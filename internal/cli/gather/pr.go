package gather

import (
	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/ghenv"
)

// PR is the gather-pr command.
func PR(env *cli.Env) *cobra.Command {
	var (
		repoFlag string
		sections cli.Sections
		output   cli.Output
	)
	kind := numbered{noun: "pull request", urlPart: "pull"}
	cmd := &cobra.Command{
		Use:   "gather-pr NUMBER|URL",
		Short: "Print one pull request in full",
		Long: `Print one pull request in full, as it stands now.

Every list is read to its end. If any part cannot be read whole, nothing is
printed and the exit status is 1. Text that does not end in "End of record"
was cut on its way to you; use --out and read the file.` + environmentHelp,
		Example: `  gather-pr --repo acme/widgets 42
  gather-pr https://github.com/acme/widgets/pull/42
  gather-pr acme/widgets#42 --only reviews,threads,comments
  gather-pr acme/widgets#42 --without checks --json --out pr.json`,
		Args: kind.oneArgument,
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, number, err := kind.locate(env, repoFlag, args[0])
			if err != nil {
				return err
			}
			client, err := ghenv.Client(cmd.Context(), env)
			if err != nil {
				return err
			}
			return withRemedy(cli.Collector[collect.PullRequest]{
				Name: "pull_request",
				Read: func() (collect.PullRequest, error) {
					return client.PullRequest(cmd.Context(), repo, number, sections.Picked()...)
				},
				Text: collect.PullRequest.WriteText,
			}.Print(env, output))
		},
	}
	cli.AddRepoFlag(cmd, &repoFlag)
	sections.AddFlags(cmd, collect.PullRequestSections())
	output.AddFlags(cmd)
	return cmd
}
