package linear

import "context"

// stateIDs returns the states of those names, in every team unless ofTeam picks one.
func (c *Client) stateIDs(ctx context.Context, ofTeam filter, names []string) ([]string, error) {
	states, err := c.api.States(ctx, ofTeam, true)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, name := range names {
		named, err := states.Named(name)
		if err != nil {
			return nil, err
		}
		for _, state := range named {
			ids = append(ids, state.ID)
		}
	}
	return ids, nil
}
