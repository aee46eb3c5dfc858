package judge

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// ordinary variables are what any program needs to start, and to reach the network.
	ordinary = strings.Fields(`PATH HOME USER LOGNAME LANG LC_ALL TZ TMPDIR
		XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
		HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS
		SystemRoot ComSpec PATHEXT USERPROFILE APPDATA LOCALAPPDATA TEMP TMP`)
	// withheld variables would let a judge do the writing that it may only propose.
	withheld = strings.Fields(`GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN LINEAR_API_KEY
		PASTWORK_TRIAGE_TOKEN PASTWORK_APP_KEY PASTWORK_STORE`)
	// withheldShape finds their like under any name.
	withheldShape = regexp.MustCompile(`gh[pousr]_\w{20}|github_pat_\w{20}|lin_(?:api|oauth)_\w{20}|postgres(?:ql)?://`)
	secretName    = regexp.MustCompile(`(?i)key|token|secret|password`)
)

// environment returns a program's variables, and the secrets among their values.
// It admits by name, since nobody can list what a secret may be called.
func environment(o Options, own []string) (env []string, keys secrets, err error) {
	env = []string{} // nil would mean all of ours
	if o.Getenv == nil {
		return env, nil, nil
	}
	for _, name := range slices.Concat(ordinary, own, o.PassEnv) {
		value, asked := o.Getenv(name), slices.Contains(o.PassEnv, name)
		switch bare, _, assigned := strings.Cut(name, "="); {
		case assigned:
			return nil, nil, fmt.Errorf("name the variable to pass to the judge, without its value: %s", bare)
		case slices.Contains(withheld, strings.ToUpper(name)) || holdsWithheld(value, o.Getenv):
			if asked {
				return nil, nil, fmt.Errorf("%s holds a GitHub or Linear token or the store's address, which no judge is given", name)
			}
		case value != "":
			env, keys = append(env, name+"="+value), append(keys, secretIn(name, value))
		case asked:
			return nil, nil, fmt.Errorf("%s is to be passed to the judge, but is not set", name)
		}
	}
	return env, keys, nil
}

func holdsWithheld(value string, getenv func(string) string) bool {
	return withheldShape.MatchString(value) || slices.ContainsFunc(withheld, func(name string) bool {
		secret := strings.TrimSpace(getenv(name))
		if name == "PASTWORK_STORE" && !strings.ContainsAny(secret, `/\`) {
			return false // a bare file name says nothing of where the store is
		}
		return len(secret) >= shortestSecret && strings.Contains(value, secret)
	})
}

func secretIn(name, value string) string {
	if secretName.MatchString(name) {
		return strings.TrimSpace(value)
	}
	if address, err := url.Parse(value); err == nil {
		password, _ := address.User.Password()
		return password
	}
	return ""
}
