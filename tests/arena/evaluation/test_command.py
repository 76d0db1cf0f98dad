"""`arena eval`, through a real SDK and a local model server."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.model_server import ModelServer, Reply
from tests.support.table import FLAWED, PROSE, SOUND, challenge, defence, judgement, objection

REPAIRED = "Watering a random half of the plots at dawn raises their yield, because less water evaporates."
PRICE = {"input": 1000, "output": 1000}
USD_PER_CALL = 0.12


def write(*cases):
    Path("cases.jsonl").write_text("".join(json.dumps({"text": t, "flawed": f}) + "\n" for t, f in cases))


def role(request):
    return re.match(r"You are the (\w+)", request.instructions)[1]


def ruling(verdict):
    return json.dumps({"reason": "I read it.", "verdict": verdict})


def script(votes=("sound",), verdict="valid"):
    """The debate finds and repairs the flaw in PROSE, and raises nothing else."""

    def reply(request):
        if role(request) == "only":
            vote = votes[(int(re.search(r"Request (\d+)", request.user)[1]) - 1) % len(votes)]
            return ruling(vote)
        turns = {
            "challenger": challenge(objection()) if PROSE in request.user else challenge(),
            "defender": defence(repair=REPAIRED if PROSE in request.user else None),
            "judge": judgement(verdict, fixes=["C1"]),
        }
        return turns[role(request)].model_dump_json()

    return reply


@pytest.fixture
async def server(monkeypatch):
    async with ModelServer(script()) as server:
        monkeypatch.setenv("OLLAMA_BASE_URL", server.url)
        monkeypatch.setenv("ARENA_MODEL", "ollama:m")
        yield server


@pytest.fixture
def paid():
    prices = "".join(f"{name} = {usd}\n" for name, usd in PRICE.items())
    Path("arena.toml").write_text(
        "[calls]\nmax_output_tokens = 16\n[budget]\nusd_per_hypothesis = 100\nusd_per_campaign = 100\n"
        f'[prices."ollama:m"]\n{prices}'
    )


@pytest.fixture
def evaluate(arena):
    # In a thread, since the command has an event loop of its own and the server needs this one.
    return lambda *options: asyncio.to_thread(arena, "eval", "cases.jsonl", "--at-once", "1", *options)


def in_ledger(query):
    with closing(sqlite3.connect("home/ledger.sqlite3")) as ledger:
        return ledger.execute(query).fetchone()


def verdicts():
    return {row["text"]: row for row in map(json.loads, Path("out.jsonl").read_text().splitlines())}


async def test_four_methods_and_what_they_cost(server, paid, evaluate):
    write((PROSE, True), (FLAWED, True), (SOUND, False))
    server.script = script(votes=("sound", "flawed", "flawed"))
    ran = await evaluate("--json", "--yes", "-o", "out.jsonl", "--at-once", "2")
    checks, judge, vote, arena = ran.rows
    assert ran.status == 0 and "Estimate for 3 cases" in ran.err and "3 of 3 cases" in ran.err
    assert [row["caught"] for row in ran.rows] == [1, 1, 2, 2]
    assert [row["cleared"] for row in ran.rows] == [1] * 4
    assert (checks["calls"], judge["calls"]) == (0, 3) and vote["calls"] == arena["calls"] > 3
    assert all(row["vote"]["calls"] == row["arena"]["calls"] for row in verdicts().values())
    assert "A failed check overrules" in verdicts()[FLAWED]["lone_judge"]["reason"]
    assert judge["against_arena"]["only_arena_right"] == 1 and "within the noise" in arena["conclusion"]
    assert arena["usd"] == pytest.approx(arena["calls"] * USD_PER_CALL)

    asked = [request for request in server.requests if role(request) == "only"]
    assert len({request.user for request in asked}) == len(asked) == vote["calls"]
    assert all("dimensions: fail" in request.user for request in asked if FLAWED in request.user)
    assert in_ledger("SELECT count(*) FROM hypotheses") == (0,)
    paid_for = in_ledger("SELECT count(*), sum(usd) FROM calls")
    assert paid_for == (len(server.requests), pytest.approx(arena["usd"] + vote["usd"]))


async def test_escalations_ties_and_unusable_replies_are_undecided(server, evaluate):
    write((PROSE, True))
    server.script = script(votes=("unsure", "flawed", "sound"), verdict="ambiguous")
    ran = await evaluate("--json")
    assert [row["undecided_flawed"] for row in ran.rows] == [0, 1, 1, 1]
    assert all(row["recall"]["value"] == 0 and row["precision"] is None for row in ran.rows)

    write(*((f"{PROSE} Plot {n}.", False) for n in range(4)))
    server.script = ["No JSON here."]
    ran = await evaluate("--json")
    assert ran.status == 0 and [row["undecided_sound"] for row in ran.rows] == [0, 4, 4, 4]


async def test_nothing_is_spent_without_consent(server, paid, evaluate):
    write((SOUND, False))
    ran = await evaluate()
    assert (ran.status, server.requests) == (2, []) and "Estimate" in ran.err and "--yes" in ran.err


@pytest.mark.parametrize("named", ["--budget", "budget.usd_per_day"])
async def test_a_spent_budget_ends_the_run_and_is_no_verdict(server, paid, evaluate, monkeypatch, named):
    write(*[(SOUND, False)] * 20)
    if named != "--budget":
        monkeypatch.setenv("ARENA_BUDGET__USD_PER_DAY", "8.5")
    ran = await evaluate("--json", "--yes", *(["--budget", "8.5"] if named == "--budget" else []))
    assert ran.status == 3 and named in ran.err
    assert 0 < ran.rows[0]["cases"] < 20
    assert all(row["cleared"] == row["cases"] for row in ran.rows)
    assert in_ledger("SELECT sum(usd) FROM calls")[0] <= 8.5


@pytest.mark.parametrize("answered", [2, 3])
async def test_an_outage_leaves_the_cases_that_every_method_finished(server, evaluate, answered):
    write(*[(SOUND, False)] * 3)
    working = script()
    server.script = lambda request: (
        working(request) if len(server.requests) <= answered else Reply(status=503)
    )
    ran = await evaluate()
    assert ran.status == 3 and "Cases: 1 of 3" in ran.out and "Stopped early" in ran.err


def test_built_in_seats_and_a_bad_row(arena):
    Path("cases.csv").write_text(f'hypothesis,label\n"{FLAWED}",flawed\n"{PROSE}",maybe\n"{SOUND}",sound\n')
    ran = arena("eval", "cases.csv")
    assert ran.status == 2 and "Row 3" in ran.err
    assert all(words in ran.out for words in ("Cases: 2", "seats are built-in", "do not apply", "coincide"))
    assert [row["applies"] for row in arena("eval", "cases.csv", "--json").rows] == [True, False, False, True]


def test_a_person_in_a_seat_is_refused(arena, monkeypatch):
    write((SOUND, False))
    monkeypatch.setenv("ARENA_SEATS__JUDGE", "person")
    ran = arena("eval", "cases.jsonl")
    assert ran.status == 2 and "seats.judge" in ran.err
