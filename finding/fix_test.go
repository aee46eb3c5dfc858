package finding_test

import (
	"testing"
	"testing/fstest"

	"github.com/pastwork/pastwork/finding"
)

func TestConditions(t *testing.T) {
	files := fstest.MapFS{"docs/A.md": {Data: []byte("\ufeffWrap\r\n  Errors.\r\n")}}
	holds := func(conditions ...finding.Condition) bool {
		ok, err := finding.Conditions(conditions).Hold(files)
		must(t, err)
		return ok
	}
	for _, test := range []struct {
		condition finding.Condition
		words     string
		want      bool
	}{
		{finding.Condition{Path: "docs"}, "docs exists", true},
		{finding.Condition{Path: "B.md"}, "B.md exists", false},
		{finding.Condition{Path: "B.md", Absent: true}, "B.md does not exist", true},
		{finding.Condition{Path: "docs/A.md", Absent: true}, "docs/A.md does not exist", false},
		{finding.Condition{Path: "docs/A.md", Contains: "wrap errors"}, `docs/A.md contains "wrap errors"`, true},
		{finding.Condition{Path: "docs/A.md", Contains: "panic"}, `docs/A.md contains "panic"`, false},
		{finding.Condition{Path: "docs/A.md", Lacks: "panic"}, `docs/A.md does not contain "panic"`, true},
		{finding.Condition{Path: "B.md", Lacks: "panic"}, `B.md does not contain "panic"`, true},
		{finding.Condition{Path: "docs/A.md", Contains: "wrap", Lacks: "errors"}, `docs/A.md contains "wrap" and not "errors"`, false},
		{finding.Condition{Path: "B.md", Contains: "a", Lacks: "b"}, `B.md contains "a" and not "b"`, false},
	} {
		equal(t, "words", test.condition.String(), test.words)
		equal(t, test.words, holds(test.condition), test.want)
		equal(t, "after one that holds", holds(finding.Condition{Path: "docs"}, test.condition), test.want)
	}
	equal(t, "no conditions", holds(), false)

	if ok, err := (finding.Conditions{{Path: "docs", Lacks: "a"}}).Hold(files); ok || err == nil {
		t.Errorf("a file that cannot be read gives %v, %v; want an error", ok, err)
	}
}
