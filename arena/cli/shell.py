"""The chat commands as subcommands."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

import science
from arena.app import App, open_app
from arena.campaigns.campaign import State
from arena.chat.terminal import Terminal
from arena.cli.inputs import Item, is_file, read_items
from arena.cli.output import Exit, Output, command_options, common_options, workspace
from arena.cli.start import local_caller, start
from arena.commands import dispatch
from arena.commands.context import Caller, Outcome, Request
from arena.commands.spec import Arguments, Command, Target
from arena.debate.events import PASSING, PauseCause
from arena.errors import Refusal
from arena.ids import parse_campaign, parse_id
from arena.ledger import campaigns, hypotheses
from arena.text import clean
from arena.views.findings import report_data, report_post
from arena.views.overview import summary
from arena.views.posts import notice
from config import Settings
from science.wolfram import with_second_opinion


def subcommand(command: Command) -> click.Command:
    @common_options
    def run(words: tuple[str, ...], **given: Any) -> None:
        output = Output()
        options = {
            option.name: given[option.name.replace("-", "_")]
            for option in command.options
            if not option.positional
        }
        try:
            settings = start(debates=command.writes)
            arguments, items = _arguments(command, list(words), options)
            if command.name == "check" and items:
                _check(items, settings, output)
            else:
                asyncio.run(_run(settings, command, arguments, items, output))
        except Refusal as error:
            output.error(None, error)
        except KeyboardInterrupt:
            output.exit = Exit.INTERRUPTED
        raise click.exceptions.Exit(output.exit)

    run = command_options(command)(run)
    run = click.argument("words", nargs=-1, metavar=_metavar(command))(run)

    class TakingNegatives(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            # Click takes -13 for an option. With a space before it, it is a word.
            masked = {f" {word}": word for word in args if re.match(r"-[$€£]?\.?\d", word)}
            rest = super().parse_args(ctx, [f" {word}" if f" {word}" in masked else word for word in args])
            ctx.params["words"] = tuple(masked.get(word, word) for word in ctx.params.get("words") or ())
            return rest

    return click.command(command.name, cls=TakingNegatives, help=command.summary)(run)


def _metavar(command: Command) -> str:
    parts = [{Target.NONE: "", Target.OPTIONAL: "[ID]", Target.REQUIRED: "ID"}[command.target]]
    parts += [option.usage for option in command.options if option.positional]
    if words := command.words:
        name = "FILE" if words.from_files else words.name.upper()
        parts.append(name if words.required else f"[{name}]")
    return " ".join(filter(None, parts)) or " "


def _arguments(command: Command, words: list[str], options: dict[str, Any]) -> tuple[Arguments, list[Item]]:
    takes_file = command.words is not None and command.words.from_files
    id_ = None
    if words and command.target is not Target.NONE:
        is_name = len(words) == 1 and re.fullmatch(r"[\w-]+", words[0]) and command.name != "submit"
        names_one = (is_name or parse_id(words[0]) is not None) and not is_file(words[0])
        # Where an id may be left out before free text, as in `rank cost against mass`, it must look like one.
        is_id = (
            command.words is None or parse_id(words[0]) is not None or parse_campaign(words[0]) is not None
        )
        if command.target is Target.REQUIRED or (names_one if takes_file else is_id):
            id_ = words.pop(0)
    for option in command.options:
        if option.positional and words:
            options[option.name] = words.pop(0)
    if words and command.words is None:
        raise Refusal(
            "`!{}` does not understand “{}”. See `!{} --help`.", command.name, words[0], command.name
        )
    if not (takes_file and words):
        return Arguments(id_, " ".join(words), options), []
    if len(words) > 1 and any(is_file(word) and len(word) > 1 for word in words):
        raise Refusal("Give one file. For several hypotheses, put one on each line of a .jsonl file.")
    items = read_items(" ".join(words))
    if id_ and len(items) > 1:
        raise Refusal("An id goes with one hypothesis, and the file holds {}.", len(items))
    return Arguments(id_, "", options), items


def _check(items: list[Item], settings: Settings, output: Output) -> None:
    """Files are checked without a ledger."""
    for item in items:
        output.heading(item)
        try:
            if item.equations:
                report = science.check_equations(item.equations, item.symbols)
            else:
                report = science.check_text(item.as_text())
                if settings.wolfram.app_id:
                    report = asyncio.run(with_second_opinion(report, item.as_text(), settings.wolfram))
        except science.TooLarge as error:
            output.error(item.id, Refusal("{}", error))
        except Refusal as error:
            output.error(item.id, error)
        else:
            status = Exit.CHECK_FAILED if report.failures else Exit.DONE
            output.result(
                [] if output.as_json else [report_post(report)],
                [{"id": item.id, **report_data(report)}],
                status,
            )


async def _run(
    settings: Settings, command: Command, arguments: Arguments, items: list[Item], output: Output
) -> None:
    caller = local_caller(workspace(), can_be_asked=False)
    async with open_app(settings) as app:
        if not output.as_json:
            app.journal.screens.append(output.terminal)
        inputs: Sequence[Item | None] = items or (None,)
        for item in inputs:
            try:
                await _run_one(app, caller, command, arguments, item, output)
            except Refusal as error:
                output.error(item.id if item else arguments.id, error)
        if app.driver.breakdowns:
            output.exit = Exit.UNAVAILABLE


async def _run_one(
    app: App, caller: Caller, command: Command, arguments: Arguments, item: Item | None, output: Output
) -> None:
    label = None
    if item:
        output.heading(item)
        label = clean(str(item.id)) if isinstance(item.id, str | int) else None
        # A line that calls itself HT-0042 asks for that id; any other name is kept beside the one it gets.
        wanted = label if label and parse_id(label, bare=False) is not None else None
        arguments = replace(arguments, id=arguments.id or wanted, text=item.as_text())
    outcome = await dispatch.run_command(app, Request(caller, label=label), command, arguments)
    if outcome.error:
        raise outcome.error
    if outcome.started:
        await follow_campaign(app, caller, outcome, output)
        return
    try:
        await app.driver.idle()
    except asyncio.CancelledError:
        # Ctrl-C. Left as it is, the hypothesis would seem to run with nobody driving it.
        assert outcome.hypothesis is not None
        await dispatch.run_typed(app, Request(caller), f"!stop {outcome.hypothesis.id}")
        raise
    if outcome.caveat and output.as_json:
        Terminal(shell=True, stderr=True).show([outcome.caveat])
    if outcome.data is not None or outcome.hypothesis is None:
        failed = any(row.get("verdict") == "fail" for row in outcome.data or ())
        output.result(outcome.replies, outcome.data or (), Exit.CHECK_FAILED if failed else Exit.DONE)
        return
    async with app.ledger.transaction(write=False) as tx:
        h = await hypotheses.load(tx, outcome.hypothesis.key)
    row = summary(h) | ({"id": item.id} if item and item.id is not None else {})
    stalled = command.writes and h.paused_for in (*PASSING, PauseCause.FAULT)
    output.result(outcome.replies, [row], Exit.UNAVAILABLE if stalled else Exit.DONE)


async def follow_campaign(app: App, caller: Caller, outcome: Outcome, output: Output) -> None:
    """Runs a campaign to its end. Programs get its hypotheses, and the rest goes to standard error."""
    assert outcome.started is not None
    aside = Terminal(shell=True, stderr=True)
    terminal = aside if output.as_json else output.terminal
    terminal.show(outcome.replies)
    app.campaigns.watchers.append(lambda post: (aside if post.update else terminal).show([post]))
    try:
        await app.idle()
    except asyncio.CancelledError:
        aside.show((await dispatch.run_typed(app, Request(caller), f"!stop {outcome.started.id}")).replies)
        raise
    async with app.ledger.transaction(write=False) as tx:
        c = await campaigns.load(tx, outcome.started.key)
        members = sorted(await campaigns.members(tx, c), key=lambda h: h.number)
    if c.state is State.RUNNING and not app.driver.breakdowns:
        aside.show([notice("Another process runs {0}. `!show {0}` tells how far it is.", c.id)])
    is_held = c.state not in (State.DONE, State.RUNNING)
    rows = [summary(h) | {"campaign": c.id} for h in members]
    output.result([], rows, Exit.UNAVAILABLE if is_held else Exit.DONE)
