"""Measurements from the lab."""

import re
from functools import partial

from arena.commands.context import Context
from arena.commands.spec import Group, Words, command
from arena.debate import review
from arena.debate.events import Measured
from arena.debate.state import Hypothesis
from arena.errors import Refusal
from arena.ids import format_id, parse_id
from arena.ledger import hypotheses
from arena.text import within
from arena.views.lab import how_to_name, measured_post
from science import isolated
from science.lab import BadMeasurement, Comparison, compare

MAX_LENGTH = 300
_TRIES = 3


@command(
    "result",
    Group.AUTHOR,
    who="author",
    words=Words("measurement", "A name, a value and its unit: deflection = 11.6 ± 0.3 mm", required=True),
)
async def result(ctx: Context) -> None:
    """Record a measurement and compare it with the prediction. A contradiction reopens review."""
    text = within(" ".join(ctx.text.split()).rstrip("."), MAX_LENGTH)
    if ctx.arguments.id is None:
        _refuse_bare_id(text)

    async def work() -> None:
        for _ in range(_TRIES):
            seen = ctx.h
            comparison = await _compared(seen, text)
            async with ctx.app.ledger.transaction() as tx:
                ctx.tx, ctx.outcome.hypothesis = tx, await hypotheses.load(tx, seen.key)
                if (ctx.h.text, ctx.h.trial) == (seen.text, seen.trial):
                    await _record(ctx, text, comparison)
                    return
        raise Refusal(
            "{} keeps changing, so nothing was recorded. Try again when its debate rests.", ctx.h.id
        )

    ctx.afterwards = work


def _refuse_bare_id(text: str) -> None:
    """As a part of the name, it would put the measurement on another hypothesis than was meant."""
    first, _, rest = text.partition(" ")
    if (number := parse_id(first)) is not None and re.match(r"[^\W\d].*\d", rest):
        raise Refusal(
            "Did you mean {0}? Nothing was recorded. Write the id in full: `!result {0} {1}`.",
            *(format_id(number), rest),
        )


async def _compared(h: Hypothesis, text: str) -> Comparison:
    figures, inputs = (h.trial.figures, [each.text for each in h.trial.inputs]) if h.trial else ((), [])
    try:
        return await isolated.run(partial(compare, h.text, text, figures, inputs))
    except BadMeasurement as error:
        raise Refusal("{}", error) from None
    except isolated.Stopped:
        return Comparison(None, "The search for its prediction gave no answer, so it was compared with none.")


async def _record(ctx: Context, text: str, comparison: Comparison) -> None:
    h, here, address = ctx.h, ctx.caller.place, ctx.request.address
    event = Measured(
        by=ctx.person,
        text=text,
        verdict=comparison.verdict,
        message=comparison.message,
        quote=comparison.quote,
        version=h.version,
    )
    # A command that a restart cut short is run again, and must not count twice.
    if any((m.by.id, m.text, m.version) == (event.by.id, text, h.version) for m in h.measurements[-1:]):
        raise Refusal("{} has that result already. For a repeat, add a note such as “(run 2)”.", h.id)
    post, there = measured_post(event, h), h.place
    await ctx.record(event, *review.after_measurement(h, event))
    is_elsewhere = here and there and there.thread != here.channel
    is_unanswered = address and address.is_interaction and not ctx.outcome.replies
    if is_elsewhere or is_unanswered or (h.managed and h.place is None and here is None):
        ctx.outcome.replies.insert(0, post.model_copy(update={"ping_person": None}))
    if comparison.verdict is None:
        ctx.reply(how_to_name(h, comparison.predictions))
