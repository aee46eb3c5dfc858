package lens_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/pastwork/pastwork/lens"
	"github.com/pastwork/pastwork/lens/internal/patchtest"
)

const rule = "Look for “this”: it's #1."

// applier returns a function that applies an edit to the files, and reads the lenses again.
func applier(t *testing.T, before files) func(lens.Edit, error) *lens.Set {
	return func(edit lens.Edit, err error) *lens.Set {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		after := patchtest.Apply(t, before, edit)
		for name, text := range after {
			old := before[name]
			if strings.Contains(old, "\r\n") && strings.Count(text, "\n") != strings.Count(text, "\r\n") || strings.HasPrefix(old, "\uFEFF") != strings.HasPrefix(text, "\uFEFF") {
				t.Errorf("%s is now saved in another way: %q", name, text)
			}
		}
		return patchtest.Read(t, after)
	}
}

func TestEveryEditOfEveryFormatHoweverSaved(t *testing.T) {
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			before := savedAs(save)
			set, apply := patchtest.Read(t, before), applier(t, before)
			for i, l := range set.Lenses {
				if l.File == "" {
					continue
				}
				if got := apply(set.AddRule(l, rule)).Lenses[i].Text; !strings.HasPrefix(got, l.Text) || !strings.HasSuffix(got, rule) {
					t.Errorf("%s now says %q", l.Name, got)
				}
				if l.RoutedIn == "" {
					continue
				}
				if got := apply(set.AddGlob(l, "jobs/**")).Lenses[i]; !got.Covers("jobs/a") || !got.Covers("store/a") || got.Covers("api/a") {
					t.Errorf("%s now covers %v", l.Name, got.Globs)
				}
				moved := lens.Globs{"a/**", "b/**"}[:len(l.Globs)]
				if got := apply(set.SetGlobs(l, moved)).Lenses[i].Globs; !slices.Equal(got, moved) {
					t.Errorf("%s now covers %v", l.Name, got)
				}
				if diff := cmp.Diff(slices.Delete(describe(set.Lenses), i, i+1), describe(apply(set.Remove(l)).Lenses)); diff != "" {
					t.Errorf("after removing %s (-want +got):\n%s", l.Name, diff)
				}
			}
		})
	}
}

func TestStart(t *testing.T) {
	for _, before := range []files{{"a.go": ""}, savedAs(savings["all three"]), {"greptile.json": "{}", ".coderabbit.yml": "# Nothing yet.", "REVIEW.md": ""}} {
		set := patchtest.Read(t, before)
		for _, reviewer := range lens.Reviewers() {
			after := applier(t, before)(set.Start(reviewer, rule, ""))
			if !slices.ContainsFunc(after.Covering(reviewer, "any/file"), func(l *lens.Lens) bool { return strings.Contains(l.Text, rule) }) || len(after.Unused) > 0 {
				t.Errorf("%s has %v; unused: %v", reviewer, describe(after.Of(reviewer)), after.Unused)
			}
		}
	}
}

func TestRulesGatherInOneSection(t *testing.T) {
	before := files{"REVIEW.md": "# Review\n\n## Learned from past reviews\n\n- First.\n\n## Style\n"}
	set := patchtest.Read(t, before)
	if got := applier(t, before)(set.AddRule(set.Lenses[0], "Second.")).Lenses[0].Text; !strings.HasSuffix(got, "- First.\n- Second.\n\n## Style") {
		t.Errorf("got %q", got)
	}
}

func TestRefusedEdits(t *testing.T) {
	for want, test := range map[string]struct {
		tree fstest.MapFS
		rule string
	}{
		"one line": {patchtest.FS(files{"REVIEW.md": "x"}), "a\n# b"},
		"already":  {patchtest.FS(files{"REVIEW.md": rule}), rule},
		"UTF-16":   {patchtest.FS(files{"REVIEW.md": "\xff\xfex\x00"}), rule},
		"anchor":   {patchtest.FS(files{".coderabbit.yaml": "x: &a text\nreviews: {path_instructions: [{path: a, instructions: *a}]}"}), rule},
		"a link":   {fstest.MapFS{"REVIEW.md": {Mode: fs.ModeSymlink, Data: []byte("other.md")}, "other.md": {}}, rule},
	} {
		set, err := lens.Read(test.tree)
		if err == nil {
			_, err = set.AddRule(set.Lenses[0], test.rule)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFirstTesslLensKeepsTheDefaults(t *testing.T) {
	for _, before := range []files{{"a.go": ""}, {".tessl-code-review.yml": "schemaVersion: 1\neffort: low\n"}} {
		got := applier(t, before)(patchtest.Read(t, before).Start("tessl", rule, "tessl/code-review@1.0.0")).Lenses
		if len(got) != 5 || got[3].Ref != "tessl/code-review@1.0.0#review-security-and-privacy" {
			t.Errorf("got %v", describe(got))
		}
	}
}
