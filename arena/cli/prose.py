"""The humanizer in a shell: `humanize`, `validate` and `detect`."""

from pathlib import Path
from typing import Any

import click

from agents.models import Models
from arena.app import App, open_app
from arena.budget import rewrite_meter
from arena.chat.terminal import Terminal
from arena.cli import documents
from arena.cli.files import check_target, write_whole
from arena.cli.inputs import Item, is_batch, is_file, read_items, read_pairs, read_text
from arena.cli.output import Exit, Output, command_options, common_options, run, workspace
from arena.cli.start import local_caller, start
from arena.commands import COMMANDS, dispatch
from arena.commands.context import Request
from arena.commands.rewriting import begin
from arena.commands.spec import Arguments
from arena.errors import Refusal
from arena.ids import LOCAL, parse_id
from arena.ledger import rewrites
from arena.ledger.scope import Scope
from arena.views import rewrites as views
from arena.views.posts import Copy, Post
from humanizer.documents import formats
from humanizer.editor import Editor
from humanizer.options import BadInput
from humanizer.validators import Recommendation

_HUMANIZE = COMMANDS["humanize"]


@click.command(help=f"{_HUMANIZE.summary}\n\nFILE may be a document or a LaTeX project.")
@click.argument("words", nargs=-1, required=True, metavar="FILE|ID")
@documents.target_option
@documents.review_option
@command_options(_HUMANIZE)
@common_options
def humanize(words: tuple[str, ...], target: Path | None, review_file: Path | None, **given: Any) -> None:
    options = {name.replace("_", "-"): value for name, value in given.items() if value not in (None, False)}

    async def work(output: Output) -> None:
        source = " ".join(words)
        if (style := options.get("style", "-")) != "-" and is_file(style):
            options["style"] = read_text(style)
        if _is_document(source):
            await documents.work(
                "humanize", Arguments(options=options), Path(source), target, review_file, output
            )
            return
        if review_file:
            raise Refusal("`--review-file` is for a document: a .docx, .tex, .md or .txt file, or a project.")
        named = parse_id(source) is not None and not is_file(source)
        items = [Item()] if named else read_items(source)
        if target:
            check_target(target, source)
        rows = []
        async with open_app(start(debates=True)) as app:
            for item in items:
                arguments = Arguments(source if named else None, item.text, options)
                rows.append(await _humanized(app, item, arguments, output, to_file=bool(target)))
        if target and any("text" in row for row in rows):
            write_whole(target, Output.lines(rows) if items[0].is_row else str(rows[0]["text"]))

    run(work)


@click.command()
@click.argument("source", metavar="FILE")
@click.argument("rewrite", required=False)
@common_options
def validate(source: str, rewrite: str | None) -> None:
    """Check that rewrites say the same as their originals.

    FILE holds lines of {"id", "original", "rewrite"}, or is the original of the text file REWRITE.
    """

    async def work(output: Output) -> None:
        pairs = [Item(text=read_text(source), rewrite=read_text(rewrite))] if rewrite else read_pairs(source)
        async with open_app(start(debates=False)) as app:
            async with app.ledger.transaction(write=False) as tx:
                glossary = list(await rewrites.glossary(tx, Scope(workspace())))
            if app.editor.recipients and not app.editor.checks_meaning_locally:
                await begin(app, LOCAL, _say)
            for pair in pairs:
                with output.about(pair):
                    pair.require_sound()
                    meter = rewrite_meter(app.ledger, workspace(), LOCAL, app.settings.budget)
                    found = await app.editor.validate(pair.text, pair.rewrite, glossary, meter)
                    status = Exit.CHECK_FAILED if found.recommendation is Recommendation.REJECT else Exit.DONE
                    output.result(
                        [views.validation_post(found)],
                        [{"id": pair.id, **views.validation_data(found)}],
                        Exit.UNAVAILABLE if found.interruption else status,
                    )

    run(work)


@click.command(help="Estimate how machine-written a text reads, from 0 to 1.")
@click.argument("words", nargs=-1, required=True, metavar="FILE")
@common_options
def detect(words: tuple[str, ...]) -> None:
    async def work(output: Output) -> None:
        settings = start(debates=False)
        editor = Editor(settings, Models(settings).get)
        for item in read_items(" ".join(words)):
            with output.about(item):
                item.require_sound()
                found = await editor.detect(item.text)
                data = {"id": item.id, **views.detection_data(found)}
                output.result([views.scores_post(found, found)], [data])

    run(work)


async def _say(post: Post) -> None:
    Terminal(shell=True, stderr=True).show([post])


async def _humanized(
    app: App, item: Item, arguments: Arguments, output: Output, *, to_file: bool
) -> dict[str, object]:
    report = Terminal(shell=True, stderr=True)
    with output.about(item):
        item.require_sound()
        if not (arguments.id or item.text.strip()):
            raise BadInput("The text is empty.")
        request = Request(local_caller(workspace(), can_be_asked=False), say=_say)
        outcome = await dispatch.run_command(app, request, _HUMANIZE, arguments)
        if outcome.error:
            raise outcome.error
        assert outcome.data is not None
        # Commands trim their text, and a file should keep its indent and its last line break.
        before, _, after = item.text.partition(item.text.strip() or "\0")
        row = {"id": arguments.id if item.id is None else item.id, **outcome.data[0]}
        row["text"] = text = f"{before}{row['text']}{after}"
        output.result([], [row], Exit.UNAVAILABLE if row["interruption"] else Exit.DONE)
        if not output.as_json:
            if not to_file:
                click.echo(text, nl=not text.endswith("\n"))
            report.show([_without_the_text(post) for post in outcome.replies])
        return row
    return output.last_error


def _is_document(source: str) -> bool:
    if source == "-" or not is_file(source):
        return False
    if Path(source).is_dir():
        return True
    return formats.is_document(source) and not (formats.suffix_of(source) == ".txt" and is_batch(source))


def _without_the_text(post: Post) -> Post:
    blocks = [block for block in post.blocks if not (isinstance(block, Copy) and block.name == "rewrite.txt")]
    return post.model_copy(update={"blocks": blocks})
