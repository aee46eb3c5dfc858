// Command pastwork runs the loops and works with their findings.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/pastwork"
)

func main() { cli.Main(pastwork.Command) }
