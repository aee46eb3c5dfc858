package tickets

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
	"github.com/pastwork/pastwork/ticket"
)

// Command is "pastwork ticket".
func Command(env *cli.Env) *cobra.Command {
	return app.Group("ticket", "Show and approve the tickets that triage has written", list(env), view(env), approve(env))
}

func list(env *cli.Env) *cobra.Command {
	var repo string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List our pending and open tickets as of the last sync, and what each waits for",
		Example: "  pastwork ticket list --repo acme/widgets",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			project, err := app.Project(ctx, env, repo)
			if err != nil {
				return err
			}
			all, err := app.FromStore(ctx, env, func(store finding.Store) ([]entry, error) { return entries(ctx, store, project) })
			if err != nil {
				return err
			}
			return app.Print(cmd, map[string][]entry{"tickets": all}, func(p *app.Page) {
				if len(all) == 0 {
					p.Line("No pending or open tickets.")
				}
				for _, e := range all {
					writeTicket(p, e.Findings, string(e.State), e.Title, e.URL, e.Why)
				}
			})
		},
	}
	cli.AddRepoFlag(cmd, &repo)
	return cmd
}

func view(env *cli.Env) *cobra.Command {
	return &cobra.Command{
		Use:     "view FINDING",
		Short:   "Show the text of a finding's ticket, exactly as it is or will be filed",
		Example: "  pastwork ticket view kq7m2xd",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			e, err := app.FromStore(ctx, env, func(store finding.Store) (entry, error) { return entryOf(ctx, store, finding.ParseID(args[0])) })
			if err != nil {
				return err
			}
			return app.Print(cmd, map[string]entry{"ticket": e}, e.write)
		},
	}
}

func entryOf(ctx context.Context, store finding.Store, id finding.ID) (entry, error) {
	f, err := store.Finding(ctx, id)
	if err != nil {
		return entry{}, err
	}
	all, err := entries(ctx, store, f.Project)
	if i := slices.IndexFunc(all, func(e entry) bool { return e.Key == f.Filing }); i >= 0 {
		return all[i], nil
	}
	if err == nil {
		err = fmt.Errorf("finding %s has no pending or open ticket of ours; see pastwork finding view %[1]s", id)
	}
	return entry{}, err
}

func (e entry) write(p *app.Page) {
	writeTicket(p, e.Findings, string(e.State), e.Title, e.URL, e.Why)
	p.Line("")
	p.Table(slices.DeleteFunc([][]string{
		{"Audience:", string(e.Audience)},
		{"Trigger:", collect.If(e.Audience == ticket.Factory, e.Trigger.String())},
		{"Labels:", strings.Join(e.Labels, ", ")},
		{"Assignees:", strings.Join(e.Assignees, ", ")},
		{"Approved:", collect.If(e.Approved.By != "", collect.Time(e.Approved.At)+" by "+e.Approved.By)},
	}, func(row []string) bool { return row[1] == "" }))
	p.Line("")
	p.Block("| ", e.Body)
}

func approve(env *cli.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "approve FINDING",
		Short: "Let a finding's pending ticket be filed, and file it",
		Long: `Let a finding's pending ticket be filed, and file it.

The approval is of the text that "pastwork ticket view" shows. It is recorded
under your name, and stands even if filing fails: "pastwork sync" goes on.

` + EnvironmentHelp,
		Example: "  pastwork ticket approve kq7m2xd",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return app.WithStore(ctx, env, app.Write, func(store finding.Store) error {
				f, err := store.Finding(ctx, finding.ParseID(args[0]))
				if err != nil {
					return err
				}
				offline := ticket.Desk{Project: f.Project, Store: store, Now: env.Now}
				if _, err := offline.Approve(ctx, f.ID, app.Stamp(env).By); err != nil {
					return err
				}
				var reports []ticket.Report
				desk, err := resume(ctx, env, store, f.Project, place{})
				if err == nil {
					reports, err = file(ctx, desk)
				}
				if err != nil {
					err = errors.Join(err, errors.New(`the approval is recorded; "pastwork sync" goes on`))
				}
				return printReports(cmd, reports, err, "Approved. The next triage run files it.")
			})
		},
	}
}
