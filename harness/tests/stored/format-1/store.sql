PRAGMA application_id = 1095909955;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "findings" VALUES('--uci ./engine','moves.missing.promotion.rook','{"id":"moves.missing.promotion.rook","kind":"moves","blame":"subject","known":false,"rule":"3.7.3.3","summary":"misses a promotion","detail":null,"fen":"8/8/8/4k3/8/8/p7/5K2 b - - 0 1","moves":[],"chess960":false,"topic":"count","depth":1,"text":null,"earlier_fen":null,"focus":"a2a1r","missing":["a2a1r","a2a1b","a2a1n"],"extra":[],"expected":"12","actual":"9","unreachable":false,"source":null,"sightings":1270,"first_question":2,"pieces_before":24,"plies_before":0,"reproduce":"arbiter check --uci ./engine --fen ''8/8/8/4k3/8/8/p7/5K2 b - - 0 1'' --depth 1"}','rules',1,0,'untold',1.79819958068070220947e+09,'one',1.79819958068070220947e+09,'one',1.79819958078753399854e+09,'two',NULL,NULL);
INSERT INTO "findings" VALUES('--uci ./engine','moves.extra.castling-through-check','{"id":"moves.extra.castling-through-check","kind":"moves","blame":"subject","known":false,"rule":"3.8.2.2","summary":"castles through an attacked square","detail":"d8 is attacked by the rook on d1","fen":"r3k3/8/8/8/8/8/8/3RK3 b q - 0 1","moves":[],"chess960":false,"topic":"count","depth":1,"text":null,"earlier_fen":null,"focus":"e8c8","missing":[],"extra":["e8c8"],"expected":"13","actual":"14","unreachable":false,"source":null,"sightings":0,"first_question":0,"pieces_before":0,"plies_before":0,"reproduce":"arbiter check --uci ./engine --fen ''r3k3/8/8/8/8/8/8/3RK3 b q - 0 1'' --depth 1"}','rules',1,0,'untold',1.79819958068719506268e+09,'one',1.79819958080912542346e+09,'two',NULL,NULL,NULL,NULL);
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
INSERT INTO "runs" VALUES(1,'d2478bee4e94261f',0,'--uci ./engine','one',1.79819957744519019131e+09,1.79819958069297146799e+09,'finished','1',1,0,0,'',3.24779171199998,2.402422,4212,2438,2538,0,0,'[]');
INSERT INTO "runs" VALUES(5,'e909e127ff97fc19',0,'--uci ./engine','two',1.79819958070026087761e+09,1.79819958297813749315e+09,'finished','2',1,0,0,'',2.27788593500008573755e+00,1.435011,2507,2438,2538,0,0,'[]');
CREATE TABLE work (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    fuzzer TEXT NOT NULL,
    target TEXT NOT NULL,
    executions INTEGER NOT NULL,
    seconds REAL NOT NULL,
    cpu_seconds REAL NOT NULL,
    PRIMARY KEY (run, fuzzer, target)
) WITHOUT ROWID;
INSERT INTO "work" VALUES('d2478bee4e94261f','rules','check',4212,3.17184494499997526872e+00,2.402422);
INSERT INTO "work" VALUES('e909e127ff97fc19','rules','check',2507,2.16241711300017414032e+00,1.435011);
CREATE INDEX runs_by_subject ON runs (subject, started);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',7);
COMMIT;
