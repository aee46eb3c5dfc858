package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/internal/atomicfile"
)

// Output is the flags that say how and where a collector prints.
type Output struct {
	JSON bool
	File string
}

// AddFlags adds --json and --out to cmd.
func (o *Output) AddFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON object instead of text")
	cmd.Flags().Func("out", "write to this `file`, whole or not at all, instead of standard output", func(file string) error {
		if o.File = file; file == "" {
			return errors.New("name a file")
		}
		return nil
	})
}

// A Collector reads one record or list.
type Collector[Record any] struct {
	Name string // the record's key in JSON
	Read func() (Record, error)
	Text func(Record, *collect.Writer)
}

// Print reads the record and prints it. If the read fails it prints nothing.
func (c Collector[Record]) Print(env *Env, to Output) error {
	collectedAt := env.Now()
	record, err := c.Read()
	if err != nil {
		return err
	}
	data, err := c.format(collectedAt, record, to.JSON)
	if err != nil {
		return err
	}
	if to.File != "" && to.File != "-" {
		return atomicfile.Write(to.File, data)
	}
	_, err = env.Stdout.Write(data)
	return err
}

func (c Collector[Record]) format(collectedAt time.Time, record Record, asJSON bool) ([]byte, error) {
	if asJSON {
		return collect.JSON(collectedAt, c.Name, record)
	}
	return collect.Text(collectedAt, func(w *collect.Writer) { c.Text(record, w) }), nil
}
