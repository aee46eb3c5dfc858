// Package pastwork is the command that wires the packages together.
package pastwork

import (
	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
	"github.com/pastwork/pastwork/internal/cli/findings"
	"github.com/pastwork/pastwork/internal/cli/ideas"
	"github.com/pastwork/pastwork/internal/cli/lenses"
	"github.com/pastwork/pastwork/internal/cli/lessons"
	"github.com/pastwork/pastwork/internal/cli/mcpserver"
	"github.com/pastwork/pastwork/internal/cli/rounds"
	"github.com/pastwork/pastwork/internal/cli/runs"
	"github.com/pastwork/pastwork/internal/cli/schedules"
	"github.com/pastwork/pastwork/internal/cli/scopes"
	"github.com/pastwork/pastwork/internal/cli/serve"
	"github.com/pastwork/pastwork/internal/cli/steering"
	"github.com/pastwork/pastwork/internal/cli/tickets"
)

// Command is the pastwork command.
func Command(env *cli.Env) *cobra.Command {
	loops := []runs.Definition{
		reviewFeedback(),
		agentRuns(),
		lenses.Loop(),
		triage(),
	}
	root := app.Group("pastwork", "Find the problems that keep coming back, and see them fixed",
		runs.Run(env, loops),
		runs.List(env),
		runs.Begin(env, loops),
		runs.Task(env),
		runs.Submit(env, loops),
		runs.Finish(env),
		runs.Stop(env),
		schedules.Command(env, loops),
		schedules.Tick(env, loops),
		serve.Command(env, loops),
		auditCommand(env),
		skillsCommand(env),
		steering.Inbox(env),
		steering.AddVerbs(env, findings.Command(env)),
		findings.Report(env),
		lessons.Command(env),
		ideas.Command(env),
		scopes.Command(env),
		scopes.Initiative(env),
		steering.AddApproval(env, tickets.Command(env)),
		tickets.Sync(env),
		lenses.Command(env),
		rounds.Command(env),
		mcpserver.Command(env),
		workerCommand(env, loops),
		export(env),
		importCommand(env),
	)
	root.Long = `pastwork reads a repository's review history and its coding agents' runs,
records each recurring problem once with its evidence, triages the findings
into tickets, and shows whether each fix worked.

The GitHub token comes from GH_TOKEN, GITHUB_TOKEN or "gh auth token".
Findings are kept in $PASTWORK_STORE, or else in your data folder.`
	root.Example = `  pastwork run review-feedback --repo acme/widgets
  pastwork finding list --repo acme/widgets
  pastwork finding view kq7m2xd`
	app.AddJSONFlag(root)
	return root
}
