import pytest

from agents.ranker import Preference
from arena import ranking
from arena.campaigns.campaign import Campaign, State, Variant
from arena.debate.events import Person, Started, Submitted
from arena.ledger import campaigns, hypotheses
from tests.support.table import AUTHOR


class Judge:
    """Prefers the entry with more stars, and among equals the one that it is shown first."""

    name = "ollama:judge"

    async def ask(self, prompt, reply, meter, verify=None):
        first, second = prompt.changing.split("## The second hypothesis")
        return Preference(reasons="", better="first" if first.count("★") >= second.count("★") else "second")


class Run:
    """A campaign whose hypotheses the test writes."""

    def __init__(self, table, campaign):
        self.table, self.app, self.campaign = table, table.app, campaign

    async def add(self, text, *events, who=AUTHOR, label=None, drafter=""):
        """Without events, it is debated."""
        person = Person(id=who, name=who.title())
        async with self.app.ledger.transaction() as tx:
            h = await hypotheses.create(tx, "lab", "", None, label, None)
            submitted = Submitted(by=person, text=text, campaign=self.campaign.key, drafter=drafter)
            await hypotheses.append(tx, h, submitted)
            for event in events:
                await hypotheses.append(tx, h, event)
            if not events:
                await self.app.journal.record(tx, h, [Started(by=person)])
        if not events:
            self.app.driver.restart(h)
            await self.app.driver.idle()
        return h

    async def rank(self):
        async with self.app.ledger.transaction() as tx:
            entrants = [h for h in await campaigns.members(tx, self.campaign) if h.stage == 4]
        return await ranking.rank(self.app.ledger, [Judge()], None, entrants, self.campaign)


@pytest.fixture
def start(table):
    async def started(problem="How could we cool a chip?", name="Author"):
        campaign = Campaign(
            "lab", "", Person(id=AUTHOR, name=name), problem, Variant.REFINERY, 5, True, 1, 1000
        )
        campaign.state = State.DONE
        async with table.app.ledger.transaction() as tx:
            await campaigns.create(tx, campaign, [])
        return Run(table, campaign)

    return started
