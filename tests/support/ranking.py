"""Campaigns that are ready to rank, and a judge who reads each text's merit off it."""

import asyncio
import re

from agents.models import Spend
from agents.ranker import Pointers, Preference
from arena.campaigns.campaign import Campaign, State, Variant
from arena.debate.events import Person, Submitted
from arena.ledger import campaigns, hypotheses
from tests.support.table import MODEL

USED = Spend(80, 20)


def designs(count):
    return [f"A design of merit {merit}." for merit in range(1, count + 1)]


async def campaign_of(table, texts, audience=""):
    ada = Person(id="ada", name="Ada")
    about = "Cool a chip without a fan.", Variant.FILTER, len(texts), True
    c, entrants = Campaign("lab", audience, ada, *about, 5.0, 10**6, state=State.DONE), []
    async with table.app.ledger.transaction() as tx:
        await campaigns.create(tx, c, [])
        for text in texts:
            entrants.append(h := await hypotheses.create(tx, "lab", audience, None, None, None))
            await hypotheses.append(tx, h, Submitted(by=ada, text=text, campaign=c.key))
        await tx.rows("UPDATE hypotheses SET status = 'in_review' WHERE campaign = ?", c.key)
    return c, entrants


class Judge:
    def __init__(self, name=MODEL, decide=None, reserves=USED, quotes=()):
        self.name, self.reserves, self.quotes = name, reserves, quotes
        self.decide = decide or (lambda a, b: "first" if a > b else "second")
        self.prompts, self.pairs = [], []
        self.at_once = self.most_at_once = 0

    async def ask(self, prompt, reply, meter, verify=None):
        reservation = await meter.reserve(self.name, self.reserves)
        self.prompts.append(prompt)
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        await asyncio.sleep(0)
        self.at_once -= 1
        await meter.settle(reservation, USED)
        if reply is Pointers:
            return Pointers(values=[{"objective": at, "quote": quote} for at, quote in self.quotes])
        self.pairs.append(pair := tuple(map(int, re.findall(r"merit (\d+)", prompt.changing))))
        if isinstance(verdict := self.decide(*pair), Exception):
            raise verdict
        return Preference(reasons="I compared them.", better=verdict)
