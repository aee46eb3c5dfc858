package cue

import (
	"slices"
	"strings"
	"sync"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/pattern"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A mood is what a sentence sets out to do.
type mood int

const (
	statement mood = iota
	complaint      // says that something is wrong
	request        // asks for a change, however politely
	question       // asks for an answer
	praise         // thanks, approves or admires
	report         // tells what was done
)

func (m mood) asks() bool { return m == request || m == complaint }

func lazyPatterns(sources ...string) func() *pattern.Set {
	return sync.OnceValue(func() *pattern.Set { return pattern.NewSet(catalog.Classes(), sources...) })
}

func lazyBaseForms(words string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		forms := map[string]string{}
		for word := range strings.FieldsSeq(words) {
			forms[prose.Stem(word)] = word
		}
		return forms
	})
}

var (
	// verbs are those that open an order, by stem.
	verbs = lazyBaseForms(`add adjust align always annotate assert avoid break bump call catch change check clear close consider convert
		declare define delete document drop emit end ensure escape export extract fix follow format give go guard handle import include indent
		inline keep leave limit log make mark mention move name never omit pass pin prefer prefix put raise register remember remove rename replace
		return reuse revert run sanitize scope set simplify sort spell split start stick stop store switch take test throw try update use
		validate verify wrap write create implement provide gate filter send read build await cache reject restrict enable disable apply`)
	requests = lazyPatterns(
		"please|pls|plz|should|must|suggest|recommend|prefer|consider", "^ let", "can|could|would|shall|will not? you|we", "can|could be|use|just|also",
		"can|could this|these|it|that", "you|we can|could|may|might", "why not", "how|what about", "need|needs to|a|an|the|CODE", "have|has|ought to",
		"^ maybe|perhaps", "would|might|it be? better|nice|good|great|cleaner|clearer|safer|worth", "^ better to", "worth", "make sense to", "mind adding",
		"we always|never|usually|generally|normally|use", "^ we? do not", "^ dont", "no need", "I rather", "^ needs",
	)
	doubts     = lazyPatterns("^ is|are .. .. necessary|needed $", "^ is|are .. used|called anywhere $")
	complaints = lazyPatterns("missing|forgot|lacks|wrong|incorrect|typo|unused|leftover|broken|deprecated|SURPLUS|STALE", "not needed|necessary")
	praises    = lazyPatterns(
		"^ very|really? nice|great|good|excellent|awesome|neat|cool|perfect|lovely|beautiful|clever|glad|happy|kudos", "^ thanks|thank|thx|ty",
		"^ I? really? love|appreciate", "^ I really? like", "lgtm|sgtm|ack|utack|reack|approved", "looks|look very|really? good|great|fine|correct|right",
		"well done", "^ this|that is really|very? nice|great|good|neat|exactly", "^ ship it",
	)
	reservations = lazyPatterns("but|however|though|except|please|should|must|needs", "can|could you|we", "would be", "good|nice|great to add|have|use")
	reports      = lazyPatterns("^ this|the pr adds|removes|updates|fixes|introduces|implements|refactors", "^ this pull request",
		"^ I have? also|just? added|removed|updated|fixed|renamed|moved|changed|tested|checked|verified|reviewed|ran|confirmed|tried")
	statuses = lazyPatterns(
		"^ the? build|pipeline|ci|deployment|preview .. passed|succeeded|successful|completed|ready|started", "all checks|tests have? passed",
		"coverage ... increased|decreased|remained", "coverage report|diff $", "quality gate", "automated|generated|automatic message|comment $",
		"am a bot", "sign|signed .. cla", "contributor license agreement",
	)
	interrogatives = prose.LazySet("what why how when where which who is are was were do did has have am any out curious wonder")
)

func moodOf(s prose.Sentence) mood {
	first := s.Words[0]
	asks := requestStart(s) >= 0
	switch {
	case praises().Matches(s.Words) && !reservations().Matches(s.Words) && !ordersAfterPause(s):
		return praise
	case doubts().Matches(s.Words):
		return complaint
	case s.IsQuestion() && !first.Code && interrogatives()[first.Stem] && !softens(s):
		return question
	case tellsOfWork(s):
		return report
	case asks:
		return request
	case s.IsQuestion() && len(s.Words) > 6:
		return question
	case complaints().Matches(s.Words):
		return complaint
	}
	return statement
}

// softens reports whether a question is a polite request: "Why not …?", "How about …?", "Do you mind …?".
func softens(s prose.Sentence) bool {
	return slices.ContainsFunc(s.Words[1:min(3, len(s.Words))], func(w prose.Word) bool {
		return w.Stem == "not" && s.Words[0].Stem == "why" || w.Stem == "about" || w.Stem == "mind"
	})
}

// tellsOfWork knows "Removed the import" and "This PR adds tests", whose stems are those of an order.
func tellsOfWork(s prose.Sentence) bool {
	first := s.Words[0]
	inflected := strings.HasSuffix(first.Text, "ed") || strings.HasSuffix(first.Text, "s") && len(s.Words) > 1 && isFunctionWord(s.Words[1].Stem)
	if !first.Code && verbs()[first.Stem] != "" && inflected && !isImperative(first) {
		return !requests().Matches(s.Words)
	}
	return reports().Matches(s.Words) && !reservations().Matches(s.Words)
}

func isImperative(w prose.Word) bool { return !w.Code && strings.EqualFold(w.Text, verbs()[w.Stem]) }

func ordersAfterPause(s prose.Sentence) bool {
	return slices.ContainsFunc(s.Words, func(w prose.Word) bool { return w.AfterPause && isImperative(w) })
}

// requestStart returns the index of the first clause that asks for a change, or -1.
func requestStart(s prose.Sentence) int {
	start := slices.IndexFunc(s.Words, func(w prose.Word) bool { return (w.AfterPause || w == s.Words[0]) && isImperative(w) })
	for _, m := range requests().All(s.Words) {
		if start < 0 || m.Start < start {
			start = m.Start
		}
	}
	for start > 0 && !s.Words[start].AfterPause {
		start--
	}
	return start
}

func isStatus(text prose.Comment) bool {
	if len(text.Sentences) == 0 || len(text.Suggestions) > 0 {
		return false
	}
	first, last := text.Sentences[0], text.Sentences[len(text.Sentences)-1]
	return statuses().Matches(first.Words) && !reservations().Matches(first.Words) || statuses().Matches(last.Words) && requestStart(last) < 0
}
