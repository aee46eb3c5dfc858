package cue

import (
	"slices"
	"strings"
	"testing"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
)

func stated(c Comment) []string {
	var signatures []string
	for _, cue := range Read(c, Reading{}).Cues {
		if !cue.Loose {
			signatures = append(signatures, cue.Signature())
		}
	}
	slices.Sort(signatures)
	return signatures
}

func TestEveryRuleMatchesItsExample(t *testing.T) {
	files := map[catalog.Language]string{catalog.TypeScript: "a.ts", catalog.Python: "a.py", catalog.C: "a.c", catalog.Rust: "a.rs", catalog.Shell: "a.sh"}
	seen := map[string]bool{}
	for _, rule := range catalog.Load().Rules {
		if seen[rule.ID] || rule.Title == "" || rule.Why == "" || rule.Worth <= 0 || (rule.On == "") != (rule.About == "") {
			t.Errorf("%s is incomplete, or there twice", rule.ID)
		}
		seen[rule.ID] = true
		c := Comment{Body: rule.Example, Path: "a.go", Lines: []string{"step"}, Addressed: true}
		if len(rule.In) > 0 && files[rule.In[0]] != "" {
			c.Path = files[rule.In[0]]
		}
		if got := stated(c); !slices.Contains(got, "rule:"+rule.ID) {
			t.Errorf("%s: %q gives %q", rule.ID, rule.Example, got)
		}
	}
}

func TestRead(t *testing.T) {
	suggest := func(code string) string { return "```suggestion\n" + code + "\n```" }
	for _, test := range []struct{ path, line, body, want string }{
		{"a.c", "if(x) {", suggest("if (x) {"), "rule:spacing space:after-keyword"},
		{"a.c", "if (x) {", suggest("if(x) {"), "no-space:after-keyword rule:spacing"},
		{"a.c", "if(x) {", "no space after `if`", "rule:spacing space:after-keyword"},
		{"a.py", "x=1", suggest("x = 1"), "rule:spacing space:around-operators"},
		{"a.py", "  x = 1", suggest("    x = 1"), "rule:indentation"},
		{"a.py", "x = 1  ", suggest("x = 1"), "rule:trailing-space"},
		{"a.py", "", "Remove this.", "rule:blank-lines"},
		{"a.py", "import os", "Is this still needed?", "rule:no-unused-imports"},
		{"a.py", "# Retries twice.", "This is outdated.", "rule:stale-comments"},
		{"a.py", "def load(x):", "Please add a short comment.", "rule:document-api"},
		{"a.md", "You recevie it.", "receive", "replace:recevie>receive rule:spelling"},
		{"a.md", "It take a while.", suggest("It takes a while."), "rule:grammar"},
		{"a.md", "Add it to the whitelist.", "whitelist -> allowlist", "replace:whitelist>allowlist"},
		{"a.md", "Sign in to Gitlab.", suggest("Sign in to GitLab."), "replace:Gitlab>GitLab rule:proper-names"},
		{"a.md", "Open the the file.", suggest("Open the file."), "rule:doubled-word"},
		{"a.md", "Open the the file.", "`the the`", "rule:doubled-word"},
		{"a.go", "// Close stops it", suggest("// Close stops it."), "rule:full-stops"},
		{"a.md", "It retries (twice.", suggest("It retries (twice)."), "rule:close-brackets"},
		{"a.md", "See docs/setup.md first.", suggest("See guide/setup.md first."), "replace:docs>guide rule:broken-links"},
		{"a.py", "# Calls load_user.", "Typo:\n" + suggest("# Calls load_account."), "rule:names-in-comments"},
		{"a.go", "ok := a && b || c", suggest("ok := (a && b) || c"), "rule:show-precedence"},
		{"a.py", "return (total)", suggest("return total"), "rule:no-needless-parentheses"},
		{"a.ts", "if (done) stop();", suggest("if (done) { stop(); }"), "rule:use-braces"},
		{"a.ts", "const n = count;", suggest("const n = count();"), ""},
		{"a.cpp", "void add(Item* item);", suggest("void add(Item *item);"), "rule:c-pointer-star rule:spacing"},
		{"a.cpp", "int total = 0;", suggest("int total{0};"), "rule:c-brace-initialization"},
		{"a.cpp", "for (; i < n; i++)", suggest("for (; i < n; ++i)"), "rule:c-pre-increment"},
		{"a.cpp", "for (const Item item : all)", suggest("for (const Item& item : all)"), "rule:c-const-reference"},
		{"a.go", "return err", "Needs more context.", "rule:go-wrap-errors"},
		{"a.ts", "x", "_:warning: Potential issue_\n\n_Major_ | _Quick win_\n\n**Unused import.**", "rule:no-unused-imports"},
		{"a.ts", "x", "<!-- id: 1 --> Unused import.", "rule:no-unused-imports"},
		{"a.go", "return total", "Needs more context.", ""},
		{"a.py", "def add(x, to=[]):", "That is shared between calls.", "rule:py-mutable-default"},
		{"a_test.go", "time.Sleep(d)", "A sleep is fine for now.", ""},
		{"a.go", "// Wait 10 seconds.", suggest("// Wait 20 seconds."), ""},
		{"a.go", "x := a + b", suggest("x := a + c"), ""},
		{"a.go", "var timeout int", "Call it `timeoutMs`.", "suffix:Ms use:timeoutMs"},
		{"a.ts", "a == b", suggest("a === b"), "rule:ts-strict-equality"},
		{"a.ts", "save(x)", suggest("await save(x)"), "rule:ts-await"},
		{"a.ts", "fetch(url)", "`safeFetch`?", "avoid:fetch replace:fetch>safeFetch use:safeFetch"},
		{"a.ts", "<b>", "Add `aria-hidden`.", "use:aria-hidden"},
		{"a.ts", "x", "Please don't leave commented-out code.", "rule:no-commented-code"},
		{"a.ts", "x", "This is not dead code.", ""},
		{"a.go", "x", "Could you add type hints?", ""},
	} {
		c := Comment{Body: test.body, Path: test.path, Lines: []string{test.line}, Addressed: true}
		if got := strings.Join(stated(c), " "); got != test.want {
			t.Errorf("%q on %q: got %q, want %q", test.body, test.line, got, test.want)
		}
	}
}

func TestRequestsBecomeRules(t *testing.T) {
	for body, want := range map[string]string{
		"Could you please log in UTC here?":                 "Log in UTC",
		"nit: I think we should sort the **keys** first.":   "Sort the keys first",
		"Don't call `db.Exec()` in views, since it locks.":  "Don't call `db.Exec()` in views",
		"Migrations must be reversible.":                    "Migrations must be reversible",
		"This should go through the job queue.":             "Go through the job queue",
		"Consider caching the token to avoid a round trip.": "Cache the token",
		"Looks odd (please log the request size).":          "Log the request size",
		"This needs another index column.":                  "",
	} {
		if got := Read(Comment{Body: body, Path: "a.go"}, Reading{}).Claims; len(got) != 1 || got[0].Rule != want {
			t.Errorf("%q: got %+v, want the rule %q", body, got, want)
		}
	}
}
