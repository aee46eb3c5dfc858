package schedules

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
	"github.com/pastwork/pastwork/internal/cli/runs"
	"github.com/pastwork/pastwork/loop/schedule"
)

const cadenceHelp = `A cadence is one of these:

  daily    at 09:00 UTC
  weekly   at 09:00 UTC on Monday, but triage on Tuesday
  manual   only when triggered
  five cron fields, in UTC unless a zone comes first: TZ=Europe/Berlin 30 7 * * MON-FRI`

func add(env *cli.Env, loops []runs.Definition) *cobra.Command {
	group := app.Group("add", "Schedule a loop")
	group.Long = group.Short + ".\n\n" + cadenceHelp
	for _, def := range loops {
		group.AddCommand(addLoop(env, def))
	}
	return group
}

func addLoop(env *cli.Env, def runs.Definition) *cobra.Command {
	var (
		repo    string
		replace bool
		plan    = schedule.Plan{Loop: def.Name}
	)
	cmd := &cobra.Command{
		Use: def.Name, Short: def.Short, Long: def.Short + ", on a schedule.\n\n" + cadenceHelp, Args: app.Args,
		Example: fmt.Sprintf("  pastwork schedule add %s %s --cadence weekly", def.Name, def.Examples[0]),
	}
	cli.AddRepoFlag(cmd, &repo)
	cmd.Flags().StringVar((*string)(&plan.Cadence), "cadence", string(schedule.Daily), "`when` it runs: daily, weekly, manual or five cron fields")
	cmd.Flags().StringVar(&plan.Instructions, "instructions", "", `free `+"`text`"+` for the model that "pastwork tick --judge" names`)
	cmd.Flags().BoolVar(&replace, "replace", false, "replace the loop's cadence, instructions and settings, if it has a schedule")
	settings := def.AddSettingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		project, err := app.Project(ctx, env, repo)
		if err != nil {
			return err
		}
		plan.Settings = settings()
		if err := def.Check(ctx, env, project, plan); err != nil {
			return err
		}
		return edit(ctx, env, app.Write, project, func(editor schedule.Editor) error {
			would, err := editor.Preview(ctx, "", []schedule.Plan{plan})
			if err != nil {
				return err
			}
			if would[0].Action == schedule.Updated && !replace {
				return fmt.Errorf(`%s has a schedule for %s, which "pastwork schedule list" shows; to replace all of it, give --replace`, project, plan.Loop)
			}
			change, err := editor.Add(ctx, plan)
			if err != nil {
				return err
			}
			return printChanges(cmd, env, []schedule.Change{change}, func(p *app.Page) {
				if change.Source != "" {
					p.Line("It came from %s, and applying that again undoes this.", change.Source)
				}
			})
		})
	}
	return cmd
}
