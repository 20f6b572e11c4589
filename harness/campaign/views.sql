-- Made anew for each connection, since is_live() is the program's: it asks the lock file.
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

-- `since` is when the finding last appeared. What was said of it before that no longer holds.
CREATE TEMP VIEW findings_now AS
SELECT finding.*,
       CASE WHEN fixed_at >= last_at THEN 'fixed'
            WHEN fixed_at IS NOT NULL THEN 'back'
            WHEN first_at >= latest.started THEN 'new'
            ELSE 'known' END AS state,
       ifnull(max(since, ifnull(fixed_at, 0)) >= latest.started, 0) AS tonight,
       clean.started AS clean_at, clean.revision AS clean_revision,
       acceptance.note_json AS acceptance_json, bisection.note_json AS bisection_json
FROM (SELECT *, ifnull(back_at, first_at) AS since,
             ifnull(back_revision, first_revision) AS bad_revision,
             ifnull(json_extract(finding_json, '$.severity'), 'fault') AS severity
      FROM findings) AS finding
LEFT JOIN (SELECT subject, min(started) AS started FROM latest_runs GROUP BY subject) AS latest
       ON latest.subject = finding.subject
LEFT JOIN runs AS clean
       ON clean.number = (SELECT number FROM runs
                          WHERE subject = finding.subject AND started < since AND updated < since
                            AND revision != bad_revision AND executions > 0 AND sweep = ''
                          ORDER BY started DESC LIMIT 1)
LEFT JOIN notes AS acceptance
       ON (acceptance.subject, acceptance.id, acceptance.kind) =
          (finding.subject, finding.id, 'acceptance')
      AND acceptance.at >= ifnull(back_at, 0) AND acceptance.note_json != '{}'
LEFT JOIN notes AS bisection
       ON (bisection.subject, bisection.id, bisection.kind) =
          (finding.subject, finding.id, 'bisection')
      AND bisection.at >= ifnull(back_at, 0);
