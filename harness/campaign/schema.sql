-- A campaign's store, format 1. Times are seconds since 1970, UTC.
PRAGMA application_id = 1095909955; -- "ARBC"
PRAGMA user_version = 1;

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT, -- the byte of the lock file that a live run holds
    id TEXT NOT NULL UNIQUE,                  -- the same in every store that it is merged into
    merged INTEGER NOT NULL,
    subject TEXT NOT NULL,
    revision TEXT NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('running', 'finished', 'interrupted', 'killed')),
    seed TEXT NOT NULL,
    jobs INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    shards INTEGER NOT NULL,
    sweep TEXT NOT NULL,
    seconds REAL NOT NULL,
    cpu_seconds REAL NOT NULL,
    executions INTEGER NOT NULL,
    cells INTEGER NOT NULL,
    cell_total INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    corpus INTEGER NOT NULL,
    doubts_json TEXT NOT NULL
);
CREATE INDEX runs_by_subject ON runs (subject, started);

CREATE TABLE work (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    fuzzer TEXT NOT NULL,
    target TEXT NOT NULL,
    executions INTEGER NOT NULL,
    seconds REAL NOT NULL,
    cpu_seconds REAL NOT NULL,
    PRIMARY KEY (run, fuzzer, target)
) WITHOUT ROWID;

-- A finding's state follows from its times, so merging in any order gives the same state.
CREATE TABLE findings (
    subject TEXT NOT NULL,
    id TEXT NOT NULL,
    finding_json TEXT NOT NULL,
    found_by TEXT NOT NULL,
    replays INTEGER NOT NULL,
    accepted INTEGER NOT NULL DEFAULT 0,
    hook TEXT NOT NULL DEFAULT 'untold' CHECK (hook IN ('untold', 'owed', 'told')),
    first_at REAL NOT NULL,
    first_revision TEXT NOT NULL,
    last_at REAL NOT NULL,
    last_revision TEXT NOT NULL,
    fixed_at REAL,
    fixed_revision TEXT,
    back_at REAL,
    back_revision TEXT,
    PRIMARY KEY (subject, id)
);
