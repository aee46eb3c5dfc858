package lineartest

import (
	"cmp"
	"math"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pastwork/pastwork/internal/fakegraphql"
)

// Linear's sizes of pages.
const (
	defaultPage = 50
	maxPage     = 250
)

// complexity prices q as if every page were full, and refuses page sizes that Linear does.
// A scalar costs a tenth of a point and an object one. Where the published
// rule is unclear it takes the dearer reading: pageInfo is charged for each node.
func complexity(q *fakegraphql.Query) int {
	var tenths int
	q.Measure(func(field *ast.Field, parents int) int {
		if len(field.SelectionSet) == 0 {
			tenths += parents
			return parents
		}
		args := q.Arguments(field.Arguments)
		if args["first"] == nil && !selectsNodes(field) {
			tenths += 10 * parents
			return parents
		}
		given := args["first"] != nil
		size := args.Number("first")
		if given && (size < 1 || size > maxPage) {
			q.Refuse("", "Argument Validation Error: first must be from 1 to %d, not %d", maxPage, size)
		}
		return min(parents*cmp.Or(size, defaultPage), math.MaxInt32)
	})
	return (tenths + 9) / 10
}

func selectsNodes(field *ast.Field) bool {
	for _, selection := range field.SelectionSet {
		if f, ok := selection.(*ast.Field); ok && f.Name == "nodes" {
			return true
		}
	}
	return false
}
