package github

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	rest "github.com/google/go-github/v62/github"
	"golang.org/x/sync/errgroup"

	"github.com/pastwork/pastwork/internal/ghapi"
)

const maxRESTPages = 100

// restPages returns every page of a REST list, in order. The first says how many
// there are, and the others are read side by side.
func restPages[Page any](ctx context.Context, get func(ctx context.Context, number int) (Page, *rest.Response, error)) ([]Page, error) {
	var pages []Page
	for last := 1; len(pages) < last; {
		if last > maxRESTPages {
			return nil, fmt.Errorf("%w (there are %d pages, and at most %d are read)", ErrIncomplete, last, maxRESTPages)
		}
		next := len(pages)
		pages = append(pages, make([]Page, last-next)...)
		group, ctx := errgroup.WithContext(ctx)
		for i := next; i < len(pages); i++ {
			group.Go(func() error {
				page, resp, err := get(ctx, i+1)
				if pages[i] = page; err == nil && i == len(pages)-1 {
					last = max(last, resp.NextPage, resp.LastPage)
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, ghapi.Cause(err)
		}
	}
	return pages, nil
}

// repoOf returns the repository in a web address, which has its present name, or else the name that was asked for.
func repoOf(webURL, asked string) string {
	u, err := url.Parse(webURL)
	if err != nil {
		return asked
	}
	if parts := strings.Split(u.Path, "/"); len(parts) > 3 {
		return parts[1] + "/" + parts[2]
	}
	return asked
}
