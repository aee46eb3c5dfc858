package mine_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/dedup"
	"github.com/pastwork/pastwork/loop/agentruns/mine"
)

const deadEnd = `$ cd /srv/src/widgets && python {w}.py
bash: python: command not found
! 127
$ which python3
$ cd /srv/src/widgets && python3 {w}.py
`

func TestWholeDraft(t *testing.T) {
	got := problems(tell(0, deadEnd), tell(1, deadEnd), tell(2, deadEnd)).Candidates[0]
	got.Observations = got.Observations[:1]
	began := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	want := finding.Draft{
		Title: "Use `python3`, not `python`",
		Problem: "In 3 agent runs, from 2026-03-02 to 2026-03-04, `python orders.py` failed: `bash: python: command not found`. " +
			"What worked, in 3 of them: use `python3`, not `python`.",
		Impact:          "It has cost 6 calls and about 3 minutes in 3 runs.",
		ExpectedOutcome: got.ExpectedOutcome, Analysis: got.Analysis,
		Fix: finding.Fix{
			Summary:  "Tell agents in AGENTS.md: use `python3`, not `python`.",
			Context:  finding.Context{Kind: finding.GuidanceLine, File: "AGENTS.md", Text: "Use `python3`, not `python`. Otherwise you get `bash: python: command not found`."},
			DoneWhen: finding.Conditions{{Path: "AGENTS.md", Contains: "Use `python3`, not `python`"}},
		},
		Tags: []string{"environment"},
		Observations: []finding.Observation{{
			URL: "run:r0", Run: "r0", StartedAt: began, At: began.Add(30 * time.Second), Speaker: "codex", Role: finding.Agent,
			Quote: "$ cd . && python orders.py\nbash: python: command not found",
		}},
		Signatures: []string{"run:missing:python"},
		Bar:        finding.Bar{Runs: 3, PullRequests: 2},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTwoPullRequestsClearTheBar(t *testing.T) {
	for other, want := range map[string]int{"ACME/widgets": 1, "acme/gadgets": 0} {
		a, b := tell(0, deadEnd), tell(1, deadEnd)
		a.Opened, b.Opened = []collect.OpenedPullRequest{{Repo: repo, Number: 1}}, []collect.OpenedPullRequest{{Repo: other, Number: 2}}
		if got := problems(a, b); len(got.Candidates) != want || len(got.Sightings) != 1-want {
			t.Errorf("with the second in %s: candidates %q, sightings %q", other, titles(got.Candidates), titles(got.Sightings))
		}
	}
}

func TestAPassInAnotherCheckoutIsNoFlake(t *testing.T) {
	const twice = "$ go test\n--- FAIL: TestSum (0.00s)\n! 1\n$ go test\nok widgets\n@ edit sum.go\n"
	for dir, want := range map[string]int{"/srv/src/widgets": 1, "/srv/src/other": 0} {
		runs := []collect.Run{tell(0, twice), tell(1, twice), tell(2, twice)}
		for _, run := range runs {
			run.Steps[1].Dir, run.Steps[2].Dir = run.Dir, dir
		}
		if got := titles(problems(runs...).Candidates); len(got) != want {
			t.Errorf("rerun in %s: got %q", dir, got)
		}
	}
}

func TestFlakyJobs(t *testing.T) {
	failed, passed := collect.Check{Name: "e2e", Conclusion: "failure", Superseded: true}, collect.Check{Name: "e2e", Conclusion: "success"}
	for name, tt := range map[string]struct {
		checks []collect.Check
		want   []string
	}{
		"rerun":            {[]collect.Check{failed, passed}, []string{"Make the flaky CI check `e2e` reliable"}},
		"still failing":    {[]collect.Check{failed, {Name: "e2e", Conclusion: "failure"}}, nil},
		"cancelled":        {[]collect.Check{{Name: "e2e", Conclusion: "cancelled", Superseded: true}, passed}, nil},
		"another workflow": {[]collect.Check{failed, {Name: "e2e", Workflow: "nightly", Conclusion: "success"}}, nil},
	} {
		digests := []mine.Digest{mine.Summarize(tell(0, ""), repo), mine.Summarize(tell(1, ""), repo)}
		for i := range digests {
			digests[i].AddChecks(collect.PullRequest{Number: i + 1, Checks: tt.checks})
		}
		if got := titles(mine.Problems(digests).Candidates); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

// A later run of the loop must add to the right finding, and to no other.
func TestEachRunFindsItsFinding(t *testing.T) {
	for _, s := range stories(t) {
		for _, recorded := range problems(s.runs...).Candidates {
			for _, run := range s.runs {
				if !slices.ContainsFunc(problems(run).Sightings, func(d finding.Draft) bool { return dedup.Compare(recorded, d).Verdict == dedup.Same }) {
					t.Errorf("%s: %s alone would not add to %q", s.name, run.ID, recorded.Title)
				}
			}
		}
	}
}

// jumble returns runs made of the stories' steps, some of them cut short.
func jumble(tb testing.TB, random *rand.Rand, runs, steps int) (all []collect.Run) {
	var pool []collect.RunStep
	for _, s := range stories(tb) {
		pool = append(pool, s.runs[0].Steps...)
	}
	for n := range runs {
		run := tell(n, "")
		for len(run.Steps) < steps {
			at := random.IntN(len(pool))
			run.Steps = append(run.Steps, pool[at:min(at+4, len(pool))]...)
			last := &run.Steps[len(run.Steps)-1]
			last.Command, last.Text = last.Command[:random.IntN(len(last.Command)+1)], last.Text[random.IntN(len(last.Text)+1):]
		}
		all = append(all, run)
	}
	return all
}

func TestAnyRunsGiveValidDraftsInAnyOrder(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		runs := jumble(t, random, 12, 40)
		result := problems(runs...)
		for i, d := range slices.Concat(result.Candidates, result.Sightings) {
			_, distinct := finding.Spread(d.Observations)
			if err := d.Validate(); err != nil || distinct != len(d.Observations) || d.Bar.ClearedBy(d.Observations) != (i < len(result.Candidates)) {
				t.Errorf("seed %d: %q has %d observations of %d runs (%v)", seed, d.Title, len(d.Observations), distinct, err)
			}
		}
		random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
		if diff := cmp.Diff(result, problems(runs...)); diff != "" {
			t.Fatalf("seed %d: the order of the runs matters:\n%s", seed, diff)
		}
	}
}

func TestDigestsLetTranscriptsGo(t *testing.T) {
	const runs, size = 20, 128 << 10
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	var digests []mine.Digest
	for n := range runs {
		run := tell(n, deadEnd)
		run.Steps[1].Text += strings.Repeat("x", size)
		run.Steps[3].Command += " " + strings.Repeat("x", size)
		digests = append(digests, mine.Summarize(run, repo))
	}
	if held := heap() - before; held > runs*size/2 || len(mine.Problems(digests).Candidates) != 1 {
		t.Errorf("%d digests hold %d bytes, and must give one candidate", runs, held)
	}
}

func BenchmarkProblems(b *testing.B) {
	for _, n := range []int{100, 1000} {
		runs := jumble(b, rand.New(rand.NewPCG(1, 0)), n, 100)
		b.Run(fmt.Sprint(n, " runs"), func(b *testing.B) {
			for b.Loop() {
				problems(runs...)
			}
		})
	}
}

func BenchmarkRealRuns(b *testing.B) {
	runs := slices.Concat(sharedRuns(b, "claude-context-evaluator"), sharedRuns(b, "claude-entireio"))
	for b.Loop() {
		problems(runs...)
	}
}

func TestASentenceEndsOnce(t *testing.T) {
	const steps = "$ mvn test\nbash: mvn: command not found.\n! 127\n$ ./mvnw test\n"
	d := problems(tell(0, steps), tell(1, steps), tell(2, steps)).Candidates[0]
	if text := d.Problem + d.Fix.Context.Text; strings.Contains(text, ".`.") || !strings.HasSuffix(text, "not found.`") {
		t.Errorf("got %q", text)
	}
}
