-- A database as release 0.1.0 wrote it. This file never changes.
PRAGMA application_id = 1668246636; PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE run (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  label TEXT, host TEXT, gpu TEXT, arch TEXT,
  backend TEXT,                   -- rccl, nccl, hip, cuda, cpu or sim
  virtual_ranks INTEGER NOT NULL, -- 1 if several ranks shared a GPU
  version TEXT, policy TEXT,
  environment TEXT,               -- lines of NAME=VALUE
  state TEXT NOT NULL,            -- complete or unfinished
  file TEXT, created TEXT NOT NULL, command TEXT, details TEXT,
  digest TEXT NOT NULL UNIQUE     -- the same in every database that holds the run
);
INSERT INTO run VALUES(1,'first',NULL,NULL,NULL,'rccl',0,NULL,NULL,NULL,'complete','clean.csv','2027-01-01T21:49:13Z',NULL,NULL,'24e3ddb526ca3d85ddaec66523fc38be');
CREATE TABLE point (
  id INTEGER PRIMARY KEY,
  run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
  collective TEXT NOT NULL, nodes INTEGER NOT NULL, ranks INTEGER NOT NULL, bytes INTEGER NOT NULL,
  algo TEXT, proto TEXT, ctas INTEGER,
  time_us REAL, inplace INTEGER NOT NULL,
  outcome TEXT NOT NULL,          -- ok, wrong, failed, timeout or suspect
  forced INTEGER NOT NULL,        -- 0 if the choice was the runtime's own
  dtype TEXT NOT NULL, op TEXT NOT NULL, root INTEGER NOT NULL,
  registered INTEGER NOT NULL, graph INTEGER NOT NULL, grouped INTEGER NOT NULL,
  "offset" INTEGER NOT NULL, "partition" TEXT NOT NULL,
  chunk INTEGER, ctas_used INTEGER, cta_scale INTEGER, asked TEXT, variant TEXT,
  repeats INTEGER, spread REAL, cause TEXT
);
INSERT INTO point VALUES(1,1,'allreduce',1,8,4096,'ring','ll',8,23.125,0,'ok',1,'float','sum',0,0,0,0,0,'spx',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO point VALUES(2,1,'allreduce',1,8,1048576,NULL,NULL,NULL,51.5,0,'ok',0,'float','sum',0,0,0,0,0,'spx',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO point VALUES(3,1,'allgather',2,16,268435456,'ring','simple',32,1234.5,0,'ok',1,'float','sum',0,0,0,0,0,'spx',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('run',1);
CREATE INDEX point_run ON point (run);
CREATE VIEW runs AS
  SELECT id AS run, label, host, gpu, backend, version, state,
    (SELECT group_concat(DISTINCT collective) FROM point WHERE run = run.id) AS collectives,
    (SELECT count(*) FROM point WHERE run = run.id) AS points, created, file
  FROM run ORDER BY id;
CREATE VIEW results AS
  SELECT run, label, host, backend, collective, nodes, ranks, dtype, op, bytes, inplace, registered, graph,
    grouped, "offset", variant, algo, proto, ctas, forced, time_us,
    round(bytes / time_us / 1e3, 2) AS algbw,
    round(bytes / time_us / 1e3 * CASE
      WHEN collective = 'allreduce' THEN 2 * (ranks - 1.0) / ranks
      WHEN collective IN ('allgather', 'reducescatter', 'alltoall', 'alltoallv', 'gather', 'scatter')
        THEN (ranks - 1.0) / ranks
      WHEN collective IN ('broadcast', 'reduce', 'sendrecv', 'copy') THEN 1 END, 2) AS busbw
  FROM point JOIN run ON run.id = point.run WHERE outcome = 'ok';
CREATE VIEW fastest AS
  SELECT run, label, collective, nodes, ranks, dtype, bytes, inplace, algo, proto, ctas,
    min(time_us) AS time_us, busbw
  FROM results
  GROUP BY run, collective, nodes, ranks, dtype, op, inplace, registered, graph, grouped, "offset", variant,
    bytes;
COMMIT;
