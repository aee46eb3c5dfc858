package githubtest

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
)

// A Fault is one way in which GitHub fails.
type Fault string

// The faults. A write that meets CutReply or LostReply takes effect; under the others it does not.
const (
	BadGateway     Fault = "bad gateway"     // 502 with HTML
	EmptyObject    Fault = "empty object"    // 200 with {}
	NullData       Fault = "null data"       // 200 with {"data":null}
	PartialData    Fault = "partial data"    // 200 with nulls and errors; in REST, a 502
	CutReply       Fault = "cut reply"       // the connection ends halfway through the body
	PrimaryLimit   Fault = "primary limit"   // none remaining: 200 in GraphQL, 403 in REST
	SecondaryLimit Fault = "secondary limit" // 403 with Retry-After
	LostReply      Fault = "lost reply"      // 502 after the work is done; only writes meet it
)

// ReadFaults returns the faults that a read can meet.
func ReadFaults() []Fault {
	return []Fault{BadGateway, EmptyObject, NullData, PartialData, CutReply, PrimaryLimit, SecondaryLimit}
}

type plannedFault struct {
	fault Fault
	when  func(Request) bool
}

// FailAt makes the nth request from now fail, counting from 1.
// For [LostReply], only writes are counted.
func (s *Server) FailAt(n int, fault Fault) {
	s.FailWhen(fault, func(Request) bool { n--; return n == 0 })
}

// FailFrom is like [Server.FailAt], but the fault lasts until [Server.Recover].
func (s *Server) FailFrom(n int, fault Fault) {
	s.FailWhen(fault, func(Request) bool { n--; return n <= 0 })
}

// FailWhen makes each request fail for which when reports true.
// It is called for one request at a time, and must not call the server.
func (s *Server) FailWhen(fault Fault, when func(Request) bool) {
	if fault != LostReply && !slices.Contains(ReadFaults(), fault) {
		panic(fmt.Sprintf("githubtest: %q is not a fault", fault))
	}
	defer s.lock()()
	s.faults = append(s.faults, plannedFault{fault, when})
}

// Recover cancels every fault.
func (s *Server) Recover() {
	defer s.lock()()
	s.faults = nil
}

// nextFault asks every plan, since each keeps its own count. The last to match wins.
func (s *Server) nextFault(request Request) (fault Fault) {
	for _, plan := range s.faults {
		if (plan.fault != LostReply || request.Write) && plan.when(request) {
			fault = plan.fault
		}
	}
	return fault
}

// preempt reports whether the fault answered in place of the API.
func (s *Server) preempt(w http.ResponseWriter, fault Fault, graphQL bool) bool {
	wait := int64(math.Ceil(s.options.RetryAfter.Seconds()))
	switch {
	case fault == BadGateway, fault == PartialData && !graphQL:
		badGateway(w)
	case fault == EmptyObject:
		respond(w, http.StatusOK, object{})
	case fault == NullData:
		respond(w, http.StatusOK, object{"data": nil})
	case fault == PrimaryLimit:
		const message = "API rate limit exceeded for user ID 1."
		w.Header().Set("X-RateLimit-Limit", strconv.Itoa(hourlyLimit))
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(s.now().Unix()+wait, 10))
		if graphQL {
			respond(w, http.StatusOK, object{"errors": []problem{{Type: "RATE_LIMITED", Message: message}}})
		} else {
			refuse(w, http.StatusForbidden, message)
		}
	case fault == SecondaryLimit:
		w.Header().Set("Retry-After", strconv.FormatInt(wait, 10))
		respond(w, http.StatusForbidden, object{
			"message":           "You have exceeded a secondary rate limit.",
			"documentation_url": "https://docs.github.com/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
		})
	default:
		return false
	}
	return true
}

// deliver sends a finished reply, or as much of it as the fault lets through.
func deliver(w http.ResponseWriter, reply *httptest.ResponseRecorder, fault Fault) {
	if fault == LostReply {
		badGateway(w)
		return
	}
	body := reply.Body.Bytes()
	maps.Copy(w.Header(), reply.Header())
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if fault == CutReply {
		body = body[:len(body)/2]
	}
	w.WriteHeader(reply.Code)
	_, _ = w.Write(body) // the client may have gone
}

func badGateway(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(http.StatusBadGateway)
	_, _ = w.Write([]byte("<html><body><h1>502 Bad Gateway</h1></body></html>\n"))
}
