package gather

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/collect/github"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/ghenv"
)

// ListPRs is the list-prs command.
func ListPRs(env *cli.Env) *cobra.Command {
	var (
		query  github.PullRequestQuery
		states []string
		window cli.Window
		output cli.Output
	)
	cmd := &cobra.Command{
		Use:   "list-prs",
		Short: "List a repository's pull requests",
		Long: `List the pull requests that meet every condition given, oldest first.

With no condition it lists them all, in every state. There is no limit: if the
list cannot be read to its end, nothing is printed and the exit status is 1.
--since goes by the last update, and --until by when each was opened.` + environmentHelp,
		Example: `  list-prs --repo acme/widgets --state open
  list-prs --repo acme/widgets --state merged --base main --since 30d
  list-prs --repo acme/widgets --head fix-login --json
  list-prs --repo acme/widgets --author 'renovate[bot]' --label security`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if query.Repo, err = env.Repo(query.Repo); err != nil {
				return err
			}
			if query.Since, query.Until, err = window.Times(env.Now()); err != nil {
				return err
			}
			query.States = parseStates(states)
			client, err := ghenv.Client(cmd.Context(), env)
			if err != nil {
				return err
			}
			return cli.Collector[[]collect.PullRequest]{
				Name: "pull_requests",
				Read: func() ([]collect.PullRequest, error) { return client.PullRequests(cmd.Context(), query) },
				Text: func(prs []collect.PullRequest, w *collect.Writer) {
					w.Field("Repository", query.Repo)
					w.List("Pull requests", len(prs))
					for _, pr := range prs {
						pr.WriteSummary(w)
					}
				},
			}.Print(env, output)
		},
	}
	cli.AddRepoFlag(cmd, &query.Repo)
	flags := cmd.Flags()
	flags.StringArrayVar(&states, "state", nil, "only in these `states`: open, merged, closed (without merging) or all")
	flags.StringVar(&query.Head, "head", "", "only from a `branch` of this name, in any fork")
	flags.StringVar(&query.Base, "base", "", "only into this `branch`")
	flags.StringVar(&query.Author, "author", "", "only by this `login`; NAME[bot] matches no person")
	flags.StringArrayVar(&query.Labels, "label", nil, "only with this `label`; repeat it to require several")
	window.AddFlags(cmd, "all")
	output.AddFlags(cmd)
	return cmd
}

// parseStates returns nil for every state.
func parseStates(values []string) (states []collect.State) {
	for _, value := range values {
		for _, word := range cli.Words(value) {
			states = append(states, collect.State(word))
		}
	}
	if slices.Contains(states, "all") {
		return nil
	}
	return states
}
