-- One answered request: its results, input deck, solver version and seed, as compressed JSON.
-- A request served from the cache gets a row too, so that erasing one person's leaves another's whole.
CREATE TABLE simulations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace TEXT NOT NULL,
    audience TEXT NOT NULL,
    person TEXT NOT NULL,
    hypothesis INTEGER REFERENCES hypotheses,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    key TEXT NOT NULL,
    request TEXT NOT NULL,
    run BLOB NOT NULL
);
CREATE INDEX simulations_by_key ON simulations (key, id);
