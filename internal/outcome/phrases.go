package outcome

import "sync"

// Classes of words that several patterns share.
const (
	edit = "add|address|adjust|adopt|amend|apply|avoid|change|clarify|clean|combine|convert|correct|delete|do|document|drop|extract|fix|" +
		"get|handle|implement|improve|include|incorporate|inline|make|merge|modify|move|push|put|refactor|remove|rename|reorder|rephrase|" +
		"replace|restore|revert|revise|reword|rework|rewrite|simplify|split|squash|swap|switch|take|tweak|update|use"
	edited = "added|addressed|adjusted|adopted|amended|applied|bumped|changed|clarified|cleaned|combined|committed|consolidated|converted|" +
		"corrected|deduplicated|deleted|documented|dropped|edited|elaborated|expanded|extended|extracted|fixed|implemented|improved|" +
		"incorporated|inlined|introduced|modified|moved|pushed|refactored|reformatted|relaxed|removed|renamed|reordered|rephrased|" +
		"replaced|resolved|restored|restructured|reverted|revised|reworded|reworked|rewritten|rewrote|shortened|simplified|squashed|" +
		"swapped|switched|tightened|tweaked|unified|updated"
	editing = "adding|addressing|applying|changing|deleting|doing|dropping|fixing|moving|removing|renaming|reverting|switching|updating"
	// Elsewhere in a sentence, these seldom report a change.
	editedAlone = "accepted|disabled|enabled|gone|handled|included|merged|solved|sorted|split|taken|took"

	we       = "i|we"
	it       = "it|this|that|these|those|them|they"
	be       = "is|are|was|were"
	so       = ".|and|so|but|ok|okay|yes|yeah|yep|thanks|sure|MENTION"
	surprise = "ah|oh|ahh|ohh|aha"
	yes      = "ok|okay|yes|yeah|yea|yep|yup|sure|right|alright|ack|👍|👌"
	change   = "pr|prs|pull|mr|patch|change|issue|ticket|task"
	needed   = "needed|necessary|required|useful|helpful|desirable|better|clearer|simpler|important|feasible"
)

// answerPhrases is what people and agents say in answer to a review comment.
var answerPhrases = sync.OnceValue(func() phrasebook {
	return newPhrasebook(map[stance][]string{
		none: {
			"be|is|are|was|were|being|get|gets|am|a|the|usually|already done|fixed|addressed",
			it + " is|are not yet? done|fixed|addressed",
			"fixed size|length|point|width|number|value|set|time|rate|window|order|cost",
			we + " " + edited + " *? *? *? because|since|initially|originally|previously|earlier",
			"be a? good|nice|great idea",
			"right now|after|before|away|here",
		},
		changed: {
			"done|fixed|addressed",
			so + " now|both|all|further|have|has? now? " + edited,
			". " + editedAlone + " .|in|it|this|that|now|your|them",
			". made|did it|this|that|them|so|the",
			we + " have? now|instead|since? " + edited,
			we + " have? now? made|did|done|took|taken|split|put this|that|it|them|your|the|so",
			we + " went ahead",
			"went|gone with your|that|this|the",
			"has|have now? been " + edited + "|done",
			". *? * " + edited + " .|now",
			be + "|be now " + edited + "|done|gone",
			be + "|be " + edited + "|done|gone|good|better|ok now",
			be + "|be|already done|fixed|addressed|resolved in|by|with|via commit? COMMIT",
			"should be fixed|resolved|addressed .",
			edited + " with|via|by commit? COMMIT",
			edited + " as|per|to|according to? your? suggested|suggestion|requested|feedback",
			". see|in? COMMIT .",
			"now uses|returns|checks|reads|says|handles|throws|calls|takes|includes|has|does|passes|rejects|validates",
			edited + " *? *? in commit? COMMIT",
			". ✅|✔|☑",
			". erledigt|behoben|corrigé|fait|corregido|hecho|arreglado|corrigido|feito|исправлено|исправил|поправил|готово|수정했습니다|반영했습니다",
			"已 经? 修|改|删|更|添|处|调|移",
			"已 在 COMMIT",
			"修|対|変|削|追 正|応|更|除|加 し ま し た",
		},
		promised: {
			"will|shall try? to? " + edit,
			we + " will try",
			"going|planning|plan to " + edit,
			"gonna " + edit,
			"let me " + edit,
			so + " " + editing + " .|it|this|that|now|them|something",
			"in the? next push|commit|revision",
			". on it .",
			"yes|yeah|sure|ok|okay|problem .? i can " + edit,
			"needs|need to be removed|fixed|changed|updated",
		},
		agreed: {
			"good|nice|great|excellent|fair|valid catch|point|idea|call|find|spot|suggestion|eye|shout|observation",
			"you " + be + " right|correct",
			"bot|ai|comment|finding|suggestion|concern is right|correct|valid|real",
			". valid .",
			"i *? *? agree with",
			"that|this is right|true|better|nicer|cleaner|clearer|neater .",
			so + "|i|" + surprise + " agree|agreed",
			". true|indeed .",
			"indeed .",
			so + "|" + surprise + " that|this|it? makes sense",
			"sounds|seems like? a? good|great|reasonable",
			"sgtm|oops|whoops|woops|oups|doh",
			"my bad|mistake|fault",
			"thanks|thank you? for catching|spotting|noticing|pointing|finding|flagging",
			we + " forgot|missed|overlooked",
			we + " did not notice|realize|realise|consider|know",
			be + " a|an? unintentional|accidental|leftover|typo|oversight|mistake",
			"accidentally",
			"i like that|this|it|your",
		},
		qualified: {". however|but|although"},
		assented: {
			". " + surprise + "? " + yes + "|thanks|thx|ty|nice|cool|great|gotcha|noted",
			"thank you",
			". got it",
		},
		declined: {
			". declined|declining|deferred|deferring|skipped|skipping|wontfix|ignoring",
			"will|can not fix|change|address|do|be? fixing|changing|addressing|doing|it|this|that|.",
			". i? am? not going? to? changing|modifying|fixing|addressing|doing|touching|adding|applying|taking|change|fix|address",
			"in|for|as|to|into a|an|some? separate|another|different|future|later|subsequent|next|dedicated " + change,
			"in|for|as|to a|the? followup|followups",
			"in|for|as|to|will a|the? follow up|ups",
			"out|outside|beyond of? the? scope",
			"not in|for|within|part of? this|the? pr|scope",
			"not related to this " + change,
			"unrelated to this " + change,
			"pre existing", "preexisting",
			"handle|address|fix|do|track|tracked|revisit|tackle " + it + "? separately|later",
			"filed|opened|created a|an issue|ticket",
			"will|us|to|rather|would|am|i keep|leave|keeping|leaving " + it + "|as|things",
			"will|rather|us keep|leave|stick",
			"will ignore|skip " + it,
			". ok|okay? i|we? keeping|leaving|kept|left " + it + "|as",
			"keep|keeping|kept the current|original|existing",
			"leave|leaving|keep|keeping|left|kept *? *? as it? is",
			"fine|ok|okay|acceptable|enough|good for now",
			"fine|ok|okay|acceptable as it? is",
			"not worth", "doubt|think|sure *? *? worth",
			"we do not require|enforce|mandate", "not our convention|style|practice",
			"rather not",
			"prefer to? not|keep|keeping|leave|leaving",
			"prefer the current|original|existing",
		},
		refuted: {
			"false positive|alarm",
			". declined|declining|skipped|skipping .? as? a? false|incorrect|invalid",
			"hallucination|hallucinated|hallucinating",
			". refuted|incorrect|wrong|invalid|false|intentional|intended .",
			"this|that|you|comment|suggestion|finding|claim|bot|ai|premise is|are incorrect|mistaken|false|inaccurate",
			"you|comment|suggestion|finding|claim|bot|ai|copilot is|are wrong",
			"this|that|you is|are not true|correct|accurate|right|applicable",
			". not true|correct|applicable",
			"not the case",
			"not a|an real? bug|issue|problem|concern|typo",
			be + " intentional|intended|deliberate .|here|because|since|as|and|for",
			"by design", "on purpose", "as intended|designed", "expected|intended behavior|behaviour",
			"already handled|covered|checked|validated|guarded|tested|handles|covers|checks|validates",
			"handled|covered|checked|validated|tested elsewhere|upstream",
			"can|will|could not|never happen|occur",
			"does not apply",
		},
		objected: {
			we + " do not think|see|want|like|believe|feel|find",
			we + " would? prefer|disagree|doubt",
			"not convinced",
			"not sure *? *? *? *? *? " + needed,
			"not " + needed,
			"no need|point|benefit",
			"overkill|overengineering|yagni|nah",
			"less readable|clear|efficient",
			"original|current|existing *? is a? lot? more|better|fine|clearer",
			"too much|complex|complicated|slow|verbose|invasive|risky",
			"consistent|consistency with", "for consistency",
			"same pattern|style|convention", "the same as",
			"unfortunately",
			"is|are fine|ok|okay|acceptable|harmless",
			"would|will increase|complicate|break|require|mean",
		},
		contradicted: {
			". no|nope .", "👎",
			". not .",
			"does|do|would|will not seem? to? exist|work|compile|matter",
			"already",
			"is|are wrong|incorrect|irrelevant", ". irrelevant",
			"handles|covers|does this|that|what",
			"is|are needed|required|necessary|correct|valid|guaranteed|impossible|illegal",
			"is|are|can never|always|only",
			it + " is|are|does|do|can|will|could not",
			"requires|guarantees|ensures",
			"can not",
		},
		delegated: {
			". MENTION .? please? " + edit,
			". MENTION .? can|could you please? " + edit,
		},
	})
})

// reviewerPhrases is what reviewers say when they come back to their own comment.
var reviewerPhrases = sync.OnceValue(func() phrasebook {
	return newPhrasebook(map[stance][]string{
		changed: {
			"thanks|thank you? for the? quick? fix|fixing|update|updating|addressing|change|changing|changes|adding|making|removing",
			"looks good|better|great now",
			"much better",
			". fixed|addressed|resolved|done .|in|by|now",
			"has|have been fixed|addressed|resolved",
			"is|are now fixed|addressed|resolved",
		},
		refuted: {
			"nevermind|nvm|disregard", "never mind",
			"ignore me|this|that|my",
			"you " + be + " right|correct",
			"my bad|mistake",
			"i " + be + " wrong|mistaken|confused",
			"i have|had? missed|misread|misunderstood|overlooked|confused",
			"i did not see|notice|realize|realise",
			"i stand corrected",
			"i will? withdraw|retract",
			"withdrawing|retracting|withdrawn",
			"false positive|alarm",
			"sorry|apologies|apologize for the? noise",
			surprise + "|yes .? of course",
			surprise + " .? sure|right|indeed",
		},
		declined: {
			"fair enough",
			"us|can|to leave|keep " + it,
			"fine|ok|okay with|by me",
			"fine|ok|okay as it? is",
			"fine|ok|okay for now",
			"not a big deal",
			"in|for|as a|the? follow up", "in|for|as a|the? followup",
		},
		assented: {
			". " + surprise + "? " + yes + "|understood|gotcha|agreed|true",
			"i see .", "got it", "makes sense", "sounds good|reasonable", "good point",
			"thanks|thank you? for the? clarification|clarifying|explanation|explaining|context",
		},
		reopened: {
			"still not|open|unresolved|unaddressed|present|there|missing|broken|wrong|applies|stands|fails",
			"not yet|been? fixed|addressed|resolved",
		},
	})
})

// commitPhrases is how the subject of a commit says that it answers a review.
var commitPhrases = sync.OnceValue(func() phrasebook {
	return newPhrasebook(map[stance][]string{changed: {
		"address|addressed|addresses|addressing|apply|applied|incorporate|resolve|respond *? *? review|feedback|comments|suggestion|suggestions|nits",
		"review|reviewer|pr feedback|comments|fixes|suggestions",
		"per|from|after code? review",
	}})
})

// asksOnly reports whether a comment wants to know something rather than have
// something changed, so that "no" is an answer to it and not a rebuttal.
func asksOnly(comment string) bool {
	asks := false
	for s := range sentences(comment) {
		switch s.words[1] {
		case "what", "how", "is", "are", "does", "do", "where", "which", "have", "did":
			asks = asks || s.question && s.words[2] != "about" && s.words[2] != "not"
		}
	}
	return asks
}
