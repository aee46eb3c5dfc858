// Command list-inbox prints all that waits for a person.
package main

import (
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/steering"
)

func main() { cli.Main(steering.ListInbox) }
