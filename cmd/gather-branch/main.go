// Command gather-branch prints a branch's own commits, their authors and its pull requests.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/gather"
)

func main() { cli.Main(gather.Branch) }
