// Command list-issues lists a repository's issues.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/gather"
)

func main() { cli.Main(gather.ListIssues) }
