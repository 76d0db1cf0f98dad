"""The subcommands that set Arena up and keep it running."""

import asyncio
import gc
import json
import logging
import signal
import sys
import tempfile
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from arena.app import App, open_app
from arena.chat.terminal import Conversation, Terminal
from arena.cli.output import common_options, workspace
from arena.cli.start import local_caller, start
from arena.errors import Refusal, Unavailable
from arena.ledger.copies import without_serve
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
    """Run the bot, on Discord, Slack or both."""
    settings = start(debates=True, serving=True)
    settings = settings.model_copy(update={"only": only or settings.only})
    if settings.discord.token or settings.slack.is_on:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(settings))
    elif or_demo:
        context.invoke(demo)
    else:
        raise Refusal(
            "Neither `DISCORD_TOKEN` nor `SLACK_BOT_TOKEN` is set. docs/discord.md and docs/slack.md show "
            "how to get them; `!demo` needs none."
        )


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
    """Write a commented arena.toml, and give the links that add the bot to Discord and Slack."""
    from arena.chat.discord import permissions
    from arena.chat.slack.doctor import manifest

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
    compact = quote(json.dumps(json.loads(manifest()), separators=(",", ":")))
    click.echo(
        f"\nFor Slack, create the app:\n  https://api.slack.com/apps?new_app=1&manifest_json={compact}"
    )


async def _serve(settings: Settings) -> None:
    # By default a burst of commands sets off full collections, each of which stalls every answer.
    gc.set_threshold(50_000)
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such handlers.
        # A second signal must not cut the closing short.
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGTERM, lambda: task.cancelling() or task.cancel()
        )
    taken = Refusal("Another `!serve` uses the ledger in {}. Stop it, or set `ARENA_HOME`.", settings.home)
    async with open_app(settings) as app:
        with without_serve(settings.home, taken):
            log.info("Ledger: %s. %s", app.ledger.path, Terminal().plain(seating(settings)))
            starts = list(_bots(app))
            bots = [asyncio.create_task(_persisting(s) if len(starts) > 1 else s()) for s in starts]
            try:
                # Not `gather`: it cancels them too, and a second cancellation would hit one as it closes.
                for ended in (await asyncio.wait(bots, return_when=asyncio.FIRST_EXCEPTION))[0]:
                    ended.result()
            finally:
                for bot in bots:
                    bot.cancel()
                await asyncio.wait(bots)
                await app.campaigns.close()
                await app.driver.close()
                log.info("Stopped. Whatever was under way goes on at the next start.")


async def _persisting(start: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """One platform that cannot be reached must not take the other down."""
    wait = 5
    while True:
        try:
            return await start()
        except Unavailable as error:
            log.warning("%s I try again in %d s.", error, wait)
        await asyncio.sleep(wait)
        wait = min(wait * 3, 300)


def _bots(app: App) -> Iterator[Callable[[], Coroutine[Any, Any, None]]]:
    if token := app.settings.discord.token:
        from arena.chat.discord import bot as discord_bot

        yield partial(discord_bot.serve, app, token.get_secret_value())
    if app.settings.slack.is_on:
        from arena.chat.slack import bot as slack_bot

        yield partial(slack_bot.serve, app)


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
