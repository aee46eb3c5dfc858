// Package shell says what a command line does, without running it.
package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Script is the simple commands of a command line, in order.
type Script []Command

// Has reports whether any command has one of the roles.
func (s Script) Has(roles ...Role) bool {
	return slices.ContainsFunc(s, func(c Command) bool { return slices.Contains(roles, c.Role) })
}

// Parse splits a command line that began in dir, which may be empty.
// One that is not valid shell is taken as the words of its first line.
func Parse(line, dir string) Script {
	p := parser{source: line, dir: dir}
	if file, err := syntax.NewParser().Parse(strings.NewReader(line), ""); err == nil {
		p.list(file.Stmts, position{})
	} else {
		first, _, _ := strings.Cut(line, "\n")
		p.add(Command{Words: strings.Fields(first)})
	}
	return p.script
}

type parser struct {
	source string
	dir    string
	script Script
}

// A position is what a command's surroundings do to it.
type position struct{ hidden, piped bool }

func (p *parser) list(stmts []*syntax.Stmt, at position) {
	for i, stmt := range stmts {
		p.statement(stmt, position{at.hidden || i < len(stmts)-1, at.piped})
	}
}

func (p *parser) statement(stmt *syntax.Stmt, at position) {
	at.hidden = at.hidden || stmt.Background || stmt.Negated
	hidden := position{true, at.piped}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		p.call(cmd, stmt.Redirs, at)
	case *syntax.DeclClause:
		p.add(Command{Words: strings.Fields(p.text(cmd))})
	case *syntax.BinaryCmd:
		p.statement(cmd.X, position{at.hidden || cmd.Op != syntax.AndStmt, at.piped})
		p.statement(cmd.Y, position{at.hidden, cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll})
	case *syntax.Subshell:
		p.list(cmd.Stmts, at)
	case *syntax.Block:
		p.list(cmd.Stmts, at)
	case *syntax.ForClause:
		p.list(cmd.Do, hidden)
	case *syntax.WhileClause:
		p.list(cmd.Do, hidden)
	case *syntax.IfClause:
		for ; cmd != nil; cmd = cmd.Else {
			p.list(cmd.Then, hidden)
		}
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			p.statement(cmd.Stmt, at)
		}
	}
}

func (p *parser) call(call *syntax.CallExpr, redirects []*syntax.Redirect, at position) {
	c := Command{Hidden: at.hidden, Piped: at.piped}
	for _, assign := range call.Assigns {
		c.Env = append(c.Env, p.text(assign))
	}
	for _, word := range call.Args {
		c.Words = append(c.Words, p.text(word))
	}
	for _, r := range redirects {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			c.input = p.text(r.Hdoc)
		case syntax.RdrOut, syntax.AppOut:
			if file := Unquote(p.text(r.Word)); !strings.HasPrefix(file, "/dev/") {
				c.Writes = append(c.Writes, file)
			}
		}
	}
	p.add(c)
}

func (p *parser) add(c Command) {
	if c.unwrap(); len(c.Words) == 0 {
		return
	}
	if c.Program() == "cd" && len(c.Words) > 1 {
		if to := Unquote(c.Words[1]); strings.HasPrefix(to, "/") || strings.HasPrefix(to, "~") {
			p.dir = path.Clean(to)
		} else {
			p.dir = path.Join(p.dir, to)
		}
	}
	c.Dir, c.Role = p.dir, c.role()
	if c.Role == Edit && c.Writes == nil {
		c.Writes = slices.DeleteFunc(c.Operands(), func(word string) bool { return path.Ext(word) == "" })
	}
	p.script = append(p.script, c)
}

func (p *parser) text(node syntax.Node) string {
	if word, ok := node.(*syntax.Word); ok && word == nil {
		return ""
	}
	end := min(int(node.End().Offset()), len(p.source))
	return p.source[min(int(node.Pos().Offset()), end):end]
}

// Unquote removes the quotes around a word.
func Unquote(word string) string { return strings.Trim(word, `"'`) }
