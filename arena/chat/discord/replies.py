"""Answers whoever gave a command: in the room, by direct message, or as an interaction's follow-up."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from arena.chat.courier import Part
from arena.chat.discord import buttons, history, markdown, people, permissions
from arena.chat.discord.personas import Personas
from arena.chat.discord.threads import Room, Threads, nonce
from arena.ledger.mailbox import Address, Letter
from arena.views.posts import Copy, Post, Voice, line, notice
from arena.views.service import SENT_PRIVATELY

_NO_DIRECT_MESSAGES = notice("That answer is private, and I cannot message you. Use the slash command.")


class Replies:
    def __init__(self, client: discord.Client, threads: Threads, personas: Personas) -> None:
        self._client = client
        self._threads = threads
        self._personas = personas
        self._interactions: dict[str, discord.Interaction] = {}

    def expect(self, interaction: discord.Interaction) -> None:
        """While it lasts, which is 15 minutes and not past a restart, its replies are follow-ups."""
        self._interactions = {id_: old for id_, old in self._interactions.items() if not old.is_expired()}
        self._interactions[str(interaction.id)] = interaction

    async def parts(self, letter: Letter, address: Address) -> list[Part]:
        if address.event in self._interactions:
            pieces = _pieces(letter.post, may_attach=True)
            return [Part(partial(self._follow_up, letter, address, *piece)) for piece in pieces]
        room, post = None, letter.post
        if address.room and not address.private:
            with suppress(discord.NotFound, discord.Forbidden):
                room = await self._threads.room(address.room)
        if lacking := permissions.missing(room, *permissions.to_post(room)):
            why = line(
                "I answer here because I lack the {} permission where you wrote.", " and ".join(lacking)
            )
            room, post = None, post.model_copy(update={"blocks": [why, *post.blocks]})
        after = letter.after or letter.at
        if room and room.guild and post.private:
            texts = [markdown.messages(said)[0] for said in (SENT_PRIVATELY, _NO_DIRECT_MESSAGES)]
            send = partial(self._in_private, room, letter, address)
            return [Part(send, partial(history.find, room, texts, after))]
        room = room or await self.direct(address)
        return [
            Part(
                partial(self._send, room, post, text, extras, nonce(letter.token, number)),
                partial(history.find, room, (text, markdown.signed(post, text)), after),
            )
            for number, (text, extras) in enumerate(
                _pieces(post, not permissions.missing(room, "attach_files"))
            )
        ]

    async def _follow_up(
        self, letter: Letter, address: Address, text: str, extras: dict[str, Any]
    ) -> str | None:
        try:
            await self._interactions[address.event].followup.send(
                markdown.signed(letter.post, text),
                ephemeral=address.private,
                allowed_mentions=discord.AllowedMentions.none(),
                suppress_embeds=True,
                **extras,
            )
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            # It has expired, as it will when a model is slow.
            del self._interactions[address.event]
            return await (await self.parts(letter, address))[letter.parts_sent].send()
        return None

    async def _in_private(self, room: Room, letter: Letter, address: Address) -> str:
        said = SENT_PRIVATELY
        try:
            for part in await self.parts(letter, address.model_copy(update={"private": True})):
                await part.send()
        except discord.Forbidden:
            said = _NO_DIRECT_MESSAGES
        return await self._send(room, said, markdown.messages(said)[0], {}, nonce(letter.token, "notice"))

    async def _send(self, room: Room, post: Post, text: str, extras: dict[str, Any], once: str) -> str:
        if post.voice is Voice.HUMANIZER and (
            spoken := await self._personas.speak(room, post, text, **extras)
        ):
            return spoken
        for file in extras.get("files", ()):
            file.reset()
        return str(
            (await room.send(markdown.signed(post, text), nonce=once, suppress_embeds=True, **extras)).id
        )

    async def direct(self, address: Address) -> Room:
        return await self._client.create_dm(discord.Object(people.user_id(address.person) or 0))


def _pieces(post: Post, may_attach: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    """The post's messages. Files and buttons go with the last."""
    attached = [b for b in post.blocks if may_attach and isinstance(b, Copy) and not markdown.can_show(b)]
    post = post.naming(attached)
    *first, last = markdown.messages(post)
    yield from ((text, {}) for text in first)
    extras: dict[str, Any] = {"view": buttons.view_of(post.buttons)} if post.buttons else {}
    if post.files:
        extras["files"] = [discord.File(io.BytesIO(file.content), file.name) for file in post.files]
    yield last, extras
