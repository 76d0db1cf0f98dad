-- `problem`, `name` and `pending` are their author's words, and are blanked when those are erased.
-- `pending` holds the hypotheses of a file that have not been entered yet, and is NULL once drafting is over.
CREATE TABLE campaigns (
    key INTEGER PRIMARY KEY,
    workspace TEXT NOT NULL,
    audience TEXT NOT NULL,
    number INTEGER NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    problem TEXT NOT NULL,
    variant TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    usd REAL NOT NULL,
    tokens INTEGER NOT NULL,
    platform TEXT,
    channel TEXT,
    state TEXT NOT NULL DEFAULT 'proposed',
    reason TEXT NOT NULL DEFAULT '',
    pending TEXT,
    UNIQUE (workspace, number)
);
CREATE INDEX campaigns_live ON campaigns (platform) WHERE state IN ('running', 'waiting');

ALTER TABLE hypotheses ADD COLUMN campaign INTEGER REFERENCES campaigns;
CREATE INDEX hypotheses_by_campaign ON hypotheses (campaign, status) WHERE campaign IS NOT NULL;

-- The order of the reviewers' queue: the number, until a ranking deals the entrants' numbers out anew.
ALTER TABLE hypotheses ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
UPDATE hypotheses SET turn = number;
CREATE INDEX hypotheses_by_turn ON hypotheses (workspace, status, turn);

-- `campaign` is set on the calls that its budget pays for. Ranking counts as stage 4.
ALTER TABLE calls ADD COLUMN campaign INTEGER REFERENCES campaigns;
ALTER TABLE calls ADD COLUMN stage INTEGER;
CREATE INDEX calls_by_campaign ON calls (campaign) WHERE campaign IS NOT NULL;

-- How long the work took, without the waiting between steps. Zero stands for no campaign, or no hypothesis.
CREATE TABLE effort (
    campaign INTEGER NOT NULL,
    hypothesis INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (hypothesis, campaign, stage)
) WITHOUT ROWID;
CREATE INDEX effort_by_campaign ON effort (campaign) WHERE campaign != 0;

-- Derived from the events, like `standings`. `outcome` is proven, valid or invalid.
CREATE TABLE flaw_counts (
    workspace TEXT NOT NULL,
    audience TEXT NOT NULL,
    kind TEXT NOT NULL,
    outcome TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (workspace, audience, kind, outcome)
) WITHOUT ROWID;
