// Command list-findings prints a project's findings.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/findings"
)

func main() { cli.Main(findings.List) }
