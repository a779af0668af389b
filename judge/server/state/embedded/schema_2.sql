-- A contest's tables. The records are CBOR; see contest_store.cpp.
CREATE TABLE contest_submissions (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  record BLOB NOT NULL
);

CREATE TABLE contest_runs (
  submission INTEGER NOT NULL REFERENCES submissions,
  judgement INTEGER NOT NULL,  -- from 0
  record BLOB NOT NULL,
  PRIMARY KEY (submission, judgement)
);

-- As in `judgements`, until the jury applies or discards the rejudge.
CREATE TABLE rejudged (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  record BLOB NOT NULL
);

CREATE TABLE clarifications (
  id INTEGER PRIMARY KEY,
  record BLOB NOT NULL
);
