// Package sqlstore is [finding.Store] over database/sql, in SQL that SQLite
// and PostgreSQL share. What differs between them is in a [Dialect].
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// A Dialect is what one kind of database does in its own way.
type Dialect interface {
	// BytewiseText is the column type for text that sorts by its bytes.
	BytewiseText() string
	// SchemaVersion returns 0 for an empty database, and an error for another program's.
	SchemaVersion(ctx context.Context, tx *sql.Tx) (int, error)
	// SetSchemaVersion takes effect if tx commits.
	SetSchemaVersion(ctx context.Context, tx *sql.Tx, version int) error
	// LockSchema keeps other migrations out until tx ends.
	LockSchema(ctx context.Context, tx *sql.Tx) error
	// Busy reports whether err means that a transaction gave way to another,
	// had no effect, and can run again.
	Busy(err error) bool
}

// patience is how long a transaction is tried again while the database is busy.
const patience = time.Minute

// A Store is a [finding.Store] in a SQL database.
type Store struct {
	db         *sql.DB
	dialect    Dialect
	migrations []string
	readOnly   bool
}

// Open creates or migrates the schema in db as needed. It takes over db, and closes it on failure.
func Open(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	return open(ctx, &Store{db: db, dialect: dialect, migrations: migrations(dialect)})
}

// OpenReadOnly is like [Open], but leaves an empty database empty and refuses commits.
func OpenReadOnly(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	return open(ctx, &Store{db: db, dialect: dialect, migrations: migrations(dialect), readOnly: true})
}

func open(ctx context.Context, s *Store) (*Store, error) {
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close releases the database.
func (s *Store) Close() error { return s.db.Close() }

// read runs work on one snapshot. A database with no schema yet holds nothing, so work is skipped.
func (s *Store) read(ctx context.Context, work func(*sql.Tx) error) error {
	return s.transact(ctx, sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}, func(tx *sql.Tx) error {
		if version, err := s.schemaVersion(ctx, tx); err != nil || version == 0 {
			return err
		}
		return work(tx)
	})
}

// transact runs work in a transaction, and again for as long as the database is busy.
func (s *Store) transact(ctx context.Context, options sql.TxOptions, work func(*sql.Tx) error) error {
	for start := time.Now(); ; {
		switch err := s.try(ctx, options, work); {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err() // drivers have words of their own for it
		case !s.dialect.Busy(err):
			return err
		case time.Since(start) > patience:
			return fmt.Errorf("another process has held the store for over %v: %w", patience, err)
		}
	}
}

func (s *Store) try(ctx context.Context, options sql.TxOptions, work func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // a failure of work or of the commit says more
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}
