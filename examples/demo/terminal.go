package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pastwork/pastwork/collect/githubtest"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/pastwork"
	"github.com/pastwork/pastwork/internal/sample"
)

// A clock runs as usual, and can skip ahead.
type clock struct{ ahead atomic.Int64 }

func (c *clock) now() time.Time       { return time.Now().Add(time.Duration(c.ahead.Load())) }
func (c *clock) skip(d time.Duration) { c.ahead.Add(int64(d)) }

// A terminal runs commands until one fails.
type terminal struct {
	env cli.Env
	err error
}

func newTerminal(out io.Writer, home string, github *githubtest.Server, now func() time.Time) *terminal {
	vars := map[string]string{
		"HOME": home, "LocalAppData": home, "GH_TOKEN": "demo", "GH_REPO": sample.Repo,
		"GITHUB_API_URL": github.URL, "GITHUB_GRAPHQL_URL": github.GraphQLURL,
	}
	getenv := func(name string) string { return vars[name] }
	return &terminal{env: cli.Env{Stdout: out, Stderr: out, Getenv: getenv, Now: now, Transport: http.DefaultTransport}}
}

func (t *terminal) show(caption string, args ...string) {
	if t.err == nil {
		fmt.Fprintf(t.env.Stdout, "\n# %s\n$ pastwork %s\n", caption, strings.Join(args, " "))
		t.run(t.env, args...)
	}
}

func (t *terminal) run(env cli.Env, args ...string) {
	if t.err == nil && cli.Run(context.Background(), &env, pastwork.Command, args...) != 0 {
		t.err = fmt.Errorf("pastwork %s failed", strings.Join(args, " "))
	}
}

func (t *terminal) findingAbout(word string) string {
	var out bytes.Buffer
	quiet := t.env
	quiet.Stdout = &out
	t.run(quiet, "finding", "list", "--json")
	var list struct{ Findings []finding.Finding }
	if t.err == nil {
		t.err = json.Unmarshal(out.Bytes(), &list)
	}
	for _, f := range list.Findings {
		if strings.Contains(f.Title, word) {
			return string(f.ID)
		}
	}
	return "missing"
}
