-- One answer of the humanizer. `hypothesis` and `version` are set where it proposes new wording for one.
CREATE TABLE rewrites (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace TEXT NOT NULL,
    person TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    hypothesis INTEGER REFERENCES hypotheses,
    version INTEGER,
    profile TEXT,
    proofread INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    editor TEXT NOT NULL,
    decision TEXT NOT NULL,
    score_before REAL,
    score_after REAL,
    choice TEXT
);
CREATE INDEX rewrites_by_person ON rewrites (person, workspace, id);

-- Deleting a row erases the words and leaves the decision and the choice.
CREATE TABLE rewrite_texts (
    rewrite INTEGER PRIMARY KEY REFERENCES rewrites,
    original TEXT NOT NULL,
    text TEXT NOT NULL,
    style TEXT NOT NULL
);

CREATE TABLE glossary (
    workspace TEXT NOT NULL,
    folded TEXT NOT NULL,
    term TEXT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (workspace, folded)
) WITHOUT ROWID;

-- Who has been told that their text goes to which models.
CREATE TABLE disclosures (
    person TEXT NOT NULL,
    models TEXT NOT NULL,
    PRIMARY KEY (person, models)
) WITHOUT ROWID;

ALTER TABLE calls ADD COLUMN person TEXT;
