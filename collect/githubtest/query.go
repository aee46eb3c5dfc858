package githubtest

import (
	"io"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pastwork/pastwork/internal/fakegraphql"
)

// GitHub's limits.
const (
	maxPage     = 100
	maxNodes    = 500_000
	maxCommits  = 250
	maxFiles    = 3000
	hourlyLimit = 5000
)

// A query is a parsed GraphQL request and its price.
type query struct {
	*fakegraphql.Query
	nodes, fetches int
}

func parseQuery(body io.Reader) *query {
	q := &query{Query: fakegraphql.Parse(body)}
	if q.Mutates() {
		q.Refuse("", "githubtest: a mutation is not supported; write through REST")
	}
	q.Measure(q.measureField)
	if q.nodes > maxNodes {
		q.Refuse("MAX_NODE_LIMIT_EXCEEDED", "This query requests up to %d possible nodes which exceeds the maximum limit of 500,000.", q.nodes)
	}
	return q
}

func (q *query) cost() int { return max(1, (q.fetches+50)/100) }

// measureField checks a page's size, and returns how many objects a field can yield for that many parents.
func (q *query) measureField(field *ast.Field, parents int) int {
	args := q.Arguments(field.Arguments)
	first, last := args["first"] != nil, args["last"] != nil
	size := args.Number("first") + args.Number("last")
	switch {
	case first && last:
		q.Refuse("", "Passing both `first` and `last` to paginate the `%s` connection is not supported.", field.Name)
	case (first || last) && (size < 1 || size > maxPage):
		q.Refuse("EXCESSIVE_PAGINATION", "Requesting %d records on the `%s` connection is outside the limit of 1 to 100 records.", size, field.Name)
	case first || last:
		q.fetches += parents
		q.nodes += parents * size
		return min(parents*size, maxNodes+1)
	case args["ids"] != nil:
		if size = len(args.List("ids")); size > maxPage {
			q.Refuse("ARGUMENT_LIMIT", "You may not provide more than 100 node ids; you provided %d.", size)
		}
		return parents * size
	}
	return parents
}
