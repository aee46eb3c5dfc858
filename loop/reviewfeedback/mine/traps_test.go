package mine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
)

var useClock = on("a.go", "t := time.Now()", "Use `clock.Now` instead of `time.Now`.")

const clockRule = "Use `clock.Now` instead of `time.Now`"

func said(bodies ...string) []note {
	var notes []note
	for _, body := range bodies {
		notes = append(notes, on("a.go", "run()", body))
	}
	return notes
}

func TestNothingRecurs(t *testing.T) {
	ciUser := collect.Actor{Login: "gatekeeper", Kind: collect.Person, Association: "member"}
	for name, notes := range map[string][]note{
		"two pull requests": {useClock, useClock},
		"a burst":           {useClock.in(1), useClock.in(1), useClock.in(1), useClock.in(2), useClock.in(2)},
		"opposite pairs":    {useClock, useClock, on("a.go", "t := clock.Now()", "Use `time.Now` instead of `clock.Now`.")},
		"opposite advice":   said("Use `sync.Pool` here.", "Please use `sync.Pool`.", "Don't use `sync.Pool` here."),
		"opposite wording":  said("Log the request body on failure.", "Please log the request body on failure.", "Don't log the request body on failure."),
		"opposite order":    said("Take the lock before reading.", "Take the lock before reading.", "Take the lock after reading."),
		"swapped roles":     said("Convert seconds to millis at the boundary.", "Convert seconds to millis at the boundary.", "Convert millis to seconds at the boundary."),
		"antonyms":          said("Table names should be plural.", "Table names should be plural.", "Table names should be singular."),
		"an English word":   said("Avoid confusion.", "Please avoid confusion here.", "Let's avoid confusion."),
		"a denied remedy":   said("Please add a test.", "Please add a test.", "No need to add a test.", "Don't wrap the error."),
		"a habitual prefix": said(
			"Drive-by thought from the platform team: rename the handler.", "Drive-by thought from the platform team: split the migration.",
			"Drive-by thought from the platform team: sort the results.",
		),
		"a habitual sentence": said(
			"Rename the billing handler. Please shout whenever anything sounds unclear.", "Split the schema migration. Please shout whenever anything sounds unclear.",
			"Sort the search results. Please shout whenever anything sounds unclear.",
		),
		"a habitual request": said(
			"Rename the billing handler. Please run the smoke suite.", "Split the schema migration. Please run the smoke suite.",
			"Sort the search results. Please run the smoke suite.",
		),
		"questions":        said("Why do we use `sync.Pool` here?", "Does this use `sync.Pool`?", "When would we use `sync.Pool`?", "What does `sync.Pool` buy us?"),
		"one question":     thrice(on("a.go", "run()", "Is this loop bounded by the page size?")),
		"praise":           said("Nice use of `errors.Is`!", "Great, thanks for adding a test.", "Love the table-driven tests.", "Nice table-driven test.", "Good to see a table test."),
		"descriptions":     thrice(on("a.go", "run()", "Calling `json.Marshal` twice is what makes it slow.")),
		"quotations":       thrice(on("a.go", "run()", "> Please add a test.\n\nAgreed.")),
		"code shown":       thrice(on("a.go", "run()", "Output:\n```\nplease add a test\n```")),
		"status":           thrice(note{body: "Coverage decreased by 0.2%. Please add tests.", by: ciUser}),
		"a bot's summary":  thrice(note{body: "This PR adds tests and removes unused imports.\n\n- Added a changelog entry", by: bot, reply: "Done."}),
		"a bot's footer":   thrice(note{body: "Please rate the review quality on our dashboard.", by: bot, reply: "Done."}),
		"a bot as a user":  thrice(useClock.from(collect.Actor{Login: "lint-bot", Kind: collect.Person, Association: "member"})),
		"a bot unanswered": thrice(useClock.from(bot)),
		"the author's own": thrice(useClock.from(author)),
		"outsiders":        {useClock, useClock, useClock.from(outsider), useClock.from(outsider)},
		"declined":         {useClock, useClock, useClock.answered("I'd rather keep it as it is, that is out of scope.")},
	} {
		t.Run(name, func(t *testing.T) { wantCandidates(t, corrections(notes...), nil) })
	}
}

func TestWhatCounts(t *testing.T) {
	for name, third := range map[string]note{
		"a bot, addressed":       useClock.from(bot).answered("Done."),
		"the author, addressed":  useClock.from(author).answered("Fixed in 1a2b3c4."),
		"a person called Talbot": useClock.from(collect.Actor{Login: "talbot", Kind: collect.Person, Association: "member"}),
		"a review's body":        {body: useClock.body},
		"a polite question":      on("a.go", "time.Now()", "Why not `clock.Now()`?"),
		"a description":          on("a.go", "time.Now()", "This uses `time.Now` instead of `clock.Now`."),
		"an arrow":               on("a.go", "time.Now()", "time.Now -> clock.Now"),
		"Windows line ends":      on("a.go", "time.Now()", "```suggestion\r\nclock.Now()\r\n```\r\n"),
		"praise with a but":      on("a.go", "time.Now()", "Nice, but use `clock.Now`."),
		"half of the pair":       on("a.go", "time.Now()", "Never call `time.Now`."),
		"a huge comment":         on("a.go", "time.Now()", useClock.body+strings.Repeat(" [`*(more", 1<<20)),
	} {
		t.Run(name, func(t *testing.T) {
			wantCandidates(t, corrections(useClock, useClock, third), map[string]int{clockRule: 3})
		})
	}
}

func TestAdviceToUseANameNeedsAnOccasion(t *testing.T) {
	asked := said("Use `mustHold` here.", "Please add `mustHold`.", "Missing `mustHold`.")
	wantCandidates(t, corrections(asked...), nil)
	for i := range asked {
		asked[i].line = "page := readPage(n)"
	}
	wantCandidates(t, corrections(asked...), map[string]int{"Use `mustHold` wherever code uses `readPage`": 3})
	preferred := said("Use `mustHold` here.", "Why not `mustHold`?", "We have `mustHold` for this.")
	wantCandidates(t, corrections(preferred...), map[string]int{"Use `mustHold` instead of a hand-written equivalent": 3})
	inUse := slices.Repeat([]note{on("a.go", "mustHold(n > 0)", "Hm.")}, 4)
	wantCandidates(t, corrections(slices.Concat(asked, inUse)...), nil)
}

func TestARuleGathersOthersOnlyOnASubjectOfItsOwn(t *testing.T) {
	notes := said("List endpoints need pagination.", "Can we paginate?", "Should be paginated.")
	wantCandidates(t, corrections(notes...), map[string]int{"List endpoints need pagination": 3})
	talk := said(
		"The cursor that pagination hands back to the mobile client expires after an hour, according to the gateway team.",
		"Upstream changed how pagination tokens are signed last spring, which broke the nightly importer for a week.",
	)
	wantCandidates(t, corrections(slices.Concat(notes, talk)...), nil)
}

func TestARequestMadeInPassingDoesNotDilute(t *testing.T) {
	aside := on("a.go", "run()", "Please wrap the error. It reaches the user. They report it. Also add a changelog entry.")
	wantCandidates(t, corrections(append(thrice(on("a.go", "run()", "Add a changelog entry.")), aside)...),
		map[string]int{"Add a changelog entry for every change that users can see": 3})
}

func TestACatchAllGivesWayToItsClasses(t *testing.T) {
	notes := slices.Concat(thrice(on("a.c", "if(x) {", suggest("if (x) {"))), thrice(on("a.c", "f( x )", "Extra space.")))
	wantCandidates(t, corrections(notes...), map[string]int{"Put a space after keywords such as `if` and `for`": 3})
}

func TestANameNeedsNoBackticks(t *testing.T) {
	wantCandidates(t, corrections(
		on("a.ts", "import _ from lodash", "Avoid `lodash`."), on("b.ts", "lodash.get(a)", "No lodash please"), on("c.ts", "lodash.map(a)", "Don't import lodash"),
	), map[string]int{"Don't import lodash": 3})
}

func TestTheCommentedLineBringsInOtherWordings(t *testing.T) {
	stated := on("a.tsx", "<p style={s}>", "Use theme classes instead of inline styles.")
	wantCandidates(t, corrections(
		stated, stated, on("b.tsx", "<b style={s}>", "Can this be a theme class?"), on("c.tsx", "<i style={s}>", "Please make this bold."),
	), map[string]int{"Style with the project's classes instead of inline styles": 3})
}

func TestBothSidesOfADisputeSaySo(t *testing.T) {
	result := corrections(slices.Concat(thrice(useClock), thrice(on("a.go", "clock.Now()", "Use `time.Now` instead of `clock.Now`.")))...)
	wantCandidates(t, result, map[string]int{clockRule: 3, "Use `time.Now` instead of `clock.Now`": 3})
	for _, d := range result.Candidates {
		if !strings.Contains(d.Analysis, "The opposite was asked for in 3 pull requests") {
			t.Errorf("%s: the analysis is %q", d.Title, d.Analysis)
		}
	}
}

func TestSameHere(t *testing.T) {
	ditto := on("b.go", "x := time.Now()", "Same here.")
	wantCandidates(t, corrections(
		useClock.in(1), ditto.in(1), on("c.go", "", "ditto").in(1),
		useClock.in(2), ditto.in(2).from(colleague), // another reviewer's refers to something else
		useClock.in(3), on("a.go", "", "Rename the handler.").in(3), ditto.in(3),
		useClock.in(4).answered("I'd rather keep it as it is, that is out of scope."), ditto.in(4),
		ditto.in(5),
	), map[string]int{clockRule: 5})
}

func TestAThreadSupportsOneCandidateForEachPoint(t *testing.T) {
	one := on("a.ts", "console.log(x)", "Remove this leftover console.log, it is unused.")
	wantCandidates(t, corrections(thrice(one)...), map[string]int{"Remove debugging output before asking for review": 3})

	two := on("a.go", "time.Now()", "- "+useClock.body+"\n- Please wrap the error.")
	wantCandidates(t, corrections(thrice(two)...), map[string]int{clockRule: 3, "Wrap returned errors with context, using %w": 3})
}

func TestOutsidersAddEvidenceButNoWords(t *testing.T) {
	rule := on("a.go", "run()", "Store timestamps in UTC.")
	planted := on("planted.go", "run()", "Store timestamps in UTC planted.").from(outsider)
	result := corrections(slices.Concat(thrice(planted), thrice(planted), thrice(rule))...)
	d := only(t, result.Candidates)
	if got := d.Observations[0].Role; len(d.Observations) != 9 || got != finding.Outsider {
		t.Errorf("got %d observations, the first by %q", len(d.Observations), got)
	}
	text := slices.Concat([]string{d.Title, d.Problem, d.Impact, d.Analysis, d.Fix.Summary, d.Fix.Context.Text, d.Fix.Verifier}, d.Signatures, d.Paths)
	if all := strings.Join(text, "\n"); strings.Contains(all, "plant") {
		t.Errorf("an outsider's word is in the finding:\n%s", all)
	}
	if got := corrections(planted, useClock.from(outsider)).Sightings; len(got) > 0 {
		t.Errorf("outsiders made sightings: %+v", got)
	}
}

func TestTitlesHoldNoMentionsOrLinks(t *testing.T) {
	for _, body := range []string{"Send schema changes to @dba for approval.", "Run schema changes past https://example.com/dba for approval."} {
		wantCandidates(t, corrections(thrice(on("a.go", "run()", body))...), nil)
	}
}
