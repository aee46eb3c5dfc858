package topic

import (
	"slices"
	"strings"
	"unicode"
)

// A cue is a list of phrases, separated by commas. Each matches whole words, or with a final * their start.
type cue string

const (
	security cue = `secur*,insecur*,vulnerab*,exploit*,attack*,malicious*,injection,injected,sanitiz*,sanitis*,unsanitiz*,unescaped,
escaping,untrusted,xss,csrf,ssrf,xxe,rce,idor,cve,cwe,owasp,cors,csp,redos,toctou,traversal,symlink*,deserializ*,secret*,credential*,
password*,passphrase*,token*,api key*,private key*,signing key*,auth,authn,authz,authent*,authoriz*,authoris*,unauth*,oauth,jwt,permission*,
privilege*,access control,encrypt*,decrypt*,crypto*,md5,sha1,tls,ssl,certificate*,cookie*,sensitive,privacy,pii,personal data,
user input,input validation,unvalidated,open redirect,denial of service,buffer overflow,use after free,constant time,timing,raw sql,sql built,shell command,eval,
innerhtml,sandbox*,spoof*,forge*,unpinned,supply chain,plaintext,cleartext`
	defect cue = `bug,buggy,crash*,panic*,segfault*,deadlock*,race,races,racy,leak*,overflow*,underflow*,off by one,out of bounds,out of range,
dereferenc*,nil pointer,null pointer,nullpointer*,npe,corrupt*,data loss,loses,lost,infinite loop,hangs,hang,breaks,broke,broken,
regress*,outage,incident,use after free,double free,divide by zero,division by zero,divides by zero,uninitiali*,vulnerab*,injection,
will fail,will throw,throws when,throws if,fails when,fails if,fails on,fails for,will break,never closed,never released,never returns,
never unlock*,never rolled back,not thread safe,swallows,skips the last,drops the last,
is inverted,wrong result*,wrong value*,returns the wrong,incorrect result*,charged twice,charges twice,double charg*,silently drop*,times out`
	deferral cue = `follow up,followup,later,separate pr,separate pull request,separately,another pr,next pr,future pr,out of scope,
not in this pr,not in this pull request,for now,tracked in,defer*,backlog,pre existing,preexisting`
	hedge cue = `nit,nitpick,optional,not a bug,typo,non blocking,nonblocking,style,wording,in theory,theoretical*`
)

// Security reports whether text touches on security. It errs towards yes.
func Security(text string) bool { return security.in(text) }

// Defect reports whether text says, without hedging, that code misbehaves.
func Defect(text string) bool { return defect.in(text) && !hedge.in(text) }

// Deferral reports whether a reply puts a change off, which grants that it is wanted.
func Deferral(reply string) bool { return deferral.in(reply) }

// Mentions reports whether text holds one of the phrases: they are in lower case and
// separated by commas, and each matches whole words or, with a final *, their start.
func Mentions(text, phrases string) bool { return cue(phrases).in(text) }

func (c cue) in(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	spaced := " " + strings.Join(words, " ") + " "
	return slices.ContainsFunc(strings.Split(string(c), ","), func(phrase string) bool {
		phrase, open := strings.CutSuffix(strings.TrimSpace(phrase), "*")
		if open {
			return strings.Contains(spaced, " "+phrase)
		}
		return strings.Contains(spaced, " "+phrase+" ")
	})
}
