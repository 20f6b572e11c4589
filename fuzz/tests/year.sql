-- Turns a store with one run and some findings into a year of nights, 16 shards a night, with 200
-- findings, to time the reports:  sqlite3 STORE/campaign.sqlite < fuzz/tests/year.sql
CREATE TEMP TABLE model AS SELECT * FROM runs LIMIT 1;

INSERT INTO runs
SELECT NULL, printf('%d/%d', night.value, part.value), 1, subject, 'r' || night.value,
       started - night.value * 86400, updated - night.value * 86400, state, seed, jobs, part.value,
       16, sweep, seconds, cpu_seconds, executions, cells, cell_total, edges, corpus, doubts_json
FROM model, generate_series(1, 365) AS night, generate_series(1, 16) AS part;

INSERT INTO work
SELECT runs.id, 'fuzzer', 'target ' || value, 1000, 1.0, 1.0
FROM runs, generate_series(1, 13) WHERE merged;

INSERT INTO findings
SELECT subject, id || value, json_set(finding_json, '$.id', id || value), found_by, replays, 0, hook,
       first_at - value * 86400, first_revision, last_at - value * 86400, last_revision,
       iif(value % 4, last_at - (value - 1) * 86400, NULL), fixed_revision, NULL, NULL
FROM (SELECT * FROM findings LIMIT 1), generate_series(1, 200);
