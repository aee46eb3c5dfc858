package dedup

import (
	"iter"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/internal/words"
)

// A class is how rare a term is thought to be before any finding has been seen.
type class uint8

const (
	ordinary class = iota
	everyday
	identifier
	filler // never a term
)

const fillerWords = `a about after again all also am an and any anything are aren as at be because been before being both but by
can cannot could couldn d did didn do does doesn doing don e each eg either else etc even ever every for from g had has have having
he her here his how i ie if in instead into is isn it its itself just ll m may maybe me might more most much must my never nit no nor not
of off oh ok okay on once only onto or other others otherwise our out over perhaps please probably quite rather re really s shall she should shouldn
so some something such t than thanks that the their them then there these they this those though through to too under until up upon us
use used uses using ve very via was wasn we well were what when where whether which while who whom whose why will with within without won
would wouldn yes yet you your always actually already anyway still since however`

const everydayWords = `able above add agent allow another apply ask author avoid back bad below best better call case cause change check clear
code com come consider correct correction current different easy end enough ensure example exist expect fail far feel few file find fine first
fix follow function get github give go good great guess happen hard help http https idea important issue keep kind know last later least leave less
let like likely line little long look lot make many matter mean mention merge minor mistake necessary need new next nice note now often old one org
part people place point possible pr prefer pretty problem provide pull put question read real reason repeat request result review reviewer right
run said same say second see seem sense set show similar simple small start stop suggest suggestion support sure take tell thing think
three time try two understand want way work worth write wrong www`

// synonyms has a line for each set of words that people use for one thing in any codebase.
const synonyms = `remove delete drop rid
unnecessary unneeded needless redundant superfluous pointless useless
typo misspell misspelt spell
doc documentation document docstring
null nil nullptr
upgrade bump update
argument arg parameter param
variable var
configuration config
initialize initialise init
directory folder dir
repository repo
dependency dep
error err
duplicate duplication dup
stale outdated obsolete
missing lack absent omit forget forgot
whitespace space
indent indentation
flaky intermittent
parenthesis parentheses paren
vulnerability vulnerable`

// A meaning is the term that a word stands for.
type meaning struct {
	key   key
	class class
}

type lexicon struct {
	fillers map[string]bool // as written
	stems   map[key]meaning
}

var english = sync.OnceValue(func() lexicon {
	l := lexicon{map[string]bool{}, map[key]meaning{}}
	for word := range strings.FieldsSeq(fillerWords) {
		l.fillers[word] = true
	}
	for word := range strings.FieldsSeq(everydayWords) {
		k := keyOf(words.Stem(word))
		l.stems[k] = meaning{k, everyday}
	}
	for line := range strings.Lines(synonyms) {
		set := strings.Fields(line)
		for _, word := range set {
			l.stems[keyOf(words.Stem(word))] = meaning{keyOf(words.Stem(set[0])), ordinary}
		}
	}
	return l
})

func meaningOf(word string) meaning {
	lower := strings.ToLower(word)
	if words.IsIdentifier(word) {
		return meaning{keyOf(lower), identifier}
	}
	l := english()
	if l.fillers[lower] {
		return meaning{class: filler}
	}
	k := keyOf(words.Stem(lower))
	if m, listed := l.stems[k]; listed {
		return m
	}
	// Small numbers and single letters are counts and placeholders.
	if len(word) == 1 || len(word) == 2 && word[0] <= '9' {
		return meaning{k, everyday}
	}
	return meaning{k, ordinary}
}

// termsOf yields the terms of a word: its own, and those of an identifier's parts.
func termsOf(word string) iter.Seq[meaning] {
	return func(yield func(meaning) bool) {
		whole := meaningOf(word)
		if whole.class == filler || !yield(whole) || whole.class != identifier {
			return
		}
		// A long snake_case name often starts with a prefix that the whole library shares.
		if strings.Count(word, "_") >= 2 {
			_, word, _ = strings.Cut(word, "_")
		}
		for part := range words.Parts(word) {
			if m := meaningOf(part); m.class != filler && !yield(m) {
				return
			}
		}
	}
}
