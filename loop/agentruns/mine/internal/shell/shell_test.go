package shell_test

import (
	"slices"
	"testing"

	"github.com/pastwork/pastwork/loop/agentruns/mine/internal/shell"
)

func TestRoles(t *testing.T) {
	for want, lines := range map[shell.Role][]string{
		shell.View:  {"sed -n 1,9p test.go", "rg -i 'npm install' docs", "find . -iname '*.go'"},
		shell.Query: {"git -C api log -3", "gh run view 7 --log", "docker logs test", "cargo --version", "git config --get user.name"},
		shell.Edit:  {"sed -i s/a/b/ a.go", "cat > a.py <<EOF\nx\nEOF", "git stash", "cargo fmt", "ruff format .", "npm run lint:fix", "eslint --fix ."},
		shell.Setup: {"pip install pytest", "npm ci", "npx playwright install", "cp .env.example .env", "docker compose up -d", "export CI=1", "gh auth login"},
		shell.Work:  {"git commit -m test", "gh pr create", "python tool.py", "python -c 'import pytest'", "deploy send prepare-cache"},
		shell.Build: {"make", "go build ./...", "npx tsc --noEmit"},
		shell.Check: {"pytest test_status.py", "npm run test:api", "cargo fmt --check", "mvn clean verify", "make ci", "./run_tests.sh", "timeout 9 env A=1 go test"},
	} {
		for _, line := range lines {
			if got := shell.Parse(line, "")[0].Role; got != want {
				t.Errorf("%q has role %d, want %d", line, got, want)
			}
		}
	}
}

func TestWhoseExitCodeIsHidden(t *testing.T) {
	for line, want := range map[string][]string{
		"a 2>&1 | b":                {"a"},
		"a && b":                    nil,
		"a && b || c":               {"a", "b"},
		"(a; b) && c":               {"a"},
		`a "x | y; z"`:              nil,
		"for x in 1; do a; done; b": {"a"},
		"a 'never closed":           nil,
	} {
		var hidden []string
		for _, c := range shell.Parse(line, "") {
			if c.Hidden {
				hidden = append(hidden, c.Program())
			}
		}
		if !slices.Equal(hidden, want) {
			t.Errorf("%q hides %q, want %q", line, hidden, want)
		}
	}
}
