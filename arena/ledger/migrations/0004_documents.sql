-- A document as it came, and what became of its chunks. Deleting a row erases both.
CREATE TABLE rewrite_files (
    rewrite INTEGER PRIMARY KEY REFERENCES rewrites,
    review TEXT NOT NULL,
    content BLOB NOT NULL
);

-- Chunks that were paid for. Each person has their own, so that nobody learns what another has edited.
CREATE TABLE chunks (
    person TEXT NOT NULL,
    key TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    outcome TEXT NOT NULL,
    PRIMARY KEY (person, key)
);
CREATE INDEX chunks_by_age ON chunks (at);
