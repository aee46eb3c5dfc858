package shell

import (
	"path"
	"slices"
	"strings"
)

// A Role is what a command is for.
type Role int

// The roles, from the least likely to be the point of a script to the most.
const (
	Glue  Role = iota // moves about, waits or prints
	View              // shows files, so its output is not its own
	Query             // shows what a tool or service holds, such as logs
	Edit              // changes the code
	Setup             // changes the environment
	Work              // anything else
	Build             // checks the code and may also set up
	Check             // tests or lints
)

var (
	glue    = setOf("cd pushd popd echo printf sleep true false : set pwd test [ exit wait date mkdir read clear")
	viewers = setOf(`cat head tail less more nl bat grep egrep fgrep rg ag ack find fd ls tree wc sed awk cut sort uniq tr diff cmp comm jq yq xargs
		stat file du df which whereis type command ps pgrep lsof env printenv xxd od strings column basename dirname realpath readlink tee`)
	queries     = setOf("show view list ls log logs status diff grep blame get describe inspect search cat capture capture-pane api checks watch ps info rev-parse help")
	asking      = setOf("--help --version --get --get-regexp --list")
	fetchers    = setOf("curl wget journalctl dmesg man")
	fileEditors = setOf("apply_patch patch mv cp rm touch ln ed")
	localState  = setOf("node_modules .venv .example .sample .lock .pid")
	treeChanges = setOf("apply am checkout switch restore reset revert stash merge rebase pull cherry-pick mv rm clean")
	fixers      = setOf("fmt format fix gofmt goimports gofumpt rustfmt black isort prettier clang-format pre-commit spotlessapply spotless:apply tidy")
	fixOptions  = setOf("--fix --write --autocorrect --auto-correct --update-snapshots --updateSnapshot --snapshot-update -update --bless")
	setters     = setOf("export unset source . chmod chown ulimit kill pkill killall nvm pyenv rbenv sdk rustup corepack conda systemctl service createdb pg_ctl pg_ctlcluster redis-server")
	setups      = setOf("install sync bootstrap setup prepare deps download restore generate gen codegen migrate up start login activate venv submodule config clean trust")
	installers  = setOf("npm pnpm yarn bun uv poetry cargo bundle go apk composer")
	builds      = setOf("build compile assemble package make cmake ninja tsc javac gcc g++ clang rustc")
	checks      = setOf(`test tests t spec check ci lint vet verify typecheck e2e clippy nextest pytest unittest tox nox runtests jest vitest mocha playwright cypress
		rspec phpunit ctest mypy pyright ruff flake8 pylint eslint biome rubocop golangci-lint staticcheck shellcheck phpstan`)
)

func (c Command) role() Role {
	program := c.Program()
	switch {
	case fileEditors.has(program) && slices.ContainsFunc(c.Operands(), isLocalState):
		return Setup
	case c.editsFiles():
		return Edit
	case glue.has(program):
		return Glue
	case c.viewsFiles():
		return View
	case setters.has(program), c.installs():
		return Setup
	case c.Inline():
		return Work
	case fetchers.has(program), slices.ContainsFunc(c.Words, asking.has):
		return Query
	}
	return c.roleOfVerbs()
}

// roleOfVerbs goes by the first verb that means something, unless a later one qualifies it.
func (c Command) roleOfVerbs() Role {
	verbs := c.verbs()
	hosted := c.Program() == "git" || nounsFirst.has(c.Program()) // their tests and builds run elsewhere
	for i, verb := range verbs {
		switch later := verbs[i+1:]; {
		case queries.has(verb):
			return Query
		case (verb == "clean" || verb == "setup") && slices.ContainsFunc(later, checks.has):
		case setups.has(verb):
			return Setup
		case hosted:
		case fixers.has(verb) && (slices.Contains(later, "check") || slices.Contains(c.Words, "--check")):
			return Check
		case fixers.has(verb), slices.ContainsFunc(c.Words, fixOptions.has):
			return Edit
		case checks.has(verb) && slices.Contains(later, "install"):
			return Setup
		case testers.has(verb), checks.has(verb) && !slices.ContainsFunc(later, fixers.has):
			return Check
		case builds.has(verb) && !slices.ContainsFunc(later, hasRole):
			return Build
		}
	}
	return Work
}

func hasRole(verb string) bool { return checks.has(verb) || fixers.has(verb) || setups.has(verb) }

// isLocalState reports whether a path is part of a checkout's setup and not of its code.
func isLocalState(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, ".env") || strings.HasSuffix(name, "cache") || localState.has(name) || localState.has(path.Ext(name))
}

func (c Command) viewsFiles() bool { return viewers.has(c.Program()) }

func (c Command) installs() bool {
	return len(c.Words) > 1 && installers.has(c.Program()) && slices.Contains([]string{"i", "ci", "add", "get", "require"}, c.Words[1])
}

func (c Command) editsFiles() bool {
	inPlace := func(word string) bool {
		return strings.HasPrefix(word, "-i") || strings.HasPrefix(word, "-pi") || word == "--in-place"
	}
	switch program := c.Program(); {
	case fileEditors.has(program):
		return true
	case program == "git":
		return slices.ContainsFunc(c.verbs(), treeChanges.has)
	case program == "sed" || program == "perl" || program == "xargs" || program == "find":
		if slices.ContainsFunc(c.Words, inPlace) && (slices.Contains(c.Words, "sed") || program == "perl") {
			return true
		}
	case program == "tee":
		return c.input != ""
	case c.Inline():
		code := c.input + c.String()
		return strings.Contains(code, ".write") || strings.Contains(code, "writeFile")
	}
	return len(c.Writes) > 0 && (glue.has(c.Program()) || c.viewsFiles())
}

// verbs returns the words that may say what the command does: the parts of the names
// of its program and first operands, such as "test" in "run test:unit" and "./run_tests.sh".
func (c Command) verbs() (verbs []string) {
	if c.Program() == "git" {
		at := 1
		for at < len(c.Words) && (c.Words[at] == "-C" || c.Words[at] == "-c") {
			at += 2
		}
		if at < len(c.Words) && IsOption(c.Words[at]) {
			at++
		}
		return c.Words[min(at, len(c.Words)):min(at+1, len(c.Words))]
	}
	operands := c.Operands()
	if nounsFirst.has(c.Program()) {
		return operands[:min(2, len(operands))]
	}
	for i, word := range slices.Concat([]string{c.Program()}, operands[:min(3, len(operands))]) {
		if strings.ContainsAny(word, " \n") {
			break
		}
		if i > 0 && strings.Contains(word, "/") && !isInterpreter(c.Program()) {
			continue
		}
		name := strings.ToLower(path.Base(word))
		separators := ":"
		if i < c.nameLength() || isInterpreter(c.Program()) { // later words name things, not deeds
			separators = ":_-."
		}
		verbs = append(verbs, name)
		verbs = append(verbs, strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(separators, r) })...)
	}
	return verbs
}
