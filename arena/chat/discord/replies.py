"""Answers whoever gave a command: in the room, by direct message, or as an interaction's follow-up."""

import io
import logging
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from arena.chat.discord import buttons, markdown, permissions
from arena.chat.discord.personas import Personas
from arena.views.posts import Copy, Post, Voice, line, merged, notice

log = logging.getLogger(__name__)

Person = discord.User | discord.Member


class Replies:
    def __init__(self, personas: Personas) -> None:
        self._personas = personas

    async def in_room(self, room: discord.abc.Messageable, user: Person, posts: Sequence[Post]) -> None:
        if posts and (lacking := permissions.missing(room, *permissions.to_post(room))):
            why = notice(
                "I answer here because I lack the {} permission where you wrote.", " and ".join(lacking)
            )
            room, posts = user, merged([why, *posts])
        try:
            for post in posts:
                if post.private and isinstance(user, discord.Member) and room is not user:
                    await self._post(room, await self._in_private(user, post))
                else:
                    await self._post(room, post)
        except discord.HTTPException as error:
            log.warning("A reply was not delivered: %s", error)

    async def follow_up(self, interaction: discord.Interaction, posts: Sequence[Post], private: bool) -> None:
        for index, post in enumerate(posts):
            try:
                for text, extras in _parts(post, may_attach=True):
                    await interaction.followup.send(
                        markdown.signed(post, text),
                        ephemeral=private,
                        allowed_mentions=discord.AllowedMentions.none(),
                        suppress_embeds=True,
                        **extras,
                    )
            except discord.HTTPException as error:
                # An interaction lasts 15 minutes, and a slow model can take longer.
                log.warning("A follow-up failed and goes by direct message: %s", error.text)
                await self.in_room(interaction.user, interaction.user, posts[index:])
                return

    async def _in_private(self, user: Person, post: Post) -> Post:
        """Sends it by direct message, and gives what to say in the room."""
        try:
            await self._post(user, post)
        except discord.Forbidden:
            return notice("That answer is private, and I cannot message you. Use the slash command.")
        return notice("I sent you the answer by direct message.")

    async def _post(self, room: discord.abc.Messageable, post: Post) -> None:
        may_attach = not permissions.missing(room, "attach_files")
        for text, extras in _parts(post, may_attach):
            speaks = post.voice is Voice.HUMANIZER and await self._personas.speak(room, post, text, **extras)
            if not speaks:
                for file in extras.get("files", ()):
                    file.reset()
                await room.send(markdown.signed(post, text), suppress_embeds=True, **extras)


def _parts(post: Post, may_attach: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    """The post's messages. Files and buttons go with the last."""
    attached = [b for b in post.blocks if may_attach and isinstance(b, Copy) and not markdown.can_show(b)]
    blocks = [
        line("See the file {}.", b.name) if isinstance(b, Copy) and b in attached else b for b in post.blocks
    ]
    *first, last = markdown.messages(post.model_copy(update={"blocks": blocks}))
    yield from ((text, {}) for text in first)
    extras: dict[str, Any] = {"view": buttons.view_of(post.buttons)} if post.buttons else {}
    if attached:
        extras["files"] = [discord.File(io.BytesIO(copy.text.encode()), copy.name) for copy in attached]
    yield last, extras
