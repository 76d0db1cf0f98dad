"""Ranks hypotheses, and keeps a campaign's ranking."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from agents import ranker
from agents.models import LanguageModel, Meter
from arena.campaigns.campaign import Campaign
from arena.debate.state import Hypothesis
from arena.ledger import Ledger, Transaction, hypotheses, rankings
from arena.ranking.evidence import evidence_of
from arena.ranking.results import Front, Placing, Ranking
from arena.ranking.tournament import Result, Tournament
from scoring.ranking import pairs_needed

_RANKING, _FRONT = TypeAdapter(Ranking), TypeAdapter(Front)


def calls_needed(entrants: int) -> int:
    """For a first ranking, whatever the number of judges."""
    return 2 * pairs_needed(entrants)


async def rank(
    ledger: Ledger,
    judges: Sequence[LanguageModel],
    meter: Meter,
    entrants: Sequence[Hypothesis],
    campaign: Campaign | None,
) -> Ranking:
    """Also orders the reviewers' queue. A spent budget ends it with a note; an outage raises."""
    # The schedule and the ties must not depend on the order that an earlier ranking left.
    entrants = sorted(entrants, key=lambda h: h.number)
    entrants.sort(key=evidence_of, reverse=True)
    ranking = _by_evidence(entrants)
    if judges and len(entrants) > 1:
        asked = ranker.question(campaign.problem if campaign else "")
        result = await Tournament(ledger, judges, meter, entrants, asked).play()
        ranking = (
            _by_strength(ranking, result, judges) if result.bouts else replace(ranking, note=result.note)
        )
    by_key = {h.key: h for h in entrants}
    async with ledger.transaction() as tx:
        await hypotheses.reorder(tx, [by_key[placing.key] for placing in ranking.placings])
        if campaign is None:
            return ranking
        await rankings.save(tx, campaign.key, _RANKING.dump_json(ranking).decode())
        return await stored(tx, campaign) or ranking


async def stored(tx: Transaction, campaign: Campaign) -> Ranking | None:
    """The campaign's latest ranking, with the latest front if that is of the same versions."""
    if (found := await rankings.load(tx, campaign.key)) is None:
        return None
    ranking, front = _RANKING.validate_json(found[0]), _FRONT.validate_json(found[1]) if found[1] else None
    if front and {(p.key, p.version) for p in front.points} == {(p.key, p.version) for p in ranking.placings}:
        return replace(ranking, front=front)
    return ranking


async def keep_front(tx: Transaction, campaign: Campaign, front: Front, person: str) -> None:
    await rankings.save_front(tx, campaign.key, _FRONT.dump_json(front).decode(), person)


def _by_evidence(entrants: Sequence[Hypothesis]) -> Ranking:
    found = [evidence_of(h) for h in entrants]
    placings = []
    for h, own in zip(entrants, found, strict=True):
        best = found.index(own) + 1
        worst = best + found.count(own) - 1
        placings.append(
            Placing(h.key, h.number, best=best, worst=worst, version=h.version, verified=str(own))
        )
    return Ranking(tuple(placings))


def _by_strength(unjudged: Ranking, result: Result, judges: Sequence[LanguageModel]) -> Ranking:
    fit, judged, placings = result.fit, result.judged, []
    # Rounded, so that the evidence decides between equals. One that no judge saw stands in the middle.
    for item in sorted(range(len(unjudged.placings)), key=lambda item: -round(float(fit.strengths[item]), 4)):
        placing = replace(unjudged.placings[item], best=1, worst=len(unjudged.placings))
        if item in judged:
            (low, high), (best, worst) = fit.interval(item), fit.places(item)
            strength = float(fit.strengths[item])
            placing = replace(placing, strength=strength, low=low, high=high, best=best, worst=worst)
        placings.append(placing)
    names = tuple(judges[at].name for at in sorted({bout.judge for bout in result.bouts}))
    flipped = sum(abs(bout.shown_first - bout.shown_second) == 1 for bout in result.bouts)
    return Ranking(tuple(placings), names, 2 * len(result.bouts), result.note, flipped)
