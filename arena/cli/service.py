"""The subcommands that set Arena up and keep it running."""

import asyncio
import logging
import os
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from importlib import resources
from pathlib import Path

import click
from filelock import FileLock, Timeout

from arena.app import open_app
from arena.chat.terminal import Conversation, Terminal
from arena.cli.output import common_options, workspace
from arena.cli.start import local_caller, start
from arena.errors import Refusal
from arena.text import clean
from arena.views.overview import seating
from arena.views.posts import notice
from config import Settings
from config.decoding import decode
from config.template import template

log = logging.getLogger(__name__)

_EXAMPLE = "HT-0042"


@click.command()
@click.option("--or-demo", is_flag=True, help="With no chat token, run the demo instead.")
@click.option("--only", type=click.Choice(["arena", "humanizer"]), help="Offer only that part's commands.")
@click.pass_context
def serve(context: click.Context, or_demo: bool, only: str | None) -> None:
    """Run the Discord bot."""
    settings = start(debates=True, serving=True)
    settings = settings.model_copy(update={"only": only or settings.only})
    if os.environ.get("SLACK_BOT_TOKEN"):
        log.warning("SLACK_BOT_TOKEN is set, but this version of Arena does not connect to Slack.")
    if settings.discord.token:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(settings, settings.discord.token.get_secret_value()))
    elif or_demo:
        context.invoke(demo)
    else:
        raise Refusal("`DISCORD_TOKEN` is not set. docs/discord.md shows how to get one; `!demo` needs none.")


@click.command()
def demo() -> None:
    """Play an example debate in the terminal, on a throwaway ledger."""
    settings = start(debates=True)
    example = decode((resources.files("arena") / "examples" / f"{_EXAMPLE}.txt").read_bytes()).strip()
    with tempfile.TemporaryDirectory(prefix="arena-demo-") as home:
        script = [f"!submit {_EXAMPLE} {example}", f"!challenge {_EXAMPLE}"]
        _converse(settings.model_copy(update={"home": Path(home)}), script, "Nothing here is kept.")


@click.command()
@common_options
def chat() -> None:
    """Use the chat commands in the terminal, on the real ledger."""
    settings = start(debates=True)
    _converse(settings, [], f"The ledger is in {settings.home}.")


@click.command()
@click.option("--application-id", type=int, help="From Discord's developer portal, for the invite link.")
def init(application_id: int | None) -> None:
    """Write a commented arena.toml, and give the link that invites the bot."""
    from arena.chat.discord import permissions

    settings = start(debates=False)
    try:
        with Path("arena.toml").open("x", encoding="utf-8") as file:
            file.write(template())
        click.echo("Wrote arena.toml. Every setting in it is optional.")
    except FileExistsError:
        click.echo("arena.toml exists already and was left as it is.")
    except OSError as error:
        raise Refusal("arena.toml cannot be written here: {}. Try another folder.", error.strerror) from error
    known = application_id or permissions.application_id(settings)
    click.echo(f"\nInvite the bot to your server:\n  {permissions.invite_link(known or 'APPLICATION_ID')}")
    if not known:
        click.echo("Put DISCORD_TOKEN=… in .env and run this again to have APPLICATION_ID filled in.")
    click.echo(f"\nThe link asks for: {', '.join(permissions.NAMES.values())}.")
    click.echo("In the developer portal, under Bot, also turn on Message Content Intent.")


async def _serve(settings: Settings, token: str) -> None:
    from arena.chat.discord import bot

    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with AsyncExitStack() as parts:
        app = await parts.enter_async_context(open_app(settings))
        try:
            parts.enter_context(FileLock(settings.home / "serve.lock", blocking=False))
        except Timeout:
            raise Refusal(
                "Another `!serve` uses the ledger in {}. Stop it, or set `ARENA_HOME`.", settings.home
            ) from None
        log.info("Ledger: %s. %s", app.ledger.path, Terminal().plain(seating(settings)))
        await bot.serve(app, token)


def _converse(settings: Settings, script: Sequence[str], about: str) -> None:
    # The loop runs only while a line is being acted on, so reading the next one can simply block.
    with asyncio.Runner() as runner:
        parts = AsyncExitStack()
        app = runner.run(parts.enter_async_context(open_app(settings)))
        try:
            terminal = Terminal()
            conversation = Conversation(app, local_caller(workspace(), can_be_asked=True), terminal)
            for typed in script:
                click.echo(f"> {clean(typed)}\n")
                _say(runner, conversation, typed)
            terminal.show(
                [notice("You are the reviewer. `!help` lists the commands; Ctrl-D leaves. {}", about)]
            )
            for typed in _typed_lines():
                _say(runner, conversation, typed)
        finally:
            runner.run(parts.aclose())


def _say(runner: asyncio.Runner, conversation: Conversation, typed: str) -> None:
    try:
        runner.run(conversation.say(typed))
    except KeyboardInterrupt:
        runner.run(conversation.say("!stop"))


def _typed_lines() -> Iterator[str]:
    """What is typed or piped in. A backslash at the end of a line continues it."""
    interactive = sys.stdin is not None and sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing and history)
    typed = ""
    while sys.stdin is not None:
        try:
            typed += input(("… " if typed else "> ") if interactive else "")
        except (EOFError, KeyboardInterrupt):
            return
        if typed.endswith("\\"):
            typed = typed[:-1] + "\n"
            continue
        if typed.strip().lstrip("!").lower() in ("quit", "exit"):
            return
        if typed := clean(typed):
            click.echo("" if interactive else f"> {typed}\n")
            yield typed
        typed = ""
