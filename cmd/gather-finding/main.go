// Command gather-finding prints one finding in full.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/findings"
)

func main() { cli.Main(findings.Gather) }
