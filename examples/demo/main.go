// Demo runs the real commands on a small made-up repository in a fake GitHub.
// It needs no token, and leaves nothing behind.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/pastwork/pastwork/collect/githubtest"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/cli"
	"github.com/pastwork/pastwork/internal/cli/pastwork"
	"github.com/pastwork/pastwork/internal/sample"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	home, err := os.MkdirTemp("", "pastwork-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	github := githubtest.Start(githubtest.Options{})
	defer github.Close()
	sample.Add(github)

	vars := map[string]string{"HOME": home, "LocalAppData": home, "GH_TOKEN": "demo", "GH_REPO": sample.Repo, "GITHUB_API_URL": github.URL, "GITHUB_GRAPHQL_URL": github.GraphQLURL}
	t := terminal{env: cli.Env{Stdout: out, Stderr: out, Getenv: func(name string) string { return vars[name] }, Now: time.Now, Transport: http.DefaultTransport}}

	t.show("Read five pull requests' reviews, and record what recurs.", "run", "review-feedback")
	t.show("A finding is a record that you can read whole.", "finding", "view", t.findingAbout("clock.Now"))
	t.show("A second run records nothing twice.", "run", "review-feedback")
	return t.err
}

// A terminal runs commands until one fails.
type terminal struct {
	env cli.Env
	err error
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
