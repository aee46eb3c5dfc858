package collect

import (
	"fmt"
	"regexp"
)

var repoName = regexp.MustCompile(`^([\w-]+)/(\.*[\w-][\w.-]*)$`)

// SplitRepo splits "OWNER/NAME". Both parts are safe to put in a URL's path.
func SplitRepo(repo string) (owner, name string, err error) {
	match := repoName.FindStringSubmatch(repo)
	if match == nil {
		return "", "", fmt.Errorf("%q is not a repository; write it as OWNER/NAME", repo)
	}
	return match[1], match[2], nil
}
