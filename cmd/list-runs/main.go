// Command list-runs lists coding agents' runs.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/transcripts"
)

func main() { cli.Main(transcripts.ListRuns) }
