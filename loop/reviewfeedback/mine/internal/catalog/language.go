package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Language is what a file is written in.
type Language string

// The languages. Each stands for its close relatives too.
const (
	Any        Language = "any"  // no file in particular, as in a review's body
	Code       Language = "code" // another programming language; in a rule, every one
	Go         Language = "go"
	TypeScript Language = "ts"
	Python     Language = "python"
	C          Language = "c"
	Rust       Language = "rust"
	Java       Language = "java"
	Shell      Language = "shell"
	Text       Language = "text"
	Config     Language = "config"
)

// LanguageOf goes by a file's name.
func LanguageOf(file string) Language {
	if file == "" {
		return Any
	}
	if path.Base(file) == "CMakeLists.txt" {
		return Config
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".go":
		return Go
	case ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte":
		return TypeScript
	case ".py", ".pyi":
		return Python
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".hh":
		return C
	case ".rs":
		return Rust
	case ".java", ".kt", ".scala":
		return Java
	case ".sh", ".bash":
		return Shell
	case ".md", ".mdx", ".rst", ".txt", ".adoc":
		return Text
	case "", ".cmake", ".yml", ".yaml", ".json", ".toml", ".ini", ".cfg", ".xml", ".lock", ".mod":
		return Config
	}
	return Code
}

// IsTest goes by the names of a file and its folders.
func IsTest(file string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune("/._-", r) }), func(part string) bool {
		return part == "test" || part == "tests" || part == "spec"
	})
}

// IsCode reports whether l is a programming language.
func (l Language) IsCode() bool { return l != Text && l != Config }

// Name returns the name of a particular programming language, or "".
func (l Language) Name() string {
	switch l {
	case Any, Code, Text, Config:
		return ""
	case TypeScript:
		return "typescript"
	}
	return string(l)
}

// Checks name what catches a mistake, by language. Each reads well after "Enforce it with".
type Checks map[Language]string

// For returns the check for a language, or "".
func (c Checks) For(l Language) string { return cmp.Or(c[l], c[Any]) }
