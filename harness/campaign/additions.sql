-- Tables that a store of format 1 may lack. A program that does not know them leaves them alone, so
-- the format stays 1. A writer adds them; a reader makes empty temporary ones.

-- Of two notes with one key, the later stands.
CREATE TABLE IF NOT EXISTS main.notes (
    subject TEXT NOT NULL,
    id TEXT NOT NULL,   -- a finding's, or '' for a note on the subject
    kind TEXT NOT NULL, -- acceptance, bisection or right; for the subject, origin, coverage or right
    at REAL NOT NULL,
    note_json TEXT NOT NULL,
    PRIMARY KEY (subject, id, kind)
);

CREATE TABLE IF NOT EXISTS main.line_coverage (
    run TEXT PRIMARY KEY,
    lines INTEGER NOT NULL,
    lines_reached INTEGER NOT NULL,
    branches INTEGER NOT NULL,
    branches_reached INTEGER NOT NULL
);

-- How the questions of a run ended.
CREATE TABLE IF NOT EXISTS main.ledgers (
    run TEXT PRIMARY KEY,
    compared INTEGER NOT NULL,
    declined INTEGER NOT NULL,
    timed_out INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    skipped INTEGER NOT NULL
);
