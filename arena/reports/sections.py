"""The part of a report that is about one hypothesis."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from arena.debate.state import Hypothesis, Version
from arena.ledger import Ledger
from arena.ledger.codec import ERASED
from arena.ledger.scope import Scope
from arena.reports.dossiers import Dossier, plots_of, trial_in
from arena.reports.graphs import Graph, comparison, graph
from arena.reports.mathml import Formula, formulas_of
from arena.reports.rendering import render
from arena.views import advice
from arena.views.overview import next_line
from arena.views.posts import Post, merged
from arena.views.simulations import trial_post
from arena.views.thread import posts_for
from arena.views.turns import holder_name
from humanizer.prose.diff import Piece, word_diff
from science import isolated
from science.simulations.template import Plot


class Turn(NamedTuple):
    post: Post
    graph: Graph | None = None


class Draft(NamedTuple):
    how: str
    pieces: list[Piece]
    note: str


async def sections(
    ledger: Ledger, scope: Scope, page: Sequence[Dossier], *, folded: bool, transcripts: bool = True
) -> list[str]:
    plots = await plots_of(ledger, scope, page)
    try:
        formulas = await isolated.run(partial(formulas_of, [dossier.h.text for dossier in page]))
    except isolated.Stopped:
        formulas = [[] for _ in page]
    each = partial(_section, plots=plots, folded=folded, transcript=transcripts)
    return await asyncio.to_thread(list, map(each, page, formulas))


def _section(
    dossier: Dossier, formulas: list[Formula], *, plots: Mapping[int, Plot], folded: bool, transcript: bool
) -> str:
    h = dossier.h
    graphs = {number: graph(plots[number]) for number in _runs(dossier) if number in plots}
    latest = graphs.pop(h.trial.number, None) if h.trial else None
    return render(
        "section",
        h=h,
        dossier=dossier,
        folded=folded,
        standing=next_line(h),
        advice=[*advice.advice(h), *advice.record(h)] if h.findings is not None else [],
        formulas=formulas,
        simulation=trial_post(h.trial, b"") if h.trial else None,
        graph=latest,
        comparison=comparison(h.trial) if h.trial and h.trial.text != ERASED else None,
        drafts=list(_drafts(h)),
        offer=_changes(h.text, h.offer.version.text) if h.offer else None,
        turns=_turns(dossier, graphs) if transcript else None,
    )


def _runs(dossier: Dossier) -> set[int]:
    return {trial.number for trial in map(trial_in, dossier.events) if trial}


def _turns(dossier: Dossier, graphs: Mapping[int, Graph | None]) -> list[Turn]:
    turns: list[Turn] = []
    posts: list[Post] = []
    previous = None
    for event, past in dossier.replayed():
        posts += posts_for(event, past, previous)
        previous = event
        if posts and (trial := trial_in(event)) and (drawn := graphs.get(trial.number)):
            *before, last = merged(posts)
            turns, posts = [*turns, *map(Turn, before), Turn(last, drawn)], []
    return [*turns, *map(Turn, merged(posts))]


def _drafts(h: Hypothesis) -> Iterator[Draft]:
    for old, new in zip([None, *h.versions], h.versions, strict=False):
        pieces = _changes(old.text, new.text) if old else [Piece("same", new.text)]
        yield Draft(_how(new, is_first=old is None), pieces, new.note)


def _changes(old: str, new: str) -> list[Piece]:
    return [Piece("same", new)] if ERASED in (old, new) else word_diff(old, new)


def _how(version: Version, *, is_first: bool) -> str:
    person = version.player.person
    verbs = ("Written", "Revised") if person else ("Drafted", "Redrafted")
    verb = "Repaired" if version.is_repair else verbs[not is_first]
    name = person.name if person else holder_name(version.player.holder)
    return f"{verb} by {'the built-in defender' if name == 'built-in' else name}"
