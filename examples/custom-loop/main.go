// Custom-loop records a finding for each file or Go symbol that the docs name
// and that no longer exists. Run it at a checkout's root: custom-loop OWNER/NAME STORE
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/sqlite"
	"github.com/pastwork/pastwork/loop"
)

var (
	mention  = regexp.MustCompile("`(([\\w.-]+/)[\\w./-]*\\w\\.[a-z]+|([a-z]\\w*\\.)[A-Z]\\w*)`") // `dir/file.ext` or `pkg.Name`
	exported = regexp.MustCompile(`\b(\w+\.)?([A-Z]\w*)`)
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: custom-loop OWNER/NAME STORE")
	}
	store, err := sqlite.Open(context.Background(), os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	runner := loop.Runner{Store: store}
	report, err := runner.Run(context.Background(), staleDocs(os.DirFS(".")), loop.Request{Project: finding.Project(os.Args[1])})
	if err := errors.Join(err, store.Close()); err != nil {
		log.Fatal(err)
	}
	for _, d := range slices.Concat(report.Recorded, report.Unrecorded) {
		fmt.Printf("%s: %s\n", d.Action, d.Title)
	}
}

func staleDocs(files fs.FS) loop.Loop {
	return loop.Learning("stale-docs", "", func(context.Context, loop.Scope) (found loop.Survey, err error) {
		exists, pages, err := index(files)
		stale := map[string]finding.Draft{}
		for _, page := range slices.Sorted(maps.Keys(pages)) {
			for _, m := range mention.FindAllStringSubmatch(pages[page], -1) {
				quote, name, home := m[0], m[1], m[2]+m[3]
				gone := finding.Condition{Path: page, Lacks: quote}
				// A name in a folder or package that is not ours may be anyone's.
				if d := stale[name]; exists[home] && !exists[name] && !exists[path.Join(path.Dir(page), name)] && !slices.Contains(d.Fix.DoneWhen, gone) {
					d.Title, d.Signatures = "Stop naming "+quote+" in the docs", []string{"stale-docs:" + name}
					d.Problem = "The docs name " + quote + ", which does not exist, so people and agents look for it in vain."
					d.Fix.Summary, d.Fix.DoneWhen = "Name what replaced it, or remove the passage.", append(d.Fix.DoneWhen, gone)
					d.Observations = append(d.Observations, finding.Observation{URL: "file:" + page + "#" + name, Path: page, Quote: quote})
					stale[name] = d
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(stale)) {
			found.Candidates = append(found.Candidates, stale[name])
		}
		found.Examined = []loop.Count{{What: "page", N: len(pages)}}
		return found, err
	})
}

// index returns the Markdown pages, and which "dir/", "dir/file", "pkg." and "pkg.Name" exist.
func index(files fs.FS) (exists map[string]bool, pages map[string]string, err error) {
	exists, pages = map[string]bool{}, map[string]string{}
	return exists, pages, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "vendor", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		exists[name], exists[name+"/"] = true, true
		if err != nil || !entry.Type().IsRegular() || path.Ext(name) != ".md" && path.Ext(name) != ".go" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if path.Ext(name) == ".md" {
			pages[name] = string(text)
			return err
		}
		pkg := path.Base(path.Dir(name)) + "."
		for _, m := range exported.FindAllStringSubmatch(string(text), -1) {
			exists[pkg], exists[pkg+m[2]], exists[m[0]] = true, true, true
		}
		return err
	})
}
