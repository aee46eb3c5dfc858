package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"

	"github.com/pastwork/pastwork/internal/lazy"
)

// The rule set is read as data. The detector of gitleaks compiles every
// pattern before it starts, which takes longer than most of our commands do.
type gitleaksRule struct {
	ID, Regex, Path string
	Keywords        []string
	Entropy         float64
	Allowlists      []struct {
		RegexTarget        string
		Regexes, Stopwords []string
		Paths              []string
	}
}

func gitleaksRules() (rules []rule) {
	var file struct{ Rules []gitleaksRule }
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &file); err != nil {
		panic("redact: the embedded rule set is broken: " + err.Error())
	}
	for _, g := range file.Rules {
		if g.Path != "" { // these judge by a file's name
			continue
		}
		r := rule{keywords: g.Keywords, pattern: lazy.Regexp(g.Regex), harmless: g.allowed()}
		if g.ID == "generic-api-key" || slices.ContainsFunc(g.Keywords, func(k string) bool { return len(k) < 3 }) {
			r.worthTrying = hasKeyLikeWord // their keywords are on most lines
		}
		if rest, ok := strings.CutPrefix(g.Regex, `(?i)[\w.-]{0,50}?`); ok { // an opening that is slow and can be empty
			cheap, essence := r.worthTrying, lazy.Regexp("(?i)"+rest)
			r.worthTrying = func(line string) bool { return (cheap == nil || cheap(line)) && essence().MatchString(line) }
		}
		rules = append(rules, r)
	}
	return rules
}

func (g gitleaksRule) allowed() func(line, match, private string) bool {
	type exception struct {
		target  string
		pattern func() *regexp.Regexp
	}
	var exceptions []exception
	var stopwords []string
	for _, list := range g.Allowlists {
		if len(list.Paths) > 0 {
			continue
		}
		stopwords = append(stopwords, list.Stopwords...)
		for _, pattern := range list.Regexes {
			exceptions = append(exceptions, exception{list.RegexTarget, lazy.Regexp(pattern)})
		}
	}
	return func(line, match, private string) bool {
		lower := strings.ToLower(private)
		return entropy(private) <= g.Entropy ||
			slices.ContainsFunc(stopwords, func(word string) bool { return strings.Contains(lower, word) }) ||
			slices.ContainsFunc(exceptions, func(e exception) bool {
				return e.pattern().MatchString(map[string]string{"": private, "match": match, "line": line}[e.target])
			})
	}
}

// entropy is Shannon's, in bits a byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, n := range counts {
		if p := float64(n) / float64(len(s)); n > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return bits
}

// hasKeyLikeWord looks for ten characters of a key's alphabet in a row, with a digit and a letter among them.
func hasKeyLikeWord(line string) bool {
	length, digit, letter := 0, false, false
	for _, c := range []byte(line) {
		switch {
		case '0' <= c && c <= '9':
			digit = true
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			letter = true
		case strings.IndexByte("_-.=+/~", c) < 0:
			length, digit, letter = 0, false, false
			continue
		}
		if length++; length >= 10 && digit && letter {
			return true
		}
	}
	return false
}
