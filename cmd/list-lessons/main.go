// Command list-lessons prints what a project has learned.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/lessons"
)

func main() { cli.Main(lessons.List) }
