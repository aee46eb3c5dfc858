package redact

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/lazy"
)

// value is a password or key as a command line or a settings file gives it.
const value = `(?:"([^"\n]+)"|'([^'\n]+)'|\\?["']?([^\s"'\x60;&,\\]+))`

// pathStart is what may stand just before a path: nothing, punctuation, an option, an escape or a colour code.
const pathStart = `(?:^|[^\w.~)\]}-]|(?:^|\s)-[A-Za-z]|\\[nt]|\[[\d;]*m)`

// notAnAddress matches a git remote, a package at a version and an image at a scale.
var notAnAddress = lazy.Regexp(`^git@|(?:@|%40)v?\d+\.\d|@\dx\.`)

func ownRules() []rule {
	words := strings.Fields
	var atSign []string // a keyword has two characters
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		atSign = append(atSign, "@"+string(c))
	}
	return []rule{
		{ // credentials in a URL
			keywords: append(atSign, "@["), withinWords: true, pattern: lazy.Regexp(`://([^\s/"'<>]+|[^\s/:"'<>]*:[^\s\d/"'<>@][^\s"'<>@]*)@[\w\[]`),
			harmless: func(_, _, user string) bool { return user == "git" || placeholder(user) },
		},
		{ // and in its query
			keywords: words("token= key= secret= password= sig= signature= credential="), harmless: excusePlaceholder,
			pattern: lazy.Regexp(`(?i)[?&][\w-]*(?:token|key|secret|password|sig|signature|credential)=([^\s&"'<>)]{6,})`),
		},
		{ // a token with a known prefix, even if cut short or of a newer length
			keywords: words("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- lin_api_ lin_oauth_ sk- _live_ xox npm_ akia asia aiza"),
			pattern: lazy.Regexp(`(?:gh[pousr]_|github_pat_|glpat-|lin_(?:api|oauth)_|\bsk-(?:ant|proj|or|svcacct)-|\b[sr]k_live_|\bxox[abeprs]-|\bAIza)[\w-]{8,}` +
				`|\b(?:sk-|npm_)[A-Za-z0-9]{24,}|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`),
		},
		{ // a variable or option whose name says that it is secret
			keywords: words("token secret pass _pwd _key -key apikey"), harmless: excusePlaceholder,
			worthTrying: func(line string) bool { return strings.Contains(line, "=") || strings.Contains(line, "--") },
			pattern: lazy.Regexp(`(?:(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|_PASS|_PWD|(?:API|ACCESS|SECRET|PRIVATE)_?KEY|_authToken|(?i:\bpassword|_password|_secret|_access_key))=` +
				`|--(?:[a-z]+-)?(?:token|secret|password|api-key)=|\s--(?:[a-z]+-)?password )` + value),
		},
		{ // the same in JSON or YAML
			keywords: words(`password secret token _key apikey`), harmless: excusePlaceholder,
			worthTrying: func(line string) bool {
				return strings.Contains(line, `":`) || strings.Contains(line, "assword: ") || strings.Contains(line, "ASSWORD: ")
			},
			pattern: lazy.Regexp(`(?i)(?:password|secret|_token|api_?key|access_?key)\\?": ?\\?"([^"\\]+)|password: +["']?([^\s"']*\d[^\s"']*)`),
		},
		{ // the same in a sentence, where only a digit tells it from a word
			keywords: words("password passphrase"), harmless: excusePlaceholder,
			worthTrying: func(line string) bool { return strings.Contains(line, " is") },
			pattern:     lazy.Regexp(`(?i)\bpass(?:word|phrase)(?: for \S+)? is:? ["'\x60]?((?:[^\s"'\x60,]*\pL[^\s"'\x60,]*\d|\d[^\s"'\x60,]{3})[^\s"'\x60,]*)`),
		},
		{ // an HTTP header
			keywords: words("authorization bearer api-key cookie"), harmless: excusePlaceholder,
			pattern: lazy.Regexp(`(?i)(?:authorization["']?: *["']?(?:bearer|basic|token) +|\bx-api-key: *)([\w.~+/=-]{6,})|\bbearer +([\w.~+/=-]{24,})|\bcookie: *([\w-]+=[^"'\n]+)`),
		},
		{ // a password beside its user, as curl and mysql take it
			keywords: words("curl mysql sshpass login"), harmless: excusePlaceholder,
			pattern: lazy.Regexp(`\bcurl\b.*?\s(?:-u|--user)[ =]?["']?[^\s:"']+:([^\s"']+)|\bmysql\w* .*?\B-p([^\s-]\S*)|\b(?:sshpass|docker login(?: \S+)*?) -p ?` + value),
		},
		{
			keywords: append(slices.Clone(atSign), "%40"), replacement: address, withinWords: true,
			pattern:  lazy.Regexp(`[\pL\pN][\pL\pN._%+-]*(?:@|%40)(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}\b`),
			harmless: func(_, _, found string) bool { return notAnAddress().MatchString(found) },
		},
		{
			keywords: words(`/home/ /users/ /root`), replacement: home, withinWords: true,
			pattern: lazy.Regexp(pathStart + `(?:` +
				`((?:/mnt/[a-z]|/[a-z]|/var|/private|/usr|/export)?/(?:home|Users)/[\pL\pN_][\pL\pN_.@-]*)` +
				`|(/root)(?:[/\s"':]|$))`),
		},
		{ // on Windows, where the name may hold spaces
			keywords: words(`:/users/ \users\ \users/ /users\ //users/`), replacement: home,
			pattern: lazy.Regexp(pathStart + `(?:` +
				`([A-Za-z]:[\\/]+(?i:users)[\\/]+(?:[\pL\pN_. -]+\b)?[\pL\pN_.~-]*)(?:[\\/"']|$)` +
				`|([A-Za-z]:[\\/]+(?i:users)[\\/]+[\pL\pN_.~-]+))`),
		},
		{ // a home folder as agents flatten it into the name of a project's folder
			keywords: words("/-users- /-home-"), replacement: home, pattern: lazy.Regexp(`/(-(?:Users|home)-[\pL\pN_.]+)`),
		},
	}
}

func excusePlaceholder(_, _, private string) bool { return placeholder(private) }

// placeholder reports whether text only stands for a secret, as "$TOKEN" and "<token>" do.
func placeholder(text string) bool {
	return strings.ContainsAny(text[:1], "$<{=") || strings.Trim(text, "*.…") == "" || strings.HasPrefix(text, secret)
}
