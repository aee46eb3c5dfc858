// Package pgurl turns a PostgreSQL URL into the settings with which the store and the queue connect.
package pgurl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

var (
	errNotAURL     = errors.New("the address must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	errCredentials = errors.New("the URL's user name or password has a character that must be percent-encoded, such as %40 for @, %2F for / or %25 for %")
)

// Is reports whether address is meant as a PostgreSQL URL.
func Is(address string) bool {
	return strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
}

// Parse reads a URL as libpq does. No error, now or on connecting, holds any of the password.
func Parse(url string) (*pgx.ConnConfig, error) {
	if !Is(url) {
		return nil, errNotAURL
	}
	_, rest, _ := strings.Cut(url, "://")
	at := strings.LastIndex(rest, "@")
	if at >= 0 && strings.ContainsAny(rest[:at], "@/?") {
		return nil, errCredentials // or part of the password would pass for a host or database, which errors name
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, fault(rest[at+1:])
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "pastwork")
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.AfterConnect = prepare
	return config, nil
}

// fault says what is wrong with a URL, given the part after its credentials.
// pgx's own error hides only the passwords that it can recognise.
func fault(server string) error {
	if regexp.MustCompile(`^[^/?,\[]*:\d*[^\d/?,]`).MatchString(server) {
		return errNotAURL // a port that is no number is likely a password with no host after it
	}
	server = regexp.MustCompile(`(?is)password=.*`).ReplaceAllString(server, "password=")
	_, err := pgx.ParseConfig("postgres://" + server)
	return cmp.Or(err, errCredentials)
}

func prepare(ctx context.Context, conn *pgconn.PgConn) error {
	if encoding := conn.ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold all text: create one with ENCODING 'UTF8'", encoding)
	}
	// By default a server takes two hours to notice that a machine has vanished, and keeps its locks meanwhile.
	return conn.Exec(ctx, "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10").Close()
}
