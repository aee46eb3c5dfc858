package runs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/loop/schedule"
)

// Storable returns the flags that a schedule may set.
func (d Definition) Storable() []string {
	if d.Windowed {
		return append([]string{"since"}, d.Settings...)
	}
	return d.Settings
}

func (d Definition) refuse(setting string) error {
	if slices.Contains(d.Local, setting) || strings.HasPrefix(setting, "judge") {
		return fmt.Errorf(`a schedule cannot set %s; whoever runs it decides that, with "pastwork tick --%[1]s"`, setting)
	}
	return fmt.Errorf("there is no setting %q; there are %s", setting, strings.Join(d.Storable(), ", "))
}

// AddSettingFlags adds the flags that a schedule may set to cmd. Its result returns those that were given.
func (d Definition) AddSettingFlags(cmd *cobra.Command) func() map[string][]string {
	all := newStart(d, "run").cmd.Flags()
	var storable []*pflag.Flag
	for _, name := range d.Storable() {
		storable = append(storable, all.Lookup(name))
		cmd.Flags().AddFlag(all.Lookup(name))
	}
	return func() map[string][]string { return settingsOf(storable) }
}

// Check builds the loop as a run would, to show now what is wrong with a plan.
// It needs no credentials and sends no request.
func (d Definition) Check(ctx context.Context, env *cli.Env, project finding.Project, plan schedule.Plan) error {
	start, err := new(Unattended).start(d, schedule.Schedule{Project: project, Plan: plan})
	if err != nil {
		return err
	}
	offline := *env
	offline.Getenv = func(name string) string { return map[string]string{"GH_TOKEN": "unused"}[name] }
	_, _, err = start.prepare(ctx, &offline)
	return err
}

// set gives a flag its values, as a command line would.
func (s *start) set(name string, values []string) (err error) {
	flag := s.cmd.Flags().Lookup(name)
	switch list, isList := flag.Value.(pflag.SliceValue); {
	case isList:
		flag.Changed, err = true, list.Replace(values)
	case len(values) != 1 && flag.Value.Type() != "func":
		err = fmt.Errorf("%s takes one value, not %d", name, len(values))
	default:
		for i := 0; i < len(values) && err == nil; i++ {
			err = s.cmd.Flags().Set(name, values[i])
		}
	}
	return err
}
