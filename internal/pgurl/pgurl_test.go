package pgurl_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/pastwork/pastwork/internal/pgurl"
)

func TestErrorsNameTheCause(t *testing.T) {
	for address, want := range map[string]string{
		"host=db password=secret":                     "must look like postgres://",
		"postgres://me:secret/db":                     "must look like postgres://",
		"postgres://me:se@secret@db/db":               "percent-encoded",
		"postgres://me:12/secret@db/db":               "percent-encoded",
		"postgres://me:%secret@db/db":                 "percent-encoded",
		"postgres://db/db?password=%secret":           "percent-encoded",
		"postgres://me:secret@db/db?sslmode=perhaps":  "sslmode",
		"postgres://db/db?sslmode=no&password=secret": "sslmode",
		"postgres://me:secret@db:99999/db":            "port",
	} {
		if _, err := pgurl.Parse(address); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q and no password", address, err, want)
		}
	}
}

func TestAPasswordIsOnlyEverThePassword(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Split(`@/?#%:&=, []'\`, ""), "secret", "secret", "5432", "é")
	for range 2000 {
		password := ""
		for range 1 + random.IntN(6) {
			password += pieces[random.IntN(len(pieces))]
		}
		config, err := pgurl.Parse("postgres://me:" + password + "@db/findings?sslmode=disable")
		shown := fmt.Sprint(err)
		if err == nil {
			shown = fmt.Sprint(config.User, config.Host, config.Database, config.RuntimeParams)
		}
		if strings.Contains(shown, "secret") {
			t.Fatalf("the password %q shows in %s", password, shown)
		}
		config, err = pgurl.Parse("postgres://" + url.UserPassword("me", password).String() + "@db/findings?sslmode=disable")
		if err != nil || config.Password != password {
			t.Fatalf("the encoded password %q was not read: %v", password, err)
		}
	}
}
