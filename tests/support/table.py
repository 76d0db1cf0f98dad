"""An Arena on a real ledger, with people who type and, if wanted, a model that follows a script."""

from collections import defaultdict
from contextlib import asynccontextmanager, nullcontext

from agents.drafter import Drafts
from agents.modeller import Form
from agents.models import Spend, UnusableReply
from agents.turns import Challenge, Defence, Judgement
from arena.app import open_app
from arena.chat.terminal import Terminal
from arena.commands import dispatch
from arena.commands.context import Caller, Request
from arena.debate.events import Person
from arena.debate.state import Place
from arena.ledger import hypotheses
from config import Settings

FLAWED = "The guard must absorb E = 0.5*m*v, where E is in J, m in kg and v in m/s."
SOUND = "The guard must absorb E = 0.5*m*v^2, where E is in J, m in kg and v in m/s."
UNREPAIRABLE = "The load is F = m + t, where F is in N, m in kg and t in K."
PROSE = "Watering the treated plots at dawn raises their yield, because less water evaporates."
MODEL = "ollama:scripted"
LIGHT = {"humanizer": {"local_models": False, "vale": False}}
UNHURRIED = {"limits": {"commands_per_minute": 0}}

AUTHOR, OTHER, REVIEWER = "author", "other", "reviewer"


def objection(quote="raises their yield", argument="Only the treated plots were watered.", **more):
    return {"quote": quote, "argument": argument, "kind": "confound", "severity": "major", **more}


def challenge(*objections, **more):
    return Challenge(critiques=list(objections), **more)


def defence(stance="concede", repair=None, ids=("C1",)):
    return Defence(
        answers=[{"id": id_, "argument": "Because.", "stance": stance} for id_ in ids], repair=repair
    )


def judgement(verdict="valid", fixes=None, claim="kept", id="C1", **more):
    repair = None if fixes is None else {"reason": "I compared them.", "fixes": fixes, "claim": claim}
    return Judgement(rulings=[{"id": id, "reason": "I read it.", "verdict": verdict, **more}], repair=repair)


class ScriptedModel:
    """Gives each seat its replies in order, then repeats the last. One may be an exception or a callable."""

    name = MODEL

    def __init__(self, challenger=(), defender=(), judge=(), editor=(), modeller=(), drafter=()):
        self.replies = {
            Challenge: list(challenger) or [challenge()],
            Defence: list(defender),
            Judgement: list(judge),
            str: list(editor),
            Drafts: list(drafter),
            Form: list(modeller) or [Form(template=None)],
        }
        self.prompts = defaultdict(list)

    async def write(self, prompt, meter):
        return await self.ask(prompt, str, meter)

    async def ask(self, prompt, reply, meter, verify=None):
        if reply not in self.replies:
            raise UnusableReply("The script has no such reply.")
        await meter.settle(await meter.reserve(self.name, Spend(100, 100)), Spend(80, 20))
        self.prompts[reply].append(prompt)
        queue = self.replies[reply]
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        if isinstance(answer, Exception):
            raise answer
        return await answer() if callable(answer) else answer


class Table:
    def __init__(self, app):
        self.app = app
        self.posts = []
        self.current = None
        app.journal.screens.append(self)

    def posted(self, h, posts):
        self.posts += posts

    def working(self, h, model):
        return nullcontext()

    def request(self, who, workspace="lab", key=None, room=None):
        if room:
            person = Person(id=who, name=who.title())
            return Request(Caller(workspace, person, who == REVIEWER, Place("chat", room)), key=key)
        current = self.current if workspace == "lab" else None
        return Request(
            Caller(workspace, Person(id=who, name=who.title()), who == REVIEWER, current=current), key=key
        )

    async def send(self, typed, who=AUTHOR, **where):
        """Acts on a line without waiting for the debate."""
        act = dispatch.run_typed if typed.startswith("!") else dispatch.remark
        outcome = await act(self.app, self.request(who, **where), typed)
        if outcome.hypothesis and not where.get("workspace"):
            self.current = outcome.hypothesis.key
        return outcome

    async def do(self, typed, who=AUTHOR, **where):
        """The hypothesis after a line that must be accepted."""
        outcome = await self.send(typed, who, **where)
        assert outcome.error is None, outcome.error
        await self.app.idle()
        return await self.load()

    async def answer(self, typed, who=AUTHOR, **where):
        return plain((await self.send(typed, who, **where)).replies)

    async def refused(self, typed, who=AUTHOR, **where):
        before = await self.rows("SELECT count(*) FROM events")
        outcome = await self.send(typed, who, **where)
        assert outcome.error is not None and len(outcome.replies) == 1
        assert "fault of its own" not in str(outcome.error)
        assert await self.rows("SELECT count(*) FROM events") == before
        return plain(outcome.replies)

    async def load(self):
        async with self.app.ledger.transaction() as tx:
            return self.current and await hypotheses.load(tx, self.current)

    async def rows(self, sql, *values):
        async with self.app.ledger.transaction() as tx:
            return await tx.rows(sql, *values)

    @property
    def thread(self):
        return plain(self.posts)

    @property
    def last(self):
        return plain(self.posts[-1:])


def plain(posts):
    terminal = Terminal()
    return "\n".join(terminal.plain(post) for post in posts)


@asynccontextmanager
async def open_table(home, script=None, **settings):
    if script and "seats" not in settings:
        settings["model"] = MODEL
    async with open_app(Settings(home=home, **{**LIGHT, **settings}), lambda name: script) as app:
        yield Table(app)
