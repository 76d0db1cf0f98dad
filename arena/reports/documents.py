"""The report on a hypothesis or a campaign, as one HTML file."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from arena import ranking
from arena.campaigns.campaign import Campaign
from arena.campaigns.funnel import funnel
from arena.debate.state import Hypothesis, Status
from arena.ledger import Ledger, accounts
from arena.ledger.scope import Scope
from arena.ranking import wording
from arena.reports import dossiers
from arena.reports.fronts import shown_front
from arena.reports.graphs import Axis
from arena.reports.rendering import page, render
from arena.reports.sections import sections
from science.simulations.claims import Verdict


@dataclass(frozen=True)
class Room:
    """How large a report may get, and how long its details may take."""

    size: float = math.inf
    seconds: float = math.inf


IN_CHAT = Room(8 * 2**20, 60)
"""Discord takes 10 MB from a bot on any server."""

_ORDER = (Status.APPROVED, Status.IN_REVIEW, Status.ESCALATED, Status.RUNNING, Status.PAUSED)


@dataclass(frozen=True)
class Document:
    content: bytes
    shortened: int = 0
    """How many hypotheses are not given in full, for lack of room."""


async def hypothesis_report(ledger: Ledger, scope: Scope, h: Hypothesis, room: Room) -> Document:
    [found] = [each async for each in dossiers.pages(ledger, [h.key])]
    async with ledger.transaction(write=False) as tx:
        bills = await accounts.bills(tx, h)

    async def written(*, transcripts: bool) -> bytes:
        [section] = await sections(ledger, scope, found, folded=False, transcripts=transcripts)
        html = await asyncio.to_thread(page, "hypothesis", h=found[0].h, section=section, bills=bills)
        return html.encode()

    if len(whole := await written(transcripts=True)) <= room.size:
        return Document(whole)
    return Document(await written(transcripts=False), shortened=1)


async def campaign_report(ledger: Ledger, scope: Scope, campaign: Campaign, room: Room) -> Document:
    deadline = time.monotonic() + room.seconds
    keys = await dossiers.keys_of(ledger, scope, campaign)
    members = {dossier.h.key: dossier.h async for each in dossiers.pages(ledger, keys) for dossier in each}
    async with ledger.transaction(write=False) as tx:
        efforts, bills = await accounts.efforts(tx, campaign), await accounts.bills(tx, campaign)
        ranked = await ranking.stored(tx, campaign)
    ranked = ranked.among(members) if ranked else None
    placings = ranked.placings if ranked else ()
    ordered = _best_first(members, [placing.key for placing in placings])
    ends = [end for placing in placings for end in (placing.low, placing.high) if end is not None]
    values = {
        "campaign": campaign,
        "members": members,
        "ordered": ordered,
        "counts": Counter(h.status for h in ordered),
        "steps": funnel(ordered, efforts),
        "bills": bills,
        "ranking": ranked,
        "placings": placings,
        "wording": wording,
        "contradicted": [h for h in ordered if any(m.verdict is Verdict.REFUTED for m in h.measurements)],
        "undecided": [h for h in ordered if h.status is Status.ESCALATED or h.needs_a_person],
        "pareto": shown_front(ranked.front, members) if ranked and ranked.front else None,
        "axis": Axis.around(ends, 2, 98) if ends else None,
    }
    briefs = await asyncio.to_thread(lambda: {h.key: render("brief", h=h) for h in ordered})

    def written(full: dict[int, str]) -> Document:
        shortened = len(briefs) - len(full)
        html = page("campaign", **values, sections=briefs | full, shortened=shortened)
        return Document(html.encode(), shortened)

    # Every hypothesis gets its brief. What room is left goes to the best, in full.
    left = room.size - len((await asyncio.to_thread(written, {})).content)
    full: dict[int, str] = {}
    async for each in dossiers.pages(ledger, list(briefs)):
        if left <= 0 or time.monotonic() > deadline:
            break
        for dossier, section in zip(each, await sections(ledger, scope, each, folded=True), strict=True):
            left -= len(section.encode()) - len(briefs[dossier.h.key].encode())
            if left < 0:
                break
            full[dossier.h.key] = section
    return await asyncio.to_thread(written, full)


def _best_first(members: dict[int, Hypothesis], ranked: Sequence[int]) -> list[Hypothesis]:
    places = {key: place for place, key in enumerate(ranked)}

    def merit(h: Hypothesis) -> tuple[int, int, int]:
        return places.get(h.key, len(places)), (*_ORDER, h.status).index(h.status), -h.reached

    return sorted(members.values(), key=merit)
