-- Made anew for each connection, since is_live() is the program's: it asks the lock file.
PRAGMA temp_store = MEMORY;
PRAGMA foreign_keys = ON;

CREATE TEMP VIEW runs_now AS
SELECT number, id, subject, revision, started, updated,
       CASE WHEN state = 'running' AND NOT merged AND NOT is_live(number) THEN 'killed'
            ELSE state END AS state,
       seed, jobs, shard, shards, sweep, seconds, cpu_seconds, executions, cells, cell_total, edges,
       corpus, doubts_json
FROM runs;

-- Each subject's last run or, if that was a shard, the last run of each of its fellow shards.
CREATE TEMP VIEW latest_runs AS
SELECT run.id, run.subject, run.shard, run.shards, max(run.started) AS started
FROM (SELECT id, subject, revision, shards, sweep, max(started) FROM runs GROUP BY subject) AS last
JOIN runs AS run USING (subject, revision, shards, sweep)
WHERE run.shards > 0 OR run.id = last.id
GROUP BY run.subject, run.shard;

CREATE TEMP VIEW findings_now AS
SELECT findings.*,
       CASE WHEN fixed_at >= last_at THEN 'fixed'
            WHEN fixed_at IS NOT NULL THEN 'back'
            WHEN first_at >= latest.started THEN 'new'
            ELSE 'known' END AS state
FROM findings
LEFT JOIN (SELECT subject, min(started) AS started FROM latest_runs GROUP BY subject) AS latest
USING (subject);
