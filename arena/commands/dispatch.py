"""The three things that a platform hands over: a command, an action on a card, and talk in a thread."""

import logging
from collections.abc import Awaitable
from dataclasses import replace

from arena.app import App
from arena.commands import COMMANDS
from arena.commands.context import Context, Outcome, Request
from arena.commands.parsing import checked_options, parse
from arena.commands.spec import Arguments, Command, offered
from arena.commands.targets import current, target_of
from arena.debate import review
from arena.debate.events import Remarked
from arena.debate.state import WAITING
from arena.errors import Refusal
from arena.ledger import hypotheses, mailbox
from arena.text import MAX_REASON_LENGTH, clean, clip, within
from arena.views.overview import next_line
from arena.views.posts import Action, Post, line, refusal
from humanizer.options import BadInput
from science import MAX_TEXT_LENGTH

log = logging.getLogger(__name__)


async def run_typed(app: App, request: Request, typed: str) -> Outcome:
    async def work() -> Outcome:
        return await _run(app, request, *parse(typed))

    return await _handled(work())


async def run_command(app: App, request: Request, command: Command, arguments: Arguments) -> Outcome:
    return await _handled(_run(app, request, command, arguments))


async def decide(app: App, request: Request, card: tuple[int, int], action: Action) -> Outcome:
    """A reaction or a button on a card, which is given as its hypothesis's key and its number."""

    async def work() -> Outcome:
        async with app.ledger.transaction() as tx:
            h = await hypotheses.load(tx, card[0])
            context = Context(
                app, request, Arguments(options={"stage": action.stage}), tx, Outcome(hypothesis=h)
            )
            context.require_reviewer(action.command)
            if h.card != card[1] or h.status not in WAITING:
                stale = line("{}, that card is out of date, so nothing changed.", request.caller.person.name)
                return Outcome([Post(blocks=[stale, next_line(h)])])
            await COMMANDS[action.command].run(context)
        return context.outcome

    return await _handled(work())


async def remark(app: App, request: Request, text: str) -> Outcome:
    """Keeps what someone wrote in a hypothesis's thread, for the agents to read.

    The outcome names the hypothesis if the text was kept as a remark. It may instead be a reviewer's
    awaited reason, which the thread itself acknowledges.
    """

    async def work() -> Outcome:
        person, said = request.caller.person, clip(text, MAX_REASON_LENGTH)
        async with app.ledger.transaction(write=False) as tx:
            key = await current(tx, request.caller)
        if key is None or not said:
            return Outcome()
        async with app.ledger.transaction() as tx:
            h = await hypotheses.load(tx, key)
            context = Context(app, request, Arguments(), tx, Outcome(hypothesis=h))
            if request.key and not await mailbox.claim(tx, request.key):
                return Outcome()
            if h.owes_reason(person):
                await context.record(review.objection(h, person, said))
                return Outcome()
            await hypotheses.append(tx, h, Remarked(by=person, text=said))
        return context.outcome

    return await _handled(work())


async def _handled(work: Awaitable[Outcome]) -> Outcome:
    """The one error handler: one reply, and one entry in the log."""
    try:
        return await work
    except (Refusal, BadInput) as raised:
        error = raised if isinstance(raised, Refusal) else Refusal("{}", raised)
        # The template, because the values may hold what someone pasted.
        log.debug("Refused: %s", error.template)
        return Outcome([refusal(error)], error=error)
    except Exception:
        log.exception("A command met a fault.")
        fault = Refusal(
            "Arena met a fault of its own and changed nothing. The operator's log has the details."
        )
        return Outcome([refusal(fault)], error=fault)


async def _run(app: App, request: Request, command: Command, arguments: Arguments) -> Outcome:
    if command.name not in offered(app.settings.only):
        raise Refusal("`!{}` is turned off here. `!help` lists the commands.", command.name)
    arguments = await _completed(request, command, arguments)
    async with app.ledger.transaction(write=command.writes or request.key is not None) as tx:
        if request.key and not await mailbox.claim(tx, request.key):
            return Outcome()
        h = await target_of(tx, request.caller, command, arguments)
        context = Context(app, request, arguments, tx, Outcome(hypothesis=h))
        if command.who == "reviewer":
            context.require_reviewer(command.name)
        elif command.who == "author":
            context.require_author(command.name)
        await command.run(context)
    if context.afterwards:
        await context.afterwards()
    return context.outcome


async def _completed(request: Request, command: Command, arguments: Arguments) -> Arguments:
    words = command.words
    if words and words.from_files and request.supplement:
        arguments = await request.supplement(arguments)
    text = clean(arguments.text)
    if words and words.required and not text:
        raise Refusal("The {} is missing. Write `!{}`.", words.name, command.usage)
    within(text, MAX_REASON_LENGTH if words and words.name == "reason" else MAX_TEXT_LENGTH)
    return replace(arguments, text=text, options=checked_options(command, arguments.options))
