// Command list-lenses lists the instructions that a repository gives its AI reviewers.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/listlenses"
)

func main() { cli.Main(listlenses.Command) }
