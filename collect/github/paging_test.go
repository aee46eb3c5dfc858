package github

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A changingList serves ascending IDs as a connection, and calls spoil on each page before it is sent.
type changingList struct {
	mu    sync.Mutex
	ids   []int
	spoil func(*page[identified])
}

func (l *changingList) RoundTrip(req *http.Request) (*http.Response, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var request struct {
		Query     string
		Variables struct {
			Size   int
			Cursor string
		}
	}
	if err := json.NewDecoder(req.Body).Decode(&request); err != nil {
		return nil, err
	}
	cursor, noCursor := strconv.Atoi(request.Variables.Cursor)
	from, to := 0, len(l.ids)
	if strings.Contains(request.Query, "last:") {
		if noCursor == nil {
			to, _ = slices.BinarySearch(l.ids, cursor)
		}
		from = max(0, to-request.Variables.Size)
	} else {
		if noCursor == nil {
			from, _ = slices.BinarySearch(l.ids, cursor+1)
		}
		to = min(to, from+request.Variables.Size)
	}
	p := &page[identified]{TotalCount: len(l.ids), Nodes: []*identified{}}
	for _, id := range l.ids[from:to] {
		p.Nodes = append(p.Nodes, &identified{strconv.Itoa(id)})
		p.PageInfo.StartCursor, p.PageInfo.EndCursor, p.PageInfo.HasNextPage = p.Nodes[0].ID, strconv.Itoa(id), to < len(l.ids)
	}
	l.spoil(p)
	body, err := json.Marshal(p)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(fmt.Appendf(nil, `{"data":{"node":{"items":%s}}}`, body)))}, err
}

func listOf(n int) *changingList {
	l := new(changingList)
	for id := range n {
		l.ids = append(l.ids, id)
	}
	return l
}

func (l *changingList) read(t *testing.T) ([]int, error) {
	client, err := New(Options{Token: StaticToken("secret"), APIURL: "http://127.0.0.1", Transport: l})
	if err != nil {
		t.Fatal(err)
	}
	nodes, err := connection[identified]{client: client, limit: new(pageLimit), owner: nodeAt("List", "1", pin{}), name: "items"}.all(t.Context(), nil)
	return records(nodes, func(n identified) int { id, _ := strconv.Atoi(n.ID); return id }), err
}

// Whatever is appended or deleted between pages, each entry that was there throughout is read once and in order.
func TestPagingLosesNothing(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := random.IntN(8)*100 + random.IntN(5) + random.IntN(2)*random.IntN(100)
		list, next, churn := listOf(size), size, 1+random.IntN(4)
		list.spoil = func(*page[identified]) {
			for range min(random.IntN(churn), len(list.ids)) {
				i := random.IntN(len(list.ids))
				list.ids = slices.Delete(list.ids, i, i+1)
			}
			for range random.IntN(churn) {
				list.ids, next = append(list.ids, next), next+1
			}
		}
		got, err := list.read(t)
		if _, restarts := errors.AsType[shiftedError](err); restarts && churn > 1 {
			continue
		}
		if err != nil || !slices.IsSorted(got) || len(slices.Compact(slices.Clone(got))) != len(got) {
			t.Fatalf("seed %d: %v, %v", seed, got, err)
		}
		for _, id := range list.ids {
			if _, found := slices.BinarySearch(got, id); !found && id < size {
				t.Fatalf("seed %d: lost %d of %d", seed, id, size)
			}
		}
	}
}

func TestPagingRefusesWhatDoesNotAddUp(t *testing.T) {
	for name, spoil := range map[string]func(*page[identified]){
		"a null entry":        func(p *page[identified]) { p.Nodes[0] = nil },
		"an entry dropped":    func(p *page[identified]) { p.Nodes = p.Nodes[1:] },
		"an early end":        func(p *page[identified]) { p.PageInfo.HasNextPage = false },
		"a cursor that stays": func(p *page[identified]) { p.PageInfo.EndCursor, p.PageInfo.HasNextPage = "0", true },
	} {
		list := listOf(150)
		list.spoil = spoil
		if got, err := list.read(t); !errors.Is(err, ErrIncomplete) {
			t.Errorf("%s: %d entries, %v", name, len(got), err)
		}
	}
}
