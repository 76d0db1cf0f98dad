-- One judge's answer on two hypotheses in one order. It holds no words: `question` and the two `_shown` are
-- hashes, the latter of a version with what was verified about it. `score` is the first's: 1, 0.5 or 0.
CREATE TABLE comparisons (
    question TEXT NOT NULL,
    first INTEGER NOT NULL REFERENCES hypotheses,
    first_shown TEXT NOT NULL,
    second INTEGER NOT NULL REFERENCES hypotheses,
    second_shown TEXT NOT NULL,
    judge TEXT NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (question, first, first_shown, second, second_shown, judge)
) WITHOUT ROWID;

-- A campaign's latest ranking and Pareto front, as JSON. The front holds the objectives that `person` named
-- and values from the hypotheses, so it is erased with either.
CREATE TABLE rankings (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns,
    ranking TEXT NOT NULL,
    front TEXT,
    person TEXT
);
