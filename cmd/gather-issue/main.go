// Command gather-issue prints one issue in full.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/gather"
)

func main() { cli.Main(gather.Issue) }
