"""Campaigns: drafting, merging, the two variants, budgets, stopping and the shortlist."""

import asyncio
from itertools import count

import pytest

from agents.drafter import Drafts, Likenesses
from agents.models import ModelUnavailable, RequestRejected, UnusableReply
from agents.ranker import Preference
from agents.turns import Challenge, Judgement
from arena.campaigns.duplicates import Wording
from tests.support.table import (
    FLAWED,
    OTHER,
    PROSE,
    REVIEWER,
    SOUND,
    UNREPAIRABLE,
    ScriptedModel,
    challenge,
    defence,
    judgement,
    objection,
)


def drafts(*texts, prediction="It lasts over 5 s."):
    return Drafts(
        drafts=[{"idea": "An idea", "hypothesis": text, "prediction": prediction} for text in texts]
    )


def drafting(*replies, **seats):
    script = ScriptedModel(drafter=replies, **{"defender": [defence()], "judge": [judgement()], **seats})
    script.replies[Preference] = [Preference(reasons="", better="tie")]
    script.replies[Likenesses] = [Likenesses(pairs=[])]
    return script


def endless():
    numbers = count()

    async def batch():
        return drafts(*(f"Fin {next(numbers)} sheds the heat." for _ in range(5)))

    return batch


async def campaign(table):
    [row] = (await table.send("!show CP-1")).data
    for step, following in zip(row["funnel"], [*row["funnel"][1:], None], strict=True):
        assert step["entered"] == sum(
            step[k] for k in ("merged", "dropped", "waiting", "under_way", "passed")
        )
        assert following is None or following["entered"] == step["passed"]
    return row


async def statuses(table):
    return [status for (status,) in await table.rows("SELECT status FROM hypotheses ORDER BY number")]


async def test_nothing_is_spent_until_its_owner_confirms_the_estimate(seat):
    script = drafting(endless())
    table = await seat(script, prices={"ollama:scripted": {"input": 3, "output": 15}})
    said = await table.answer("!generate 100 How could we cool a 300 W chip without a fan?")
    assert "could not begin" in await table.refused("!generate 5 --budget 0.05 How?")
    assert "Estimate: about $" in said and "!confirm CP-1" in said and "may be spent in a day" in said
    await table.app.idle()
    assert not script.prompts and "Only Author" in await table.refused("!confirm CP-1", OTHER)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("!generate", "Give a number and a problem"),
        ("!generate 5", "Give a number and a problem"),
        ("!generate How do we cool it?", "Give a number and a problem"),
        ("!generate 5000 How?", "from 1 to 1000"),
        ("!generate 5 --variant fast How?", "refinery or filter"),
        ("!generate 5 --budget nan How?", "in dollars"),
        ("!generate 5 --budget 900 How?", "budget.usd_per_campaign"),
        ("!confirm", "Which campaign?"),
        ("!stop CP-7", "There is no CP-7"),
    ],
)
async def test_refusals(seat, typed, said):
    assert said in await (await seat(drafting())).refused(typed)


async def test_without_a_model_it_says_so(table):
    assert "Drafting needs a model" in await table.refused("!generate 5 How?")


async def test_the_refinery_redrafts_with_the_reasons_and_drops_what_stays_wrong(seat):
    script = drafting(drafts(UNREPAIRABLE, FLAWED), drafts(SOUND), drafts(UNREPAIRABLE))
    table = await seat(script, campaigns={"at_once": 1})
    await table.do("!generate 2 --yes How do we stop the wheel?")
    assert await statuses(table) == ["in_review", "rejected"] and table.posts == []
    assert await table.rows("SELECT version FROM hypotheses") == [(2,), (3,)]
    assert (
        "F = m + t" in script.prompts[Drafts][1].changing
        and "dimensional: " in script.prompts[Drafts][1].changing
    )
    assert len({(prompt.instructions, prompt.stable) for prompt in script.prompts[Drafts]}) == 1
    row = await campaign(table)
    assert row["state"] == "done" and [step["dropped"] for step in row["funnel"]] == [0, 1, 0, 0]
    assert (
        row["funnel"][0]["calls"] == 4 + len(script.prompts[Likenesses]) and row["funnel"][1]["seconds"] > 0
    )
    assert "was dropped" in await table.answer("!show 2") and "A model (" in await table.answer("!show 1")
    assert (await table.do("!reopen 2", REVIEWER)).status == "escalated"


async def test_the_filter_holds_no_debate(seat):
    line = "It drains. simulate: ode V=10V tau=1s dV/dt=-V/tau duration=1s V_final<{}V."
    script = drafting(drafts(FLAWED, SOUND, line.format(3), line.format(4), SOUND))
    table = await seat(script)
    await table.do("!generate 5 --variant filter --yes How?")
    assert await statuses(table) == ["rejected", "in_review", "rejected", "in_review", "rejected"]
    steps = (await campaign(table))["funnel"]
    assert [(s["merged"], s["dropped"], s["skipped"]) for s in steps[:3]] == [(1, 0, 0), (0, 1, 0), (0, 1, 1)]
    assert not script.prompts[Challenge]
    await table.do("!return HT-2 2 look again", REVIEWER)
    assert script.prompts[Challenge]


async def test_slips_in_a_reply_lose_no_batch_and_an_empty_outcome_says_why(seat):
    reply = Drafts(drafts=[{"hypothesis": PROSE, "prediction": 7}, {"idea": "Oil", "hypothesis": None}])
    table = await seat(drafting(reply))
    await table.do("!generate 1 --variant filter --yes How?")
    assert "Dropped most often (1): It makes no prediction" in await table.answer("!show CP-1")


async def test_a_draft_without_a_prediction_is_redrafted_before_any_debate(seat):
    script = drafting(drafts(PROSE, prediction="It helps."), drafts(SOUND))
    table = await seat(script)
    await table.do("!generate 1 --yes How?")
    assert "no prediction with a number" in script.prompts[Drafts][1].changing
    assert await statuses(table) == ["in_review"] and len(script.prompts[Challenge]) == 1


async def test_a_reviewers_return_to_stage_1_is_a_redraft_outside_the_campaigns_budget(seat):
    script = drafting(drafts(PROSE), drafts(SOUND), judge=[judgement("invalid")])
    table = await seat(script, campaigns={"redrafts": 0})
    await table.do("!generate 1 --yes How?")
    paid = await table.rows("SELECT count(*) FROM calls WHERE campaign")
    h = await table.do("!return HT-1 1 Too obvious.", REVIEWER)
    assert (h.status, h.version) == ("in_review", 2) and "Too obvious." in script.prompts[Drafts][1].changing
    assert await table.rows("SELECT count(*) FROM calls WHERE campaign") == paid


async def test_later_prompts_know_what_was_approved_and_what_is_taken(seat):
    script = drafting(endless())
    table = await seat(script)
    await table.do(f"!challenge {PROSE}")
    await table.do("!approve", REVIEWER)
    await table.do("!generate 7 --yes How?")
    first, second = (prompt.changing for prompt in script.prompts[Drafts])
    assert "Watering the treated plots" in first and "Write 5 new" in first and "taken" not in first
    assert "For example: conduction " in script.prompts[Drafts][0].stable
    assert "«An idea.»" in second and "Write 2 new" in second and len(await statuses(table)) == 8


async def test_a_model_merges_only_drafts_that_code_finds_alike(seat):
    texts = (
        "Copper fins under the board spread heat quickly.",
        "Copper fins below the board spread heat quickly.",
    )
    script = drafting(drafts(*texts, "Zeolite adsorbs vapour overnight.", prediction="Over 5 s."))
    script.replies[Likenesses] = [Likenesses(pairs=[{"pair": n, "same": True} for n in (1, 2, 3)])]
    table = await seat(script)
    await table.do("!generate 3 --yes How?")
    assert await statuses(table) == ["in_review", "rejected", "in_review"]
    assert "merged into HT-0001" in await table.answer("!show 2")


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Dawn watering raises the yield.", "We hypothesise that dawn watering will raise yields", True),
        ("It is cheap. A fin cools it.", "a fin  cools it.\nIt is cheap.", True),
        ("Dawn watering raises the yield.", "Dawn watering does not raise the yield.", False),
        ("Stress causes illness.", "Illness causes stress.", False),
        ("It draws 5 mW.", "It draws 5 MW.", False),
        ("It is at -5 °C.", "It is at 5 °C.", False),
        ("Q = h*A", "Q = h", False),
        ("F = m*a", "F = m", False),
        ("Vitamin A helps.", "Vitamin helps.", False),
        ("热管可以冷却芯片。", "风扇可以冷却芯片。", False),
        (FLAWED, SOUND, False),
    ],
)
def test_what_code_alone_merges(first, second, same):
    assert Wording.of(first).says(Wording.of(second)) == same


async def test_a_spent_budget_stops_it_within_the_budget_and_resume_allows_more(seat):
    table = await seat(drafting(endless()), budget={"tokens_per_campaign": 1200})
    await table.do("!generate 15 --yes How?")
    assert (await campaign(table))["state"] == "spent" and "!resume CP-1" in await table.answer("!show CP-1")
    [(tokens,)] = await table.rows("SELECT sum(input_tokens + output_tokens) FROM calls")
    assert 1000 < tokens <= 1200 and "running" not in await statuses(table)
    await table.do("!resume CP-1")
    assert (await campaign(table))["state"] == "done" and set(await statuses(table)) == {"in_review"}


async def test_stop_ends_the_calls_under_way_and_resume_finishes_it(seat):
    asked, gate = asyncio.Event(), asyncio.Event()

    async def slowly():
        asked.set()
        await gate.wait()
        return challenge()

    table = await seat(drafting(endless(), challenger=[slowly]))
    await table.send("!generate 6 --yes How?")
    await asked.wait()
    await table.do("!stop")
    assert (await campaign(table))["state"] == "stopped" and set(await statuses(table)) == {"open", "paused"}
    gate.set()
    await table.do("!resume CP-1")
    assert await statuses(table) == ["in_review"] * 6


async def test_an_outage_makes_it_wait_and_rubbish_stops_it(seat):
    rubbish = UnusableReply("It cannot be read.")
    table = await seat(
        drafting(ModelUnavailable("It is down."), rubbish, rubbish, rubbish, drafts(PROSE), rubbish)
    )
    for typed, state in (
        ("!generate 9 --yes How?", "waiting"),
        ("!resume CP-1", "stopped"),
        ("!resume CP-1", "done"),
    ):
        await table.do(typed)
        assert (await campaign(table))["state"] == state
    assert "9 were asked for" in await table.answer("!show CP-1")


async def test_refused_requests_stop_it_and_resume_takes_up_those_that_met_them(seat):
    script = drafting(endless(), challenger=[RequestRejected("The request is too large.")])
    table = await seat(script, campaigns={"at_once": 1})
    await table.do("!generate 8 --yes How?")
    assert len(script.prompts[Challenge]) == 3 and "too large" in await table.answer("!show CP-1")
    assert "cannot add" in await table.refused("!resume CP-1 --budget 1")
    script.replies[Challenge] = [challenge()]
    await table.do("!resume CP-1")
    assert await statuses(table) == ["in_review"] * 8


async def test_redrafts_cannot_pass_by_deleting_the_equation_or_by_becoming_the_same(seat):
    texts = (UNREPAIRABLE, UNREPAIRABLE.replace("load", "pull"), UNREPAIRABLE.replace("load", "push"))
    script = drafting(drafts(*texts), drafts(SOUND), drafts(SOUND), drafts("The load is large."))
    table = await seat(script, campaigns={"at_once": 1})
    await table.do("!generate 3 --yes How?")
    assert await statuses(table) == ["in_review", "rejected", "rejected"] and await campaign(table)
    assert "merged into HT-0001" in await table.answer("!show 2")
    assert "drops what failed" in await table.answer("!show 3")


async def test_a_good_draft_is_not_merged_into_one_without_a_prediction(seat):
    both = Drafts(drafts=[*drafts(PROSE, prediction="It helps.").drafts, *drafts(PROSE).drafts])
    script = drafting(both)
    script.replies[Likenesses] = [Likenesses(pairs=[{"pair": 1, "same": True}])]
    table = await seat(script)
    await table.do("!generate 2 --variant filter --yes How?")
    assert await statuses(table) == ["rejected", "in_review"]


async def test_the_ranking_waits_for_a_daily_budget_and_judges_only_so_many(seat, monkeypatch):
    monkeypatch.setattr("arena.ranking.MOST_ENTRANTS", 4)
    table = await seat(drafting(endless()), budget={"tokens_per_user_day": 1200})
    await table.do("!generate 5 --yes How?")
    assert (await campaign(table))["state"] == "waiting" and await statuses(table) == ["in_review"] * 5
    table = await seat(drafting())
    await table.do("!resume CP-1")
    assert "1 more were not ranked" in await table.answer("!show CP-1")
    assert await table.rows("SELECT count(*) FROM calls WHERE stage = 4") == [(12,)]


async def test_waiting_for_one_judge_does_not_pay_the_other_again(seat):
    rulings = [judgement(), ModelUnavailable("It is down.")]
    script = ScriptedModel([challenge(objection())], [defence()], rulings)
    table = await seat(script, model="ollama:a", seats={"panel": ["ollama:b"]})
    await table.do(f"!challenge {PROSE}")
    script.replies[Judgement] = [judgement()]
    assert (await table.do("!resume")).status == "returned" and len(script.prompts[Judgement]) == 3


@pytest.mark.parametrize(("second", "cause"), [("valid", None), ("invalid", "panel_split")])
async def test_a_panel_decides_only_what_all_its_judges_do(seat, second, cause):
    script = ScriptedModel(
        [challenge(objection())], [defence("refute")], [judgement("valid"), judgement(second)]
    )
    table = await seat(
        script,
        seats={**dict.fromkeys(("challenger", "defender", "judge"), "ollama:a"), "panel": ["ollama:b"]},
    )
    h = await table.do(f"!challenge {PROSE}")
    assert (h.status, h.cause, h.points("challenger")) == (
        ("escalated", cause, 0) if cause else ("returned", None, 10)
    )
    if cause:
        assert "The judges disagree" in table.last
        assert (await table.do("!judge invalid They were watered.", REVIEWER)).status != "escalated"


def test_a_file_in_the_shell_needs_no_model(arena, tmp_path):
    (tmp_path / "ideas.csv").write_text(
        f'id;Hypothesis\r\na;"{FLAWED}"\r\nb;"{UNREPAIRABLE}"\r\nc;?\r\n', "utf-16"
    )
    proposed = arena("generate", "ideas.csv")
    assert (
        "is left out" in proposed.out
        and "arena confirm CP-1" in proposed.out
        and arena("list", "--json").rows == []
    )
    ran = arena("confirm", "CP-1", "--json")
    assert [(row["status"], row["routes"]) for row in ran.rows] == [
        ("in_review", ["PASS_WITH_REPAIR"]),
        ("returned", ["REJECT"]),
    ]
    assert (
        ran.status == 0
        and "1 of 2 survive" in ran.err
        and arena("show", "a", "--json").rows[0]["version"] == 2
    )
    (tmp_path / "more.txt").write_text(
        f"Idea\tPrediction\tOwner\nOil\tIt cools.\tMe\n{SOUND}\t\t\n", "utf-16"
    )
    ran = arena("generate", "--from", "more.txt", "-y", "--json")
    assert ran.rows[0]["text"] == "Oil\nPrediction: It cools." and "not read: owner" in ran.err
    assert [row["id"] for row in arena("queue", "--json").rows] == ["HT-0001", "HT-0004", "HT-0003"]
    assert "Pareto front" in arena("rank", "cost", "against", "mass").out
    (tmp_path / "problem.txt").write_text("How?")
    assert arena("generate", "3", "problem.txt", "--yes").status == 3
