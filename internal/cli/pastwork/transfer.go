package pastwork

import (
	"cmp"
	"io"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/jsonl"
	"github.com/pastwork/pastwork/internal/atomicfile"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/app"
)

func export(env *cli.Env) *cobra.Command {
	return &cobra.Command{
		Use:     "export [FILE]",
		Short:   "Write everything in the store as JSON Lines",
		Example: "  pastwork export backup.jsonl\n  pastwork export | gzip > backup.jsonl.gz",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, args []string) error {
			// Read first and write after, so that a stalled pipe cannot keep the store's writers waiting.
			spool, err := os.CreateTemp("", "pastwork-export-")
			if err != nil {
				return err
			}
			defer os.Remove(spool.Name())
			defer spool.Close()
			counts, err := app.FromStore(cmd.Context(), env, func(store finding.Store) (jsonl.Counts, error) { return jsonl.Export(cmd.Context(), store, spool) })
			if err != nil {
				return err
			}
			exported := io.NewSectionReader(spool, 0, math.MaxInt64)
			if len(args) == 0 || args[0] == "-" {
				signal.Ignore(syscall.SIGPIPE) // which would leave the spool behind
				_, err := io.Copy(env.Stdout, exported)
				return err
			}
			if err := atomicfile.Copy(args[0], exported); err != nil {
				return err
			}
			return app.Print(cmd, counts, func(p *app.Page) { p.Line("Exported %s.", counts) })
		},
	}
}

func importCommand(env *cli.Env) *cobra.Command {
	return &cobra.Command{
		Use:     "import [FILE]",
		Short:   "Add an export to the store, whole or not at all",
		Example: "  pastwork import backup.jsonl\n  pastwork export | PASTWORK_STORE=new.db pastwork import",
		Args:    app.Args,
		RunE: func(cmd *cobra.Command, args []string) error {
			return app.WithStore(cmd.Context(), env, app.Write, func(store finding.Store) error {
				result, err := app.FromFile(env, cmp.Or(args...), func(r io.Reader) (jsonl.Result, error) { return jsonl.Import(cmd.Context(), store, r) })
				if err != nil {
					return err
				}
				return app.Print(cmd, result, func(p *app.Page) { p.Line("Imported %s; %s were there already.", result.Added, result.Unchanged) })
			})
		},
	}
}
