// Package runs holds the commands that run loops and show their runs.
package runs

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/loop"
)

// A Definition is a loop as the command line offers it.
type Definition struct {
	Name, Short, Long string
	// Examples are the arguments that follow the loop's name.
	Examples []string
	// Windowed says that the loop reads history, and so takes --since and --until.
	Windowed bool
	// Configure adds the loop's own flags to cmd. Its result is called once they are parsed.
	Configure func(cmd *cobra.Command) Build
}

// A Build makes a loop, with the adapters that env calls for.
type Build func(ctx context.Context, env *cli.Env) (loop.Loop, error)
