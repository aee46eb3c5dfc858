package ghapi

import "context"

// Viewer returns the login of the token's account as REST writes it, with [bot] after an app's.
// It asks GraphQL, since REST refuses to tell an app or a workflow who it is.
func (t *Transport) Viewer(ctx context.Context) (string, error) {
	var query struct{ Viewer struct{ Login string } }
	if err := t.GraphQLClient().Query(ctx, &query, nil); err != nil {
		return "", Cause(err)
	}
	if query.Viewer.Login == "" {
		return "", &Error{Kind: ErrUnavailable, Message: "it did not say whose the token is"}
	}
	return query.Viewer.Login, nil
}
