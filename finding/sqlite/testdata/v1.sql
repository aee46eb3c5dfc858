-- A store of schema version 1. Every later version must open it whole; never edit it.
PRAGMA application_id = 1885434740;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE findings (
	id         TEXT NOT NULL PRIMARY KEY,
	version    BIGINT NOT NULL,
	project    TEXT NOT NULL,
	status     TEXT NOT NULL,
	created_at TEXT NOT NULL,
	document   TEXT NOT NULL
);
INSERT INTO "findings" VALUES('kq7m2xd',1,'acme/shop','open','2026-03-01T09:00:00.000000000Z','{"id":"kq7m2xd","project":"acme/shop","status":"open","title":"Wrap errors with %w","problem":"Callers can’t tell the cause: \u003cnil\u003e \u0026 more.","impact":"Slow debugging.","expected_outcome":"No such comments.","suggested_fix":{"summary":"Say so and lint it.","context":{"kind":"line","file":"AGENTS.md","text":"Wrap errors."},"verifier":"errorlint","patch":"+Wrap errors.\n"},"analysis":"Mostly in new code.","tags":["go"],"observations":[{"url":"https://example.com/pull/4","pull_request":4,"run":"a1","at":"2026-03-01T09:00:00Z","started_at":"2026-03-01T09:00:00Z","speaker":"reviewer","role":"maintainer","path":"api/a.go","quote":"Use %w."}],"paths":["api/**"],"signatures":["replace:%v\u003e%w"],"bar":{"pull_requests":3,"runs":2},"attempt":2,"attempt_started_at":"2026-03-01T09:00:00Z","links":[],"past_attempts":[{"attempt":1,"attempt_started_at":"2026-03-01T09:00:00Z","links":[{"type":"ticket","url":"https://example.com/issues/5"}],"ending":{"kind":"fixed","reason":"Merged.","at":"2026-03-01T09:00:00Z"},"suggested_fix":{"summary":"Say so and lint it.","context":{"kind":"line","file":"AGENTS.md","text":"Wrap errors."},"verifier":"errorlint","patch":"+Wrap errors.\n","done_when":[{"path":"AGENTS.md","contains":"wrap","lacks":"panic"},{"path":"OLD.md","absent":true}]}}],"found_by":{"loop":"review-feedback","run":"r1"},"created_at":"2026-03-01T09:00:00Z","updated_at":"2026-03-01T09:00:00Z","history":[{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"created"},{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"linked","detail":"https://example.com/issues/5"},{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"resolved","detail":"Merged."},{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"reopened","detail":"It is back."}]}');
INSERT INTO "findings" VALUES('w3hn8cb',1,'acme/shop','ignored','2026-03-01T09:00:00.000000000Z','{"id":"w3hn8cb","project":"acme/shop","status":"ignored","title":"Keep causes","problem":"They get lost.","tags":[],"observations":[],"attempt":1,"attempt_started_at":"2026-03-01T09:00:00Z","links":[],"ending":{"kind":"duplicate","reason":"Duplicate of kq7m2xd","duplicate_of":"kq7m2xd","at":"2026-03-01T09:00:00Z"},"found_by":{},"created_at":"2026-03-01T09:00:00Z","updated_at":"2026-03-01T09:00:00Z","history":[{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"created"},{"by":"maintainer","at":"2026-03-01T09:00:00Z","action":"ignored","detail":"Duplicate of kq7m2xd"}]}');
CREATE TABLE records (
	kind     TEXT NOT NULL,
	project  TEXT NOT NULL,
	name     TEXT NOT NULL,
	version  BIGINT NOT NULL,
	document TEXT NOT NULL,
	PRIMARY KEY (kind, project, name)
);
INSERT INTO "records" VALUES('note','acme/shop','first',1,'{"id":12345678901234567890}');
INSERT INTO "records" VALUES('setting','','empty',1,'null');
CREATE TABLE tags (
	finding TEXT NOT NULL,
	tag     TEXT NOT NULL,
	PRIMARY KEY (finding, tag)
);
INSERT INTO "tags" VALUES('kq7m2xd','go');
CREATE INDEX findings_by_project ON findings (project, created_at DESC, id, status);
CREATE INDEX findings_by_age ON findings (created_at DESC, id, status);
CREATE INDEX records_by_name ON records (kind, name, project);
COMMIT;
