package mine_test

import (
	"slices"
	"testing"
)

// chatter is the ordinary talk of review, in which nothing recurs.
func chatter(path string) []note {
	var notes []note
	for _, body := range []string{
		"Nice cleanup!", "LGTM", "Looks good to me, thanks.", "Why is this needed?", "What happens if the list is empty?", "Why do we retry here?",
		"Can you move this below the constructor?", "Can you move this to its own package?", "Could we call it `pending`?", "Please rename this.",
		"Please rename this.", "Please rename this.", "I think this is wrong.", "I think this is wrong.", "I think this is wrong.",
		"This should be 30 seconds.", "This should be configurable.", "Let's discuss offline.", "Let's discuss offline.", "Let's discuss offline.",
		"Can we simplify this logic?", "Could we simplify this logic a bit?", "Please simplify this logic.",
		"Please remove this line.", "Please remove this line.", "Please remove this line.",
	} {
		notes = append(notes, on(path, "total += step", body))
	}
	return notes
}

func TestGoHistory(t *testing.T) {
	wantCandidates(t, corrections(slices.Concat(chatter("app/run.go"), []note{
		on("store/user.go", "return err", "Wrap this with the user ID so we can tell which lookup failed: `fmt.Errorf(\"load user: %w\", err)`"),
		on("store/order.go", `return fmt.Errorf("save: %v", err)`, suggest(`return fmt.Errorf("save: %w", err)`)),
		on("api/pay.go", "return nil, err", "nit: could we wrap the error here?"),
		on("api/ship.go", `return fmt.Errorf("ship: %s", err)`, "%w instead of %s"),

		on("jobs/expire.go", "cutoff := time.Now().Add(-ttl)", "Use `s.clock.Now()` so that this is testable."),
		on("jobs/renew.go", "if time.Now().After(end) {", "We never call time.Now() directly, go through the injected clock."),
		on("jobs/sweep.go", "at := time.Now()", suggest("at := j.clock.Now()")),
		on("jobs/audit.go", "e.At = time.Now()", "`clock.Now()` please"),

		on("api/a_test.go", "assert.NoError(t, err)", suggest("require.NoError(t, err)")),
		on("api/b_test.go", "assert.NotNil(t, got)", "s/assert/require/"),
		on("api/c_test.go", "assert.Len(t, got, 2)", "Use require rather than assert, otherwise the next line panics."),

		on("store/list.go", "rows, err := db.Query(listSQL)", "Every query must filter by `tenant_id`."),
		on("store/find.go", "row := db.QueryRow(findSQL, id)", "This query is missing the `tenant_id` filter."),
		on("store/sum.go", "rows, err := db.Query(sumSQL)", "Please filter on tenant_id, or we leak rows between customers."),

		on("api/get.go", "ctx := context.Background()", "Don't use context.Background() in handlers."),
		on("api/put.go", "res, err := c.Do(context.TODO(), req)", "Can you pass the request's context through?"),
		on("api/del.go", "s.drop(context.Background(), id)", suggest("s.drop(ctx, id)")),

		on("store/a_test.go", "func TestLoad(t *testing.T) {", "Missing t.Parallel()"),
		on("store/b_test.go", "func TestSave(t *testing.T) {", suggest("func TestSave(t *testing.T) {\n\tt.Parallel()")),
		on("store/c_test.go", "func TestDrop(t *testing.T) {", "Can you add `t.Parallel()` here?"),
	})...), map[string]int{
		"Wrap returned errors with context, using %w":                4,
		"Use `clock.Now` instead of `time.Now`":                      4,
		"Use `require` instead of `assert` in tests":                 3,
		"Every query must filter by `tenant_id`":                     3,
		"Pass the caller's context down instead of making a new one": 3,
		"Use `t.Parallel` in tests":                                  3,
	})
}

func TestTypeScriptHistory(t *testing.T) {
	wantCandidates(t, corrections(slices.Concat(chatter("src/app.ts"), []note{
		on("src/cart.ts", "function total(items: any) {", "Please don't use `any`, we have a type for items."),
		on("src/user.ts", "const u = data as any;", "Avoid any here."),
		on("src/feed.ts", "let page: any;", suggest("let page: Page;")),
		on("src/tags.ts", "let tags: any[];", "Can we type this properly instead of `any`?"),

		on("src/a.tsx", "const res = await fetch(url);", "Use `apiClient` instead of raw `fetch` so that auth headers get attached."),
		on("src/b.tsx", "await fetch('/api/me');", "This calls fetch directly. All requests should go through `apiClient`."),
		on("src/c.tsx", "fetch(`/api/${id}`).then(show);", "We have apiClient for this."),

		on("src/Nav.tsx", "const open = useFlag();", suggest("const isOpen = useFlag();")),
		on("src/Tab.tsx", "let active = false;", "Booleans get an `is` prefix."),
		on("src/Row.tsx", "const loading = !data;", "Rename to `isLoading`?"),

		on("src/d.ts", "console.log(order);", "Remove this."),
		on("src/e.ts", "console.log('here');", "leftover debug log?"),
		on("src/f.ts", "console.log(state);", "```suggestion\n```"),

		on("src/g.ts", "const price = 12.99;", "Money should be stored in integer cents, never floats."),
		on("src/h.ts", "amount: 0.1 + fee,", "Please store money as integer cents."),
		on("src/i.ts", "total: number;", "We always keep money amounts in integer cents."),
	})...), map[string]int{
		"Give values a real type instead of any":                4,
		"Use `apiClient` instead of `fetch`":                    3,
		"Start names with `is`, as in `isOpen` and `isLoading`": 3,
		"Remove debugging output before asking for review":      3,
		"Money should be stored in integer cents":               3,
	})
}

func TestPythonHistory(t *testing.T) {
	wantCandidates(t, corrections(slices.Concat(chatter("app/main.py"), []note{
		on("app/a.py", "except:", "No bare except, please."),
		on("app/b.py", "except Exception:", "This is too broad: catch the specific exception that you expect."),
		on("app/c.py", "except Exception as e:", suggest("except KeyError as e:")),

		on("app/d.py", `url = os.environ["DB_URL"]`, "Read this from `settings` instead of `os.environ`."),
		on("app/e.py", `key = os.environ.get("KEY")`, "We don't use os.environ outside the config module."),
		on("app/f.py", `debug = os.environ["DEBUG"]`, "Avoid `os.environ` here, add a field to the settings."),

		on("app/g.py", "def loadUser(uid):", suggest("def load_user(uid):")),
		on("app/h.py", "maxRetries = 3", "snake_case please"),
		on("app/i.py", "def parseRow(row):", "We use snake_case rather than camelCase."),

		on("", "", "Looks good overall, but please add a changelog entry."),
		on("", "", "A few things:\n- Missing changelog entry\n- Could you rebase?"),
		on("", "", "Thanks! Don't forget to update CHANGELOG.md."),

		on("app/j.py", "print(f'loaded {n}')", "Use the logger instead of print.").from(bot).answered("Done."),
		on("app/k.py", "print(err)", "_⚠️ Potential issue_\n\n**Replace `print` with `logger.error`.**\n\n<details>\n<summary>More</summary>\n\nAdd a test.\n</details>").from(bot).answered("Fixed."),
		on("app/l.py", `print("retrying")`, suggest(`logger.info("retrying")`)),
	})...), map[string]int{
		"Catch specific exceptions, never a bare except or Exception": 3,
		"Use `settings` instead of `os.environ`":                      3,
		"Write names in snake_case":                                   3,
		"Add a changelog entry for every change that users can see":   3,
		"Write messages through the logger instead of printing":       3,
	})
}
