"""Gives a thread to a hypothesis that has come some way without one, as those of a campaign do."""

from arena.debate.state import WAITING, Hypothesis, Place
from arena.journal import Journal
from arena.ledger import Transaction, hypotheses
from arena.views import advice, overview
from arena.views.posts import notice
from arena.views.simulations import trial_post


async def open_thread(tx: Transaction, journal: Journal, h: Hypothesis, place: Place) -> None:
    """It begins with where the hypothesis stands, and not with its whole debate."""
    h.place = place
    await hypotheses.set_place(tx, h.key, place)
    posts = [notice("`!show --transcript` has its debate so far, and `!report` its plots too.")]
    posts += [trial_post(h.trial, b"")] if h.trial and h.trial.figures else []
    await journal.record(tx, h, [], [*posts, advice.card(h) if h.status in WAITING else overview.shown(h)])
