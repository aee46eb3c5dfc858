package runs

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
	"github.com/pastwork/pastwork/loop"
)

// Run is "pastwork run", with a command for each loop.
func Run(env *cli.Env, loops []Definition) *cobra.Command {
	group := app.Group("run", "Run a loop once")
	for _, def := range loops {
		start := newStart(def, "run")
		start.cmd.Flags().BoolVar(&start.request.DryRun, "dry-run", false, "show what would be written, and write nothing")
		start.cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			var report loop.Report
			err := start.with(cmd.Context(), env, func(runner *loop.Runner, l loop.Loop) (err error) {
				report, err = runner.Run(cmd.Context(), l, start.request)
				return err
			})
			if err != nil {
				return err
			}
			return app.Print(cmd, report, func(p *app.Page) { writeReport(p, report) })
		}
		group.AddCommand(start.cmd)
	}
	return group
}

// A start is a command that starts a run of one loop, and the values of its flags.
type start struct {
	cmd     *cobra.Command
	build   Build
	repo    string
	window  cli.Window
	request loop.Request
}

func newStart(def Definition, verb string) *start {
	s := &start{cmd: &cobra.Command{Use: def.Name, Short: def.Short, Long: def.Long, Args: app.Args}}
	var examples []string
	for _, args := range def.Examples {
		examples = append(examples, fmt.Sprintf("  pastwork %s %s %s", verb, def.Name, args))
	}
	s.cmd.Example = strings.Join(examples, "\n")
	cli.AddRepoFlag(s.cmd, &s.repo)
	if def.Windowed {
		s.window.AddFlags(s.cmd, "90d")
	}
	s.build = def.Configure(s.cmd)
	return s
}

// with completes the request and calls use, showing progress meanwhile.
// Whatever can be wrong with the command line comes out before the store is opened.
func (s *start) with(ctx context.Context, env *cli.Env, use func(*loop.Runner, loop.Loop) error) (err error) {
	if s.request.Project, err = app.Project(ctx, env, s.repo); err != nil {
		return err
	}
	if s.request.Since, s.request.Until, err = s.window.Times(env.Now()); err != nil {
		return err
	}
	status := app.NewStatusLine(env.Stderr)
	defer status.Show("")
	watched := *env
	watched.Stderr = status
	l, err := s.build(ctx, &watched)
	if err != nil {
		return err
	}
	return app.WithStore(ctx, env, app.Access(!s.request.DryRun), func(store finding.Store) error {
		return use(&loop.Runner{Store: store, Now: env.Now, Progress: status.Show}, l)
	})
}
