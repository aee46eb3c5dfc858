package finding

import "slices"

// Places returns where the problem is: the draft's paths, then the other files that it was seen in.
func (d Draft) Places() []string {
	places := slices.Clone(d.Paths)
	for _, o := range d.Observations {
		if o.Path != "" && !slices.Contains(places, o.Path) {
			places = append(places, o.Path)
		}
	}
	return places
}
