// Command gather-commit prints one commit with its diff.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/gather"
)

func main() { cli.Main(gather.Commit) }
