package gitremote

import "testing"

func TestRepo(t *testing.T) {
	for url, want := range map[string]string{
		"https://github.com/acme/widgets.git\n":  "acme/widgets",
		"https://u:pw@example.com/acme/widgets/": "acme/widgets",
		"git@github.com:acme/widgets.js.git":     "acme/widgets.js",
		"ssh://git@example.com:22/acme/widgets":  "acme/widgets",
		"/srv/git/widgets.git":                   "",
	} {
		if got := Repo(url); got != want {
			t.Errorf("Repo(%q) = %q, want %q", url, got, want)
		}
	}
}
