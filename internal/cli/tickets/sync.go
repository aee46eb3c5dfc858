package tickets

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
	"github.com/pastwork/pastwork/ticket"
)

// Sync is "pastwork sync".
func Sync(env *cli.Env) *cobra.Command {
	var repo string
	var where place
	cmd := &cobra.Command{
		Use:   "sync",
		Short: "Follow tickets to their merged fixes, and finish filing those that are pending",
		Long: `Follow tickets to their merged fixes, and finish filing those that are pending.

A ticket's pull request is linked, and its findings are resolved when that
merges. The findings of a ticket that was closed any other way go back to
triage. sync decides nothing itself, and uses the tracker and trigger that
triage was last given.

` + EnvironmentHelp,
		Example: "  pastwork sync --repo acme/widgets",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if err := where.validate(); err != nil {
				return err
			}
			project, err := app.Project(ctx, env, repo)
			if err != nil {
				return err
			}
			return app.WithStore(ctx, env, app.Write, func(store finding.Store) error {
				desk, err := resume(ctx, env, store, project, where)
				if err != nil {
					return err
				}
				followed, unread := desk.Sync(ctx)
				filed, unfiled := file(ctx, desk)
				return PrintReports(cmd, append(followed, filed...), errors.Join(unread, unfiled), "Nothing has changed.")
			})
		},
	}
	cli.AddRepoFlag(cmd, &repo)
	where.addFlags(cmd)
	return cmd
}

// PrintReports shows what was done even if some of the work failed, and then returns that failure.
func PrintReports(cmd *cobra.Command, reports []ticket.Report, failure error, ifNone string) error {
	if failure != nil && len(reports) == 0 {
		return failure
	}
	result := map[string][]ticket.Report{"tickets": append([]ticket.Report{}, reports...)}
	return errors.Join(failure, app.Print(cmd, result, func(p *app.Page) {
		if len(reports) == 0 {
			p.Line("%s", ifNone)
		}
		for _, r := range reports {
			writeTicket(p, r.Findings, string(r.Outcome), r.Title, r.URL, r.Why)
		}
	}))
}

func writeTicket(p *app.Page, findings []finding.ID, state, title, url, why string) {
	p.Line("%s  %s  %s", joinIDs(findings), state, title)
	if !strings.Contains(why, url) {
		p.Line("    %s", url)
	}
	if why != "" {
		p.Line("    %s", why)
	}
}

func joinIDs(ids []finding.ID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = string(id)
	}
	return strings.Join(names, ",")
}
