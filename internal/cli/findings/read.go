// Package findings holds the commands that read and change findings.
package findings

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/effect"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
)

// List is the list-findings command.
func List(env *cli.Env) *cobra.Command {
	var (
		filter = filter{env: env, locate: app.NamedProject}
		output cli.Output
	)
	cmd := &cobra.Command{
		Use:   "list-findings",
		Short: "Print a project's findings, newest first",
		Long:  "Print a project's findings, newest first, in every state unless --state is given.\nThey are read from $PASTWORK_STORE, or else from your own store.",
		Example: `  list-findings --repo acme/widgets
  list-findings --repo acme/widgets --state open,in-progress --json
  list-findings --all-projects --tag security`,
		Args: app.Args,
		RunE: func(cmd *cobra.Command, _ []string) error { return filter.collector(cmd).Print(env, output) },
	}
	filter.addFlags(cmd)
	output.AddFlags(cmd)
	return cmd
}

// Gather is the gather-finding command.
func Gather(env *cli.Env) *cobra.Command {
	var output cli.Output
	cmd := viewCommand(env, "gather-finding ID", func(*cobra.Command) cli.Output { return output })
	cmd.Example = "  gather-finding kq7m2xd\n  gather-finding kq7m2xd --json"
	output.AddFlags(cmd)
	return cmd
}

func view(env *cli.Env) *cobra.Command {
	cmd := viewCommand(env, "view ID", func(cmd *cobra.Command) cli.Output { return cli.Output{JSON: app.WantsJSON(cmd)} })
	cmd.Example = "  pastwork finding view kq7m2xd"
	return cmd
}

func viewCommand(env *cli.Env, use string, output func(*cobra.Command) cli.Output) *cobra.Command {
	return OnFinding(env, &cobra.Command{Use: use, Short: "Print one finding in full, with its evidence and history"},
		app.Read, func(cmd *cobra.Command, store finding.Store, f finding.Finding, _ []string) error {
			return cli.Collector[record]{
				Name: "finding",
				Read: func() (record, error) { return readRecord(cmd.Context(), store, f) },
				Text: writeFinding,
			}.Print(env, output(cmd))
		})
}

// A record is a finding with what follows from the rest of the store.
type record struct {
	finding.Finding
	Effect effect.Effect `json:"effect,omitzero"`
}

func readRecord(ctx context.Context, store finding.Store, f finding.Finding) (record, error) {
	r := record{Finding: f}
	fixes, err := effect.MeasureAll(ctx, store, []finding.Finding{f})
	if len(fixes) > 0 {
		r.Effect = fixes[0].Effect
	}
	return r, err
}

func list(env *cli.Env) *cobra.Command {
	filter := filter{env: env, locate: app.Project}
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List findings, newest first",
		Example: "  pastwork finding list --repo acme/widgets --state open\n  pastwork finding list --all-projects",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, _ []string) error {
			collector := filter.collector(cmd)
			if app.WantsJSON(cmd) {
				return collector.Print(env, cli.Output{JSON: true})
			}
			all, err := collector.Read()
			if err != nil {
				return err
			}
			return app.Print(cmd, all, func(p *app.Page) { writeTable(p, all, filter.projects.All) })
		},
	}
	filter.addFlags(cmd)
	return cmd
}

func writeTable(p *app.Page, all []finding.Finding, withProject bool) {
	if len(all) == 0 {
		p.Line("No findings.")
		return
	}
	rows := [][]string{{"PROJECT", "ID", "STATUS", "SEEN", "TITLE"}}
	for _, f := range all {
		rows = append(rows, []string{string(f.Project), string(f.ID), string(f.Status), fmt.Sprint(len(f.Observations)), f.Title})
	}
	for i := range rows {
		if !withProject {
			rows[i] = rows[i][1:]
		}
	}
	p.Table(rows)
}

// A filter is the flags that pick findings.
type filter struct {
	env    *cli.Env
	locate app.Locator

	projects app.Projects
	tag      string
	states   []string
	limit    uint
}

func (f *filter) addFlags(cmd *cobra.Command) {
	f.projects.AddFlags(cmd)
	cmd.Flags().StringSliceVar(&f.states, "state", nil, "only these `states`: open, in-progress, resolved, ignored")
	cmd.Flags().StringVar(&f.tag, "tag", "", "only findings with this `tag`")
	cmd.Flags().UintVar(&f.limit, "limit", 0, "only the newest `N`")
}

func (f *filter) query(cmd *cobra.Command) (q finding.Query, err error) {
	q.Tag, q.Limit = strings.TrimSpace(f.tag), int(f.limit)
	for _, state := range f.states {
		if strings.EqualFold(state, "all") {
			q.Statuses = nil
			break
		}
		status, err := finding.ParseStatus(state)
		if err != nil {
			return q, err
		}
		q.Statuses = append(q.Statuses, status)
	}
	q.Project, err = f.projects.Pick(cmd.Context(), f.env, f.locate)
	return q, err
}

func (f *filter) collector(cmd *cobra.Command) cli.Collector[[]finding.Finding] {
	return cli.Collector[[]finding.Finding]{
		Name: "findings",
		Text: writeList,
		Read: func() ([]finding.Finding, error) {
			q, err := f.query(cmd)
			if err != nil {
				return nil, err
			}
			all, err := app.FromStore(cmd.Context(), f.env, func(store finding.Store) ([]finding.Finding, error) { return store.Findings(cmd.Context(), q) })
			return append([]finding.Finding{}, all...), err
		},
	}
}
