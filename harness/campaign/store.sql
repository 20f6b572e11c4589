-- name: format
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) AS tables,
       (SELECT count(*) FROM sqlite_master WHERE name = 'ledgers') AS has_additions
FROM pragma_application_id, pragma_user_version;

-- name: put-run
INSERT INTO runs (id, merged, subject, revision, started, updated, state, seed, jobs, shard, shards,
                  sweep, seconds, cpu_seconds, executions, cells, cell_total, edges, corpus,
                  doubts_json)
VALUES (:id, :merged, :subject, :revision, :started, :updated, :state, :seed, :jobs, :shard,
        :shards, :sweep, :seconds, :cpu_seconds, :executions, :cells, :cell_total, :edges, :corpus,
        :doubts)
ON CONFLICT (id) DO UPDATE
SET (updated, state, seconds, cpu_seconds, executions, cells, edges, corpus, doubts_json) =
    (:updated, :state, :seconds, :cpu_seconds, :executions, :cells, :edges, :corpus, :doubts)
WHERE NOT :merged OR :updated > updated OR (:updated = updated AND merged AND state = 'running');

-- name: put-ledger
INSERT INTO ledgers (run, compared, declined, timed_out, failed, skipped)
VALUES (:id, :compared, :declined, :timed_out, :failed, :skipped)
ON CONFLICT (run) DO UPDATE
SET (compared, declined, timed_out, failed, skipped) =
    (:compared, :declined, :timed_out, :failed, :skipped)
WHERE :compared >= compared;

-- name: all-ledgers
SELECT run AS id, * FROM ledgers;

-- name: run-number
SELECT number FROM runs WHERE id = :id;

-- name: put-work
INSERT INTO work (run, fuzzer, target, executions, seconds, cpu_seconds)
VALUES (:run, :fuzzer, :target, :executions, :seconds, :cpu_seconds)
ON CONFLICT (run, fuzzer, target) DO UPDATE
SET (executions, seconds, cpu_seconds) =
    (max(executions, :executions), max(seconds, :seconds), max(cpu_seconds, :cpu_seconds));

-- name: tidy-runs
UPDATE runs SET state = 'killed' WHERE state = 'running' AND NOT merged AND NOT is_live(number);
DELETE FROM runs WHERE number IN (SELECT number FROM runs ORDER BY started DESC LIMIT -1 OFFSET :keep);
DELETE FROM ledgers WHERE run NOT IN (SELECT id FROM runs);
DELETE FROM line_coverage WHERE run NOT IN (SELECT id FROM runs);

-- name: put-finding
-- One sighting, or a whole row of another store. A witness that replays is never given up for one
-- that does not.
INSERT INTO findings (subject, id, finding_json, found_by, replays, first_at, first_revision,
                      last_at, last_revision, fixed_at, fixed_revision, back_at, back_revision)
VALUES (:subject, :id, :finding, :found_by, :replays, :first_at, :first_revision, :last_at,
        :last_revision, :fixed_at, :fixed_revision, :back_at, :back_revision)
ON CONFLICT (subject, id) DO UPDATE SET
    finding_json = CASE WHEN (:replays, :last_at) > (replays, last_at) THEN :finding
                        ELSE finding_json END,
    replays = max(replays, :replays),
    found_by = CASE WHEN :first_at < first_at THEN :found_by ELSE found_by END,
    first_revision = CASE WHEN :first_at < first_at THEN :first_revision
                          ELSE first_revision END,
    first_at = min(first_at, :first_at),
    last_revision = CASE WHEN :last_at > last_at THEN :last_revision
                          ELSE last_revision END,
    last_at = max(last_at, :last_at),
    fixed_revision = CASE WHEN :fixed_at > ifnull(fixed_at, 0) THEN :fixed_revision
                          ELSE fixed_revision END,
    fixed_at = CASE WHEN :fixed_at > ifnull(fixed_at, 0) THEN :fixed_at ELSE fixed_at END,
    back_revision = CASE WHEN :back_at > ifnull(back_at, 0) THEN :back_revision
                          ELSE back_revision END,
    back_at = CASE WHEN :back_at > ifnull(back_at, 0) THEN :back_at ELSE back_at END;
UPDATE findings SET back_at = last_at, back_revision = last_revision, hook = 'untold'
WHERE subject = :subject AND id = :id AND last_at > fixed_at AND ifnull(back_at, 0) <= fixed_at;

-- name: rename-finding
-- A finer classifier gives an old witness a new id. If that id is there already, the two join.
UPDATE findings
SET (first_at, first_revision) = (SELECT first_at, first_revision FROM findings AS old
                                  WHERE old.subject = :subject AND old.id IN (:id, :new_id)
                                  ORDER BY first_at LIMIT 1)
WHERE subject = :subject AND id = :new_id;
UPDATE OR IGNORE findings SET id = :new_id, finding_json = :finding
WHERE subject = :subject AND id = :id;
DELETE FROM findings WHERE subject = :subject AND id = :id;
UPDATE OR IGNORE notes SET id = :new_id WHERE subject = :subject AND id = :id;

-- name: fix-finding
-- Not if another run has seen it since this one read it.
UPDATE findings SET fixed_at = max(:now, last_at), fixed_revision = :revision
WHERE subject = :subject AND id = :id AND last_at = :last_at AND ifnull(fixed_at, 0) < last_at;

-- name: accept-findings
UPDATE findings SET accepted = id IN (SELECT value FROM json_each(:ids)) WHERE subject = :subject;

-- name: findings
SELECT * FROM findings_now WHERE subject = ifnull(:subject, subject) AND id = ifnull(:id, id);

-- name: all-runs
SELECT *, 1 AS merged FROM runs_now;

-- name: all-work
SELECT * FROM work;

-- name: owe-hook
UPDATE findings SET hook = 'owed' WHERE subject = :subject AND id = :id;

-- name: settle-hook
UPDATE findings SET hook = 'told' WHERE hook = 'owed';

-- name: put-note
INSERT INTO notes (subject, id, kind, at, note_json) VALUES (:subject, :id, :kind, :at, :note)
ON CONFLICT (subject, id, kind) DO UPDATE SET at = :at, note_json = :note WHERE :at > at;

-- name: notes
SELECT * FROM notes
WHERE subject = ifnull(:subject, subject) AND kind = ifnull(:kind, kind)
ORDER BY at DESC;

-- name: cover-last-run
REPLACE INTO line_coverage (run, lines, lines_reached, branches, branches_reached)
SELECT id, :lines, :lines_reached, :branches, :branches_reached
FROM runs WHERE subject = :subject ORDER BY started DESC LIMIT 1;

-- name: put-line-coverage
INSERT OR IGNORE INTO line_coverage (run, lines, lines_reached, branches, branches_reached)
VALUES (:run, :lines, :lines_reached, :branches, :branches_reached);

-- name: all-line-coverage
SELECT * FROM line_coverage;
