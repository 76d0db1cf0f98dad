"""`arena report`, `arena scores` and `arena export`: the subcommands that write files from the ledger."""

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from arena.app import App, open_app
from arena.campaigns.campaign import Campaign
from arena.cli.files import check_target
from arena.cli.output import Output, common_options, run, workspace
from arena.cli.start import local_caller, start
from arena.commands import COMMANDS, dispatch
from arena.commands.context import Caller, Outcome, Request
from arena.commands.spec import Arguments
from arena.errors import Refusal
from arena.ids import format_campaign, parse_campaign
from arena.ledger import accounts, campaigns
from arena.ledger.copies import LEDGER
from arena.reports import exports
from arena.reports.chart import scores_chart
from arena.text import clean, clip
from arena.views.posts import notice
from config import Settings

_STDOUT = Path("-")
_out = partial(click.option, "-o", "--out", type=Path, metavar="FILE")


@click.command(help=COMMANDS["report"].summary)
@click.argument("id_", required=False, metavar="[ID]")
@_out(help="Where to write it, or - for standard output. The default is a new file, such as CP-3.html.")
@common_options
def report(id_: str | None, out: Path | None) -> None:
    run(partial(_report, id_ and clean(id_), out))


@click.command(help=COMMANDS["scores"].summary)
@_out(help="Also write the chart, as a PNG.")
@common_options
def scores(out: Path | None) -> None:
    run(partial(_scores, out))


@click.command()
@click.argument("id_", required=False, metavar="[CAMPAIGN]")
@click.option(
    "--format",
    "kind",
    type=click.Choice(exports.FORMATS, case_sensitive=False),
    help="The default follows from the file's name (.csv, .jsonl, pairs.jsonl), or is jsonl.",
)
@_out(help="The default is standard output.")
@common_options
def export(id_: str | None, kind: str | None, out: Path | None) -> None:
    """Write the workspace's hypotheses, or a campaign's, as JSONL, CSV or preference pairs."""
    run(partial(_export, id_, kind, out or _STDOUT))


async def _report(id_: str | None, out: Path | None, output: Output) -> None:
    async with open_app(_settings_for(out)) as app:
        outcome = await _answer(app, "report", id_)
    [file] = outcome.replies[-1].files
    target = out or _unused(Path(file.name))
    if not out:
        check_target(target, "")
    with _writing(target) as stream:
        stream.write(file.content)
    if target != _STDOUT:
        rows = [{**row, "file": str(target)} for row in outcome.data or ()]
        output.result([notice("Wrote {}.", target)], rows)


async def _scores(out: Path | None, output: Output) -> None:
    async with open_app(_settings_for(out)) as app:
        outcome = await _answer(app, "scores")
        [post] = outcome.replies
        if out and not post.files:
            raise Refusal("There are no points to draw yet. They come from rulings: try `!challenge`.")
        if out:
            scope = _caller().scope
            async with app.ledger.transaction(write=False) as tx:
                tallies, counts = await accounts.standings(tx, scope), await accounts.flaw_counts(tx, scope)
            with _writing(out) as stream:
                stream.write(scores_chart(tallies, counts))
            post.files.clear()
    if out != _STDOUT:
        output.result([post], outcome.data or ())
        if out:
            click.echo(f"Wrote {out}.", err=True)


async def _export(id_: str | None, kind: str | None, out: Path, output: Output) -> None:
    kind, count = kind or _format_of(out), 0
    async with open_app(_settings_for(out)) as app:
        campaign = None if id_ is None else await _campaign(app, id_)
        with _writing(out) as stream:
            async for chunk in exports.export(app.ledger, _caller().scope, campaign, kind):
                stream.write(chunk.text.encode(errors="replace"))
                count += chunk.rows
    if out != _STDOUT:
        one, many = ("pair", "pairs") if kind == "pairs" else ("hypothesis", "hypotheses")
        said = notice("Wrote {:,} {} to {}.", count, one if count == 1 else many, out)
        output.result([said], [{"file": str(out), "format": kind, "rows": count}])
    elif not count:
        click.echo(f"There is nothing to export as {kind} in the workspace {workspace()}.", err=True)


def _caller() -> Caller:
    return local_caller(workspace(), can_be_asked=False)


def _settings_for(out: Path | None) -> Settings:
    """Refuses a target that cannot be written, before any work is done."""
    settings = start(debates=False)
    if out and out != _STDOUT:
        check_target(out, str(settings.home / LEDGER))
    return settings


async def _answer(app: App, name: str, id_: str | None = None) -> Outcome:
    outcome = await dispatch.run_command(app, Request(_caller()), COMMANDS[name], Arguments(id_))
    if outcome.error:
        raise outcome.error
    return outcome


async def _campaign(app: App, id_: str) -> Campaign:
    if (number := parse_campaign(id_)) is None:
        raise Refusal("“{}” is not a campaign, such as CP-3. Name a file with `-o FILE`.", clip(id_, 40))
    async with app.ledger.transaction(write=False) as tx:
        if found := await campaigns.by_number(tx, _caller().scope, number):
            return found
    raise Refusal("There is no {} here. `!generate` starts a campaign.", format_campaign(number))


def _format_of(out: Path) -> str:
    suffix = out.suffix.lower()
    if suffix == ".csv":
        return "csv"
    if suffix not in ("", ".jsonl", ".ndjson", ".pairs"):
        raise Refusal("{} names no format. Use .jsonl or .csv, or give `--format`.", out.name)
    return "pairs" if "pairs" in out.name.lower().replace("-", ".").replace("_", ".").split(".") else "jsonl"


def _unused(name: Path) -> Path:
    """CP-3.html, or else CP-3.2.html: only a file that someone named is ever replaced."""
    others = (name.with_suffix(f".{number}{name.suffix}") for number in itertools.count(2))
    return next(path for path in itertools.chain([name], others) if not os.path.lexists(path))


@contextmanager
def _writing(target: Path) -> Iterator[BinaryIO]:
    """A file appears complete or not at all."""
    if target == _STDOUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif target.exists() and not target.is_file():
        with target.open("wb") as stream:  # a device or a pipe, which must not be replaced
            yield stream
    else:
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
