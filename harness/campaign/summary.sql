-- name: totals
SELECT count(*) AS runs, ifnull(sum(executions), 0) AS executions, total(seconds) AS seconds,
       total(cpu_seconds) AS cpu_seconds
FROM runs;

-- name: nights
WITH nights AS (
    SELECT CAST(started / 86400 AS INTEGER) * 86400 AS dawn, subject, count(*) AS runs,
           sum(executions) AS executions, total(seconds) AS seconds,
           total(cpu_seconds) AS cpu_seconds, max(cells) AS cells, max(cell_total) AS cell_total,
           max(edges) AS edges, max(corpus) AS corpus,
           min(started) AS begun, max(updated) AS ended
    FROM runs GROUP BY dawn, subject),
covered AS (
    SELECT CAST(started / 86400 AS INTEGER) * 86400 AS dawn, subject, max(started), line_coverage.*
    FROM line_coverage JOIN runs ON run = id GROUP BY dawn, subject),
settled AS (
    SELECT subject, first_at, fixed_at, back_at,
           accepted OR acceptance_json NOTNULL OR severity = 'advice' AS accepted
    FROM findings_now LIMIT -1)
SELECT date(dawn, 'unixepoch') AS night, nights.subject, runs, executions, seconds, cpu_seconds,
       cells, cell_total, edges, corpus, ifnull(lines, 0) AS lines,
       ifnull(lines_reached, 0) AS lines_reached, ifnull(branches, 0) AS branches,
       ifnull(branches_reached, 0) AS branches_reached,
       count(*) FILTER (WHERE first_at >= begun) AS new,
       count(*) FILTER (WHERE fixed_at BETWEEN begun AND ended) AS fixed,
       count(first_at) FILTER (WHERE NOT accepted AND (fixed_at IS NULL OR fixed_at > ended
                               OR (back_at > fixed_at AND back_at <= ended))) AS open
FROM nights
LEFT JOIN covered USING (dawn, subject)
LEFT JOIN settled ON settled.subject = nights.subject AND first_at <= ended
GROUP BY dawn, nights.subject ORDER BY dawn, nights.subject;

-- name: runs
SELECT id, subject, revision, strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') AS started,
       state, seed, jobs, shard, shards, sweep, seconds, cpu_seconds, executions, cells, cell_total,
       edges, corpus, doubts_json
FROM runs_now ORDER BY runs_now.started DESC LIMIT 50;

-- name: work
SELECT fuzzer, target, sum(executions) AS executions, total(seconds) AS seconds,
       total(cpu_seconds) AS cpu_seconds
FROM work GROUP BY target, fuzzer ORDER BY target, fuzzer;

-- name: sweeps
SELECT subject, revision, sweep AS material, max(shards, 1) AS shards,
       count(DISTINCT shard) FILTER (WHERE state = 'finished' AND doubts_json = '[]'
                                     AND executions > 0) AS done
FROM runs WHERE sweep != '' GROUP BY subject, revision, sweep, runs.shards
HAVING runs.shards > 0 OR sum(executions) > 0 ORDER BY max(started) DESC LIMIT 50;

-- name: latest-runs
SELECT run.state, run.shard, run.shards, run.doubts_json
FROM latest_runs JOIN runs_now AS run USING (id)
WHERE run.subject = (SELECT subject FROM runs ORDER BY started DESC LIMIT 1) ORDER BY run.shard;

-- name: ledger
-- Of the last run of each subject, with its shards.
SELECT ifnull(sum(compared), 0) AS compared, ifnull(sum(declined), 0) AS declined,
       ifnull(sum(timed_out), 0) AS timed_out, ifnull(sum(failed), 0) AS failed,
       ifnull(sum(skipped), 0) AS skipped
FROM latest_runs JOIN ledgers ON run = id;

-- name: right
-- With several subjects, one's right answers would be held against another.
SELECT note_json FROM notes
WHERE id = '' AND kind = 'right' AND (SELECT count(DISTINCT subject) FROM runs) = 1;

-- name: findings-in-order
SELECT * FROM findings_now
ORDER BY state = 'fixed', accepted OR acceptance_json NOTNULL, NOT tonight,
         instr('fault limit advice', severity), first_at, id;
