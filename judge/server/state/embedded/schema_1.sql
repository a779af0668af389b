CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  login TEXT NOT NULL UNIQUE,  -- folded
  roster_id TEXT NOT NULL,     -- as the gradebook has it
  name TEXT NOT NULL,
  role TEXT NOT NULL,          -- 'student' or 'teacher'
  password TEXT NOT NULL,      -- Argon2id; empty if no password signs it in
  is_enrolled INTEGER NOT NULL
);

CREATE TABLE sessions (
  token TEXT PRIMARY KEY,  -- the SHA-256 of the cookie
  account INTEGER NOT NULL REFERENCES accounts,
  expires INTEGER NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account, expires);

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account INTEGER NOT NULL REFERENCES accounts,
  problem TEXT NOT NULL,
  received INTEGER NOT NULL,    -- milliseconds since 1970
  clock_time INTEGER NOT NULL,  -- the same on the server's clock, in seconds and in no zone
  request TEXT NOT NULL,        -- the same for a form that is sent twice
  size INTEGER NOT NULL,
  is_trial INTEGER NOT NULL,
  is_queued INTEGER NOT NULL DEFAULT 1,
  starts INTEGER NOT NULL DEFAULT 0,  -- since it was last queued
  times_judged INTEGER NOT NULL DEFAULT 0,
  uses_attempt INTEGER NOT NULL DEFAULT 1,  -- by the first judgement
  -- The rest repeats the latest judgement, for lists.
  was_run INTEGER NOT NULL DEFAULT 0,
  status TEXT,
  verdict TEXT,
  test_points REAL,
  test_maximum REAL,
  problem_digest TEXT,
  UNIQUE (account, request)
);
CREATE INDEX submissions_by_account ON submissions (account, problem);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX submissions_in_queue ON submissions (account) WHERE is_queued;

-- As they were sent. The one without a name is a trial's input.
CREATE TABLE files (
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  name TEXT NOT NULL,
  content BLOB NOT NULL
);
CREATE INDEX files_by_submission ON files (submission);

CREATE TABLE judgements (
  submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  record BLOB NOT NULL  -- CBOR; see judgement.cpp
);

CREATE TABLE adjustments (
  account INTEGER NOT NULL REFERENCES accounts,
  problem TEXT NOT NULL,
  record BLOB NOT NULL,
  PRIMARY KEY (problem, account)
);

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value BLOB NOT NULL
);
