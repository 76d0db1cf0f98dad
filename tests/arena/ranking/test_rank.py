import asyncio
import re

import pytest

from agents.models import Allowance, ModelUnavailable, Spend, UnusableReply
from arena.debate.events import Measured, Person, Revised
from arena.ledger import hypotheses
from arena.ranking import calls_needed, rank, stored
from arena.views.posts import Post
from arena.views.ranking import ranking_blocks
from science.simulations.claims import Verdict
from tests.support.ranking import Judge, campaign_of, designs
from tests.support.table import plain

ADA = Person(id="ada", name="Ada")


async def ranked(table, judges, entrants, c, tokens=10**9):
    return await rank(table.app.ledger, judges, Allowance(1, tokens), entrants, c)


def shown(ranking, entrants):
    return plain([Post(blocks=ranking_blocks(ranking, {h.key: h for h in entrants}, 5))])


async def test_it_finds_the_order_stores_it_and_orders_the_queue(table):
    c, entrants = await campaign_of(table, designs(12))
    judge = Judge()
    ranking = await ranked(table, [judge], entrants, c)
    assert all(abs(12 - at - p.number) <= 1 for at, p in enumerate(ranking.placings))
    assert len(judge.prompts) == ranking.comparisons == calls_needed(12) == 88
    assert judge.most_at_once == 4
    assert await table.rows("SELECT number FROM hypotheses ORDER BY turn LIMIT 2") == [(12,), (11,)]
    async with table.app.ledger.transaction() as tx:
        assert await stored(tx, c) == ranking
    assert "And 7 more" in shown(ranking, entrants)
    assert "HT-0012" not in shown(ranking, entrants[:-1])


async def test_prompts_share_a_prefix_and_name_nobody(table):
    c, entrants = await campaign_of(table, designs(3))
    await ranked(table, [judge := Judge()], entrants, c)
    [(_, stable)] = {(p.instructions, p.stable) for p in judge.prompts}
    assert c.problem in stable
    assert all(
        p.changing.count("</data-") == 2 and not re.search("HT-|Ada", p.changing) for p in judge.prompts
    )


async def test_only_what_is_new_is_paid_for(table):
    c, entrants = await campaign_of(table, designs(13))
    first = await ranked(table, [Judge()], entrants[:12], c)
    assert await ranked(table, [judge := Judge()], entrants[11::-1], c) == first
    assert not judge.prompts
    assert (await ranked(table, [judge], entrants, c)).placings[0].number == 13
    assert len(judge.prompts) <= 16
    async with table.app.ledger.transaction() as tx:
        await hypotheses.append(tx, entrants[0], Revised(by=ADA, text="A design of merit 99."))
    assert (await ranked(table, [judge := Judge()], entrants, c)).placings[0].number == 1
    assert len(judge.prompts) <= 26


async def test_a_panel_shares_the_pairs(table):
    c, entrants = await campaign_of(table, designs(8))
    judges = [Judge("a:one"), Judge("b:two")]
    assert (await ranked(table, judges, entrants, c)).judges == ("a:one", "b:two")
    one, two = (set(judge.pairs) for judge in judges)
    assert not one & two and abs(len(one) - len(two)) <= 4
    assert all((b, a) in seen for seen in (one, two) for a, b in seen)


async def test_a_judge_who_always_takes_the_first_tells_nothing_apart(table):
    c, entrants = await campaign_of(table, designs(5))
    ranking = await ranked(table, [Judge(decide=lambda a, b: "First")], entrants, c)
    assert {(p.best, p.worst) for p in ranking.placings} == {(1, 5)}
    assert ranking.reversed_pairs == 10
    assert shown(ranking, entrants).startswith("No order was found")


async def test_a_budget_is_used_up_one_call_at_a_time_and_more_goes_on_from_there(table):
    c, entrants = await campaign_of(table, designs(8))
    judge = Judge(reserves=Spend(5000, 0))
    ranking = await ranked(table, [judge], entrants, c, tokens=5400)
    assert len(judge.prompts) == 5 and "after 2 of 24 pairs" in ranking.note
    assert sum(p.strength is None for p in ranking.placings) == 4
    assert not (await ranked(table, [judge], entrants, c)).note
    assert len(judge.prompts) == calls_needed(8)


async def test_an_outage_propagates_and_loses_no_answer(table):
    c, entrants = await campaign_of(table, designs(6))
    down = Judge(decide=lambda a, b: ModelUnavailable("Down.") if (a, b) == (3, 4) else "tie")
    with pytest.raises(ModelUnavailable):
        await ranked(table, [down], entrants, c)
    await asyncio.sleep(0)
    await ranked(table, [up := Judge()], entrants, c)
    assert len(down.prompts) - 1 + len(up.prompts) == calls_needed(6)


async def test_unusable_replies_count_as_no_comparison(table):
    c, entrants = await campaign_of(table, designs(16))
    useless = Judge(decide=lambda a, b: UnusableReply("No."))
    ranking = await ranked(table, [useless], entrants, c)
    assert not ranking.judges and len(useless.prompts) == 16 and "unusable" in ranking.note
    flaky = Judge(decide=lambda a, b: UnusableReply("No.") if (a, b) == (1, 2) else "tie")
    ranking = await ranked(table, [flaky], entrants[:3], c)
    assert ranking.comparisons == 4 and "1 of 3 pairs" in ranking.note


async def test_without_judges_the_evidence_decides(table):
    c, entrants = await campaign_of(table, designs(4))
    for h, verdict in ((entrants[0], Verdict.REFUTED), (entrants[3], Verdict.SUPPORTED)):
        h.measurements.append(Measured(by=ADA, text="x = 1 m", verdict=verdict, message="", version=1))
    ranking = await ranked(table, [], entrants, c)
    assert [(p.number, p.best) for p in ranking.placings] == [(4, 1), (2, 2), (3, 2), (1, 4)]
    assert "No model judged" in shown(ranking, entrants) and "tied for place 2–3" in shown(ranking, entrants)


@pytest.mark.parametrize("count", [0, 1])
async def test_too_few_to_compare(table, count):
    c, entrants = await campaign_of(table, designs(count))
    assert len((await ranked(table, [judge := Judge()], entrants, c)).placings) == count
    assert not judge.prompts and calls_needed(count) == 0
