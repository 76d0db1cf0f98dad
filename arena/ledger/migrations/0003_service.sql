-- `audience` is the private channel or direct message that something is confined to, or '' for the workspace.
ALTER TABLE hypotheses ADD COLUMN audience TEXT NOT NULL DEFAULT '';
ALTER TABLE rewrites ADD COLUMN audience TEXT NOT NULL DEFAULT '';

-- Derived from the events, like `status`.
ALTER TABLE hypotheses ADD COLUMN author TEXT NOT NULL DEFAULT '';
ALTER TABLE hypotheses ADD COLUMN sponsor TEXT NOT NULL DEFAULT '';
ALTER TABLE hypotheses ADD COLUMN paused_for TEXT;
UPDATE hypotheses SET author = coalesce((
    SELECT json_extract(data, '$.by.id') FROM events WHERE hypothesis = hypotheses.key ORDER BY id LIMIT 1
), '');
UPDATE hypotheses SET sponsor = author;
UPDATE hypotheses SET paused_for = (
    SELECT json_extract(data, '$.cause') FROM events
    WHERE hypothesis = hypotheses.key AND kind = 'Paused' ORDER BY id DESC LIMIT 1
) WHERE status = 'paused';

-- The message last delivered to its thread, and the `last_event` that reviewers were last reminded of.
ALTER TABLE hypotheses ADD COLUMN last_post TEXT;
ALTER TABLE hypotheses ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;

CREATE INDEX hypotheses_by_author ON hypotheses (author, key);
CREATE INDEX hypotheses_stalled ON hypotheses (platform) WHERE paused_for IN ('outage', 'budget', 'operator');
CREATE INDEX hypotheses_unreminded ON hypotheses (platform, last_event)
WHERE status IN ('escalated', 'in_review') AND reminded != last_event;
CREATE INDEX hypotheses_live ON hypotheses (platform, last_event)
WHERE thread IS NOT NULL AND status NOT IN ('approved', 'rejected', 'withdrawn');
CREATE INDEX cards_live ON cards (platform, hypothesis) WHERE NOT retired;
CREATE INDEX inbox_by_age ON inbox (at);

ALTER TABLE standings RENAME TO old_standings;
CREATE TABLE standings (
    workspace TEXT NOT NULL,
    audience TEXT NOT NULL,
    holder TEXT NOT NULL,
    merit TEXT NOT NULL,
    times INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (workspace, audience, holder, merit)
) WITHOUT ROWID;
INSERT INTO standings SELECT workspace, '', holder, merit, times, points FROM old_standings;
DROP TABLE old_standings;

ALTER TABLE glossary RENAME TO old_glossary;
CREATE TABLE glossary (
    workspace TEXT NOT NULL,
    audience TEXT NOT NULL,
    folded TEXT NOT NULL,
    term TEXT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (workspace, audience, folded)
) WITHOUT ROWID;
INSERT INTO glossary SELECT workspace, '', folded, term, person FROM old_glossary;
DROP TABLE old_glossary;

-- A post is owed to a hypothesis's thread or to an address. Those of one lane are delivered in order.
-- The token goes with the post to the platform, so that a post in doubt can be recognised there.
ALTER TABLE outbox RENAME TO old_outbox;
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    lane TEXT NOT NULL,
    hypothesis INTEGER REFERENCES hypotheses,
    address TEXT,
    post TEXT NOT NULL,
    parts_sent INTEGER NOT NULL DEFAULT 0,
    token TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
    at REAL NOT NULL DEFAULT (strftime('%s', 'now'))
);
INSERT INTO outbox (id, platform, lane, hypothesis, post, parts_sent)
SELECT id, platform, hypothesis, hypothesis, post, parts_sent FROM old_outbox;
DROP TABLE old_outbox;
CREATE INDEX outbox_by_lane ON outbox (lane, id);

-- A slow command that was accepted and not yet answered. A restart takes it up again.
CREATE TABLE errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    person TEXT NOT NULL,
    request TEXT NOT NULL,
    tries INTEGER NOT NULL DEFAULT 1
);

-- `calls`, summed by day (UTC) for each person, each workspace and everyone.
CREATE TABLE spending (
    payer TEXT NOT NULL,
    day TEXT NOT NULL,
    usd REAL NOT NULL,
    tokens INTEGER NOT NULL,
    PRIMARY KEY (payer, day)
) WITHOUT ROWID;
INSERT INTO spending SELECT payer, substr(at, 1, 10) AS day, sum(usd), sum(input_tokens + output_tokens) FROM (
    SELECT 'person ' || person AS payer, * FROM calls WHERE person IS NOT NULL
    UNION ALL SELECT 'workspace ' || workspace, * FROM calls
    UNION ALL SELECT 'everyone', * FROM calls
) GROUP BY payer, day;
CREATE TRIGGER calls_are_summed AFTER INSERT ON calls BEGIN
    INSERT INTO spending
    SELECT column1, substr(new.at, 1, 10), new.usd, new.input_tokens + new.output_tokens
    FROM (VALUES ('person ' || new.person), ('workspace ' || new.workspace), ('everyone')) WHERE column1 NOT NULL
    ON CONFLICT (payer, day) DO UPDATE SET usd = usd + excluded.usd, tokens = tokens + excluded.tokens;
END;
CREATE TRIGGER calls_are_summed_again AFTER UPDATE ON calls BEGIN
    UPDATE spending SET usd = usd + new.usd - old.usd,
        tokens = tokens + new.input_tokens + new.output_tokens - old.input_tokens - old.output_tokens
    WHERE day = substr(old.at, 1, 10) AND payer IN ('person ' || old.person, 'workspace ' || old.workspace, 'everyone');
END;

-- What the service itself must remember: a pause, models that are down, how far each platform was heard.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
