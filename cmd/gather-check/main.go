// Command gather-check prints one check run with its annotations and log.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/gather"
)

func main() { cli.Main(gather.Check) }
