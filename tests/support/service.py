"""`arena serve` as a real process, between a local Slack and a local model that always argues alike."""

import asyncio
import json
import os
import random
import re
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from arena.ledger import Ledger, hypotheses
from tests.support.model_server import ModelServer, Reply
from tests.support.slack import SlackServer, buttons, shown
from tests.support.table import challenge, defence, judgement, objection

UNCAPPED = {
    "ARENA_LIMITS__COMMANDS_PER_MINUTE": "0",
    "ARENA_LIMITS__DEBATES_AT_ONCE": "0",
    "ARENA_BUDGET__TOKENS_PER_USER_DAY": str(10**10),
    "ARENA_BUDGET__TOKENS_PER_WORKSPACE_DAY": str(10**10),
}


def claim(number):
    """Odd ones have a flaw that a check finds and the defender repairs. Even ones draw a false alarm."""
    power = "" if number % 2 else "^2"
    return (
        f"Guard g{number} stops the wheel. It absorbs E = 0.5*m*v{power}, with E in J, m in kg and v in m/s."
    )


def argue(request):
    """The number of the hypothesis, the seat, and its answer."""
    number = int(re.search(r"Guard g(\d+)", request.user)[1])
    seat = re.match(r"You are the (\w+)", request.instructions)[1]
    if number % 2:
        repaired = claim(number).replace("*v,", "*v^2,")
        turns = challenge(), defence(repair=repaired), judgement(fixes=["C1"])
    else:
        turns = challenge(objection("stops the wheel")), defence("refute"), judgement("invalid")
    return number, seat, turns[("challenger", "defender", "judge").index(seat)].model_dump_json()


class Service:
    def __init__(self, slack, model, home):
        self.slack, self.model, self.home = slack, model, home
        self.author, self.reviewer = (
            slack.add_user("author"),
            slack.add_user("reviewer", admin=True, owner=True),
        )
        self.channel = slack.add_channel("lab")
        self.process = None
        self.environ = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "ARENA_HOME": str(home),
            "ARENA_MODEL": "ollama:arguer",
            "OLLAMA_BASE_URL": model.url,
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
            "ARENA_SLACK__BASE_URL": slack.url,
            **UNCAPPED,
        }

    async def start(self):
        self.home.mkdir(exist_ok=True)
        with (self.home / "log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "arena", "serve"), env=self.environ, cwd=self.home, stderr=log
            )
        waits = [asyncio.create_task(self.slack.connected(120)), asyncio.create_task(self.process.wait())]
        for pending in (await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED))[1]:
            pending.cancel()
        assert self.process.returncode is None, self.log

    async def end(self, how=signal.SIGKILL):
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
            await self.process.wait()
            await self.slack.drop_socket()

    @property
    def log(self):
        return (self.home / "log").read_text()

    @property
    def complaints(self):
        """The lines of the log that are more than information."""
        lines = self.log.splitlines()
        return [line for line in lines if not line.startswith("{") or json.loads(line)["level"] != "INFO"]

    def rows(self, sql):
        with closing(sqlite3.connect(self.home / "ledger.sqlite3", timeout=30)) as ledger:
            return ledger.execute(sql).fetchall()

    def threads(self):
        """Each hypothesis's number with its thread's posts. A number twice would be a thread twice."""
        openings = [(re.match(r"HT-(\d+), by", shown(m)), m["ts"]) for m in self.slack.messages(self.channel)]
        return [(int(named[1]), self.slack.messages(self.channel, ts)) for named, ts in openings if named]

    async def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline and self.process.returncode is None, self.log[-3000:]
            await asyncio.sleep(0.05)


@asynccontextmanager
async def open_service(home, script):
    async with SlackServer() as slack, ModelServer(script) as model:
        service = Service(slack, model, home)
        try:
            yield service
        finally:
            await service.end()


@dataclass
class Run:
    hypotheses: dict
    posts: list
    standings: list
    asked: Counter
    """The questions that the model took on, by hypothesis."""
    kills_met: Counter
    faults: int
    reservations: int
    unsettled: int
    unsettled_tokens: int
    violations: list


async def debates(home, *, kills=0, seed=0, count=0):
    """Challenges and approves hypotheses, three at a time, until the kills are used up and `count` are done.

    With kills, a tenth of Slack's calls and of the model's fail too, some after they have taken effect.
    """
    chance, disturbed = random.Random(seed), bool(kills)
    asked, kills_met, refused_once, progress, faults = Counter(), Counter(), set(), asyncio.Event(), 0

    def script(request):
        nonlocal faults
        number, seat, answer = argue(request)
        progress.set()
        if disturbed and (number, seat) not in refused_once and chance.random() < 0.1:
            refused_once.add((number, seat))
            faults += 1
            return Reply(status=chance.choice([429, 500]))
        asked[number] += 1
        return Reply(answer, delay=0.03)

    def chaos(method, params):
        nonlocal faults
        if method == "chat.postMessage":
            progress.set()
        if disturbed and method not in ("auth.test", "apps.connections.open") and chance.random() < 0.1:
            faults += 1
            return chance.choice([{"status": 429}, {"status": 500}, {"status": 500, "after_effect": True}])
        return None

    async with open_service(home, script) as service:
        slack, begun, reacted, done = service.slack, 0, set(), set()
        slack.chaos = chaos
        acts = set()

        def act(what):
            """Without waiting for Slack's acknowledgement, so that a kill can fall before it."""
            acts.add(asyncio.create_task(what))

        def play():
            nonlocal begun
            for number, posts in service.threads():
                if number not in reacted and posts and buttons(posts[-1]):
                    reacted.add(number)
                    act(slack.react(service.reviewer, service.channel, posts[-1]["ts"], "white_check_mark"))
                if number not in done and posts and "is approved" in shown(posts[-1]):
                    done.add(number)
            while begun - len(done) < 3 and (kills or begun < count):
                begun += 1
                act(slack.say(service.author, service.channel, f"!challenge HT-{begun} {claim(begun)}"))
            return len(done) == begun

        await service.start()
        while kills:
            for _ in range(chance.randint(1, 9)):
                progress.clear()
                await service.until(lambda: play() or progress.is_set())
            await asyncio.sleep(chance.uniform(0, 0.05))
            play()
            await service.end()
            kills_met.update(set(range(1, begun + 1)) - reacted)
            kills -= 1
            play()
            await service.start()
        await service.until(play)
        await service.until(lambda: service.rows("SELECT count(*) FROM outbox") == [(0,)])
        await asyncio.gather(*acts)
        await service.end(signal.SIGTERM)
        [(reservations, unsettled, tokens)] = service.rows(
            "SELECT count(*), sum(NOT settled), total(output_tokens * NOT settled) FROM calls"
        )
        return Run(
            await _outcomes(home, begun),
            sorted((n, [(m.get("username"), shown(m)) for m in posts]) for n, posts in service.threads()),
            service.rows("SELECT * FROM standings"),
            *(asked, kills_met, faults, reservations, unsettled, tokens),
            [violation for violation in slack.violations if "acknowledge" not in violation],
        )


async def _outcomes(home, count):
    ledger = await Ledger.open(home)
    try:
        async with ledger.transaction(write=False) as tx:
            assert await tx.value("SELECT count(*) FROM hypotheses") == count
            found = [await hypotheses.load(tx, key) for key in range(1, count + 1)]
    finally:
        await ledger.close()
    return {
        h.number: {
            "status": h.status,
            "versions": [version.text for version in h.versions],
            "rulings": [(case.id, case.standing, case.ruling) for case in h.cases.values()],
            "points": h.awards,
            "routes": h.routes,
        }
        for h in found
    }
