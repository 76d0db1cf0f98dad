"""Reads back what was posted: our own messages in doubt, and what people did while the bot was away."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord

from arena.chat.discord import permissions
from arena.views.posts import Action

_CLOCK_SLACK = 60
_MOST_MISSED = 2000
_GONE = (discord.NotFound, discord.Forbidden)


async def find(room: discord.abc.Messageable, contents: Collection[str], after: str | float) -> str | None:
    """A bot's message that reads like one of these and came after that message or time.

    A webhook's post has no nonce, and the bot's own counts only for minutes, so the words must do.
    """
    if permissions.missing(room, "view_channel", "read_message_history"):
        return None
    start = discord.Object(int(after)) if isinstance(after, str) else _at(after - _CLOCK_SLACK)
    with suppress(*_GONE):
        async for message in room.history(after=start, limit=_MOST_MISSED):
            if (message.author.bot or message.webhook_id) and message.content in contents:
                return str(message.id)
    return None


async def missed(rooms: Collection[Any], since: float) -> list[discord.Message]:
    """People's messages in those rooms, oldest first."""
    found: list[discord.Message] = []
    for room in rooms:
        last = getattr(room, "last_message_id", 0)  # unknown for a direct message
        is_quiet = last is None or (last and discord.utils.snowflake_time(last) < _at(since))
        if not (is_quiet or permissions.missing(room, "view_channel", "read_message_history")):
            with suppress(*_GONE):
                found += [m async for m in room.history(after=_at(since), limit=_MOST_MISSED)]
    return sorted((message for message in found if not message.author.bot), key=lambda message: message.id)


async def reactions(room: discord.abc.Messageable, card: str) -> AsyncIterator[tuple[Any, Action]]:
    """Who has reacted to a card, and how."""
    if permissions.missing(room, "view_channel", "read_message_history"):
        return
    with suppress(*_GONE):
        for reaction in (await room.fetch_message(int(card))).reactions:
            if (action := Action.of(str(reaction.emoji))) and reaction.count > reaction.me:
                async for user in reaction.users():
                    if not user.bot:
                        yield user, action


def _at(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC)
