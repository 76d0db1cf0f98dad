import pytest

from agents.models import ModelUnavailable
from arena.ledger import erasure, notes
from arena.ranking import stored
from tests.support.ranking import Judge, campaign_of, designs
from tests.support.table import SOUND, UNHURRIED, plain

COOLERS = [
    "A heat pipe of merit 1 costs $40 and has a cooling power of 300 W.",
    "A vapour chamber of merit 2 costs $1.2k and gives 0.5 kW of cooling power.",
    "A block of merit 3 costs 90 USD. Its cooling power is 250 W.",
    "A chimney of merit 4 costs €10 and has a cooling power of 100 W.",
    "A bath of merit 5 costs $200 and carries off 400 W.",
]


async def front_of(table, c):
    async with table.app.ledger.transaction() as tx:
        return (await stored(tx, c)).front


async def test_a_debated_hypothesis_is_ranked_without_a_campaign_or_a_model(table):
    assert "nothing to rank" in await table.refused("!rank")
    await table.do(f"!challenge {SOUND}")
    assert "1. HT-0001" in await table.answer("!rank")


async def test_which_survivors_are_meant(seat):
    table = await seat(**UNHURRIED)
    await campaign_of(table, designs(2))
    await campaign_of(table, designs(4))
    await campaign_of(table, designs(1), audience="secret")
    await table.rows("UPDATE hypotheses SET status = 'rejected' WHERE number = 6")
    for typed, heading in {
        "!rank": "CP-2: 3 survivors",
        "!rank CP-1": "CP-1: 2 survivors",
        "!rank HT-0001": "CP-1: 2 survivors",
        "!rank --all": "this workspace: 5 survivors",
    }.items():
        assert heading in await table.answer(typed, room="general")
    assert "no CP-3" in await table.refused("!rank CP-3", room="general")
    assert "not both" in await table.refused("!rank CP-1 --all")


async def test_the_cap_is_told(table, monkeypatch):
    monkeypatch.setattr("arena.commands.ranking.MOST_ENTRANTS", 2)
    await campaign_of(table, designs(3))
    outcome = await table.send("!rank --all")
    assert "Only the 2 newest" in plain(outcome.replies) and outcome.caveat and len(outcome.data) == 2


async def test_a_front_from_the_texts_alone_is_kept_until_its_asker_is_erased(table):
    c, _ = await campaign_of(table, COOLERS)
    outcome = await table.send('!rank --objectives "cost against cooling power"')
    said = plain(outcome.replies)
    assert [row["on_front"] for row in outcome.data] == [True, True, False, None, None]
    assert "min cost (assumed)" in said and "cost 1200 USD (as claimed) · cooling power 500 W" in said
    assert "no value for cost: HT-0004" in said and "EUR cannot be converted to USD" in said
    assert outcome.replies[-1].files[0].content.startswith(b"\x89PNG")
    await table.send("!rank")
    assert (await front_of(table, c)).objectives[0].label == "cost (USD)"
    async with table.app.ledger.transaction() as tx:
        await erasure.erase(tx, "author")
    assert await front_of(table, c) is None


async def test_a_front_of_other_entrants_is_not_reported(table):
    c, _ = await campaign_of(table, COOLERS)
    await table.send('!rank --objectives "cost, mass, noise"')
    await table.rows("UPDATE hypotheses SET status = 'rejected' WHERE number = 1")
    await table.send("!rank")
    assert await front_of(table, c) is None


@pytest.mark.parametrize(("quote", "value"), [("carries off 400 W", 400), ("carries off 900 W", None)])
async def test_a_model_may_point_to_a_value_and_judges_a_quality(seat, quote, value):
    table = await seat(Judge(quotes=[(1, quote)]))
    await campaign_of(table, COOLERS)
    outcome = await table.send('!rank CP-1 --objectives "cooling power, novelty, risk"')
    power, novelty, risk = outcome.data[0]["objectives"].values()
    assert outcome.data[0]["id"] == "HT-0005" and (power and power["value"]) == value
    assert novelty["source"] == "judged" and risk["value"] < 0 < novelty["value"]
    assert "judges' pairwise strengths" in plain(outcome.replies)
    assert await table.rows("SELECT DISTINCT seat FROM calls") == [("ranker",)]


async def test_an_outage_and_a_pause_are_told(seat):
    table = await seat(judge := Judge(decide=lambda a, b: ModelUnavailable("The model is down.")))
    await campaign_of(table, designs(3))
    assert "answers so far are kept" in await table.refused("!rank")
    async with table.app.ledger.transaction() as tx:
        await notes.write(tx, notes.PAUSE, "Arena is paused.")
    judge.prompts.clear()
    assert "paused" in await table.refused("!rank") and not judge.prompts
