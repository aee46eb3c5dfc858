package githubtest

import (
	"fmt"
	"net/http"

	"github.com/pastwork/pastwork/internal/fakegraphql"
)

// witnesses names, for each of GitHub's interfaces, a field that it demands.
var witnesses = map[string]string{
	"Node": "id", "Actor": "login", "Comment": "authorAssociation", "Minimizable": "isMinimized", "GitObject": "oid",
	"Closable": "closed", "Labelable": "closed", "Assignable": "closed", "UniformResourceLocatable": "url",
}

// execute answers q. If starved, every object below the top level is lost.
func (s *Server) execute(w http.ResponseWriter, q *query, starved bool) {
	executor := fakegraphql.Executor{Name: "githubtest", Witnesses: witnesses}
	if starved {
		executor.Failure = new(outOfResources())
	}
	if q.Refusal == nil {
		s.usage.Points += q.cost()
	}
	respond(w, http.StatusOK, executor.Execute(q.Query, s.rootObject(q)))
}

func outOfResources() problem {
	return problem{Type: "RESOURCE_LIMITS_EXCEEDED", Message: "Resource limits for this query exceeded."}
}

func notFound(format string, args ...any) problem {
	return problem{Type: "NOT_FOUND", Message: "Could not resolve to " + fmt.Sprintf(format, args...) + "."}
}

func forbidden() problem {
	return problem{Type: "FORBIDDEN", Message: "Resource not accessible by personal access token"}
}
