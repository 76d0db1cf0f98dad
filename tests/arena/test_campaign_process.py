"""A campaign of 100 as a real process, on real checks, a real solver and a local model server."""

import asyncio
import json
import os
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.model_server import ModelServer, Reply, Usage
from tests.support.table import challenge, defence, judgement

GUARD = "Guard {n} absorbs E = 0.5*m*v{power}, with E in J, m in kg and v in m/s."
KINDS = (
    "sound",
    "repairable",
    "hopeless",
    "supported",
    "refuted",
    "hopeless",
    "repeated",
    "hopeless",
    "refuted",
    "hopeless",
)


def draft(n):
    kind = KINDS[n % 10]
    if kind == "repeated":
        return draft(n - 6)
    limit = 4 if kind == "supported" else 3
    drains = kind in ("supported", "refuted")
    texts = {
        "sound": GUARD.format(n=n, power="^2"),
        "repairable": GUARD.format(n=n, power=""),
        "hopeless": f"Load {n} is F = m + t, where F is in N, m in kg and t in K.",
    }
    return {
        "idea": f"Idea {n}",
        "hypothesis": texts.get(kind, f"Capacitor {n} drains."),
        "prediction": f"It ends below {limit} V.",
        "simulate": f"ode V=10V tau=1s dV/dt=-V/tau duration=1s V_final<{limit}V" if drains else None,
    }


class Lab:
    """Answers as each seat, and reads the ledger at each request, with every reservation in it."""

    def __init__(self, home):
        self.home, self.asked, self.most_spent, self.most_at_once = home, Counter(), 0, 0
        self.drafted, self.midway = 0, asyncio.Event()

    def rows(self, sql):
        with closing(sqlite3.connect(self.home / "ledger.sqlite3", timeout=30)) as ledger:
            return ledger.execute(sql).fetchall()

    def __call__(self, request):
        [(spent, budget, at_once)] = self.rows(
            "SELECT total(usd), (SELECT usd FROM campaigns), total(NOT settled) FROM calls"
        )
        self.most_spent, self.most_at_once = (
            max(self.most_spent, spent / budget),
            max(self.most_at_once, at_once),
        )
        seat = " ".join(request.instructions.split()[:4])
        self.asked[seat] += 1
        if self.asked["You are the challenger."] == 30:
            self.midway.set()
        return Reply(json.dumps(self.answer(seat, request.user)), usage=Usage(1000, 200), delay=0.02)

    def answer(self, seat, asked):
        if "draft" in seat and "was rejected" in asked:
            return {"drafts": [draft(int(re.search(r">\nIdea (\d+)", asked)[1]))]}
        if "draft" in seat:
            self.drafted += 5
            return {"drafts": [draft(n) for n in range(self.drafted - 5, self.drafted)]}
        if "duplicates" in seat:
            return {"pairs": []}
        if "challenger" in seat:
            return challenge().model_dump()
        if "defender" in seat:
            text = re.search(r"(?s)>\n(Idea.*?)\n</data", asked)[1]
            return defence(repair=text.replace("*v,", "*v^2,") if "*v," in text else None).model_dump()
        if "The first hypothesis" in asked:
            first, second = map(int, re.findall(r"Idea (\d+)", asked))
            return {"reasons": "", "better": "first" if first > second else "second"}
        return judgement(fixes=["C1"]).model_dump()


async def test_killed_midway_it_resumes_within_its_budget_and_its_counts_add_up(tmp_path):
    lab = Lab(tmp_path / "home")
    (tmp_path / "problem.txt").write_text("How could we stop the wheel?")
    (tmp_path / "arena.toml").write_text(
        '[prices]\n"ollama:lab" = {input = 1, output = 1}\n[campaigns]\nredrafts = 1\n'
    )
    async with ModelServer(lab) as server:
        environ = {"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[2])}
        environ |= {"ARENA_HOME": str(lab.home), "ARENA_MODEL": "ollama:lab", "OLLAMA_BASE_URL": server.url}

        async def start(*words):
            command, pipe = (sys.executable, "-m", "arena", *words, "--json"), asyncio.subprocess.PIPE
            return await asyncio.create_subprocess_exec(*command, env=environ, stdout=pipe, stderr=pipe)

        async def arena(*words):
            process = await start(*words)
            out, err = await process.communicate()
            return process.returncode, [json.loads(line) for line in out.splitlines()], err.decode()

        first = await start("generate", "100", "problem.txt", "--yes", "--budget", "0.3")
        try:
            await asyncio.wait_for(lab.midway.wait(), 300)
        finally:
            first.kill()
            await first.communicate()
        assert lab.rows("SELECT count(*) > 0 FROM hypotheses WHERE status = 'open'") == [(1,)]

        status, rows, said = await arena("resume", "CP-1")
        assert status == 3 and "The budget of CP-1 is spent" in said and lab.most_spent > 0.9
        status, rows, said = await arena("resume", "CP-1", "--budget", "2")
        [shown] = (await arena("show", "CP-1"))[1]

    assert status == 0 and "30 of 100 survive" in said, said
    assert lab.most_spent <= 1 and lab.most_at_once > 1 and lab.drafted == 100
    survive = ("sound", "repairable", "supported")
    assert [row["status"] for row in rows] == [
        "in_review" if KINDS[n % 10] in survive else "rejected" for n in range(100)
    ]
    assert {row["points"]["challenger"] for row in rows} == {0, 10}
    assert [
        [step[k] for k in ("entered", "merged", "dropped", "waiting", "under_way", "passed")]
        for step in shown["funnel"]
    ] == [
        [100, 10, 0, 0, 0, 90],
        [90, 0, 40, 0, 0, 50],
        [50, 0, 20, 0, 0, 30],
        [30, 0, 0, 30, 0, 0],
    ]
    [(calls, usd, lost)] = lab.rows("SELECT count(*), total(usd), total(NOT settled) FROM calls")
    assert sum(step["calls"] for step in shown["funnel"]) == calls <= lab.asked.total() + lost
    assert abs(sum(step["usd"] for step in shown["funnel"]) - usd) < 1e-9 and lost <= 4
    assert lab.rows("SELECT number FROM hypotheses WHERE status = 'in_review' ORDER BY turn LIMIT 1") == [
        (94,)
    ]
