// Command gather-run prints one run of a coding agent.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/transcripts"
)

func main() { cli.Main(transcripts.GatherRun) }
