"""Delivers the outbox to Discord. Each hypothesis has its own queue, so one failure holds up no other."""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import aiohttp
import discord

from arena.app import App
from arena.chat.discord import cards, markdown, people, permissions
from arena.chat.discord.people import PLATFORM
from arena.chat.discord.permissions import Lacking
from arena.chat.discord.personas import Personas
from arena.chat.discord.threads import Room, Threads, require, send
from arena.debate.state import WAITING, Hypothesis
from arena.errors import Unavailable
from arena.ledger import hypotheses, mailbox
from arena.ledger.mailbox import Letter
from arena.views.posts import Card, Post, notice

log = logging.getLogger(__name__)

_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, Unavailable)
_BLOCKED_BY_AUTOMOD = 200000
_LONGEST_WAIT = 3600


@dataclass
class _Trouble:
    told: str = ""
    wait: float = 2.0
    retry_at: float = 0.0


class Courier:
    def __init__(self, client: discord.Client, app: App, personas: Personas, on_press: cards.OnPress) -> None:
        self._client = client
        self._app = app
        self._on_press = on_press
        self._threads = Threads(client, app)
        self._personas = personas
        self._deliveries: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._troubles: dict[int, _Trouble] = {}

    def posted(self, h: Hypothesis, posts: Sequence[Post]) -> None:
        if h.place and h.place.platform == PLATFORM:
            self._troubles.get(h.key, _Trouble()).retry_at = 0
            self.wake(h.key)

    @asynccontextmanager
    async def working(self, h: Hypothesis, model: str) -> AsyncIterator[None]:
        typing = asyncio.create_task(self._keep_typing(h.key))
        try:
            yield
        finally:
            typing.cancel()

    def wake(self, key: int) -> None:
        """Delivers what the hypothesis is owed, unless a failure's waiting time has not passed."""
        if time.monotonic() >= self._troubles.get(key, _Trouble()).retry_at:
            self._woken.add(key)
            if key not in self._deliveries:
                self._deliveries[key] = asyncio.create_task(self._deliver(key))

    async def close(self) -> None:
        deliveries = list(self._deliveries.values())
        for delivery in deliveries:
            delivery.cancel()
        await asyncio.gather(*deliveries, return_exceptions=True)

    async def _deliver(self, key: int) -> None:
        try:
            while key in self._woken:
                self._woken.discard(key)
                await self._empty_queue(key)
            self._troubles.pop(key, None)
        except Lacking as lacking:
            post = notice(
                "I lack the {} permission in <#{}>. Once someone who manages the server grants it, "
                "the debate will appear by itself; nothing is lost.",
                *(lacking, lacking.channel),
            )
            await self._tell_once(key, f"no {lacking} permission", post)
        except Exception as error:
            trouble = self._troubles.setdefault(key, _Trouble())
            trouble.wait = min(trouble.wait * 2, _LONGEST_WAIT)
            trouble.retry_at = time.monotonic() + trouble.wait
            unforeseen = not isinstance(error, _FAILURES)
            log.warning(
                "A post failed and is tried again in %.0f s: %s", trouble.wait, error, exc_info=unforeseen
            )
            if isinstance(error, discord.HTTPException) and 400 <= error.status < 500:
                post = notice(
                    "Discord refuses my posts for this debate ({}). Check that its thread is not locked and "
                    "that I have these permissions: {}. Nothing is lost, and I will keep trying.",
                    *(error.text, ", ".join(permissions.NAMES.values())),
                )
                await self._tell_once(key, error.text, post)
        finally:
            del self._deliveries[key]

    async def _empty_queue(self, key: int) -> None:
        async with self._app.ledger.transaction(write=False) as tx:
            h = await hypotheses.load(tx, key)
        room = await self._threads.of(h)
        while True:
            async with self._app.ledger.transaction(write=False) as tx:
                letter = await mailbox.next_owed(tx, key)
            if letter is None:
                break
            await self._post(h, room, letter)
        await self._retire_cards(key, room)

    async def _post(self, h: Hypothesis, room: Room, letter: Letter) -> None:
        require(room)
        post = letter.post
        pings, allowed = people.pinged(post, room.guild, self._app.settings.reviewers)
        contents = markdown.messages(post, pings)
        for part in range(min(letter.parts_sent, len(contents) - 1), len(contents)):
            card = post.card if part == len(contents) - 1 else None
            message = None
            try:
                if not await self._personas.speak(room, post, contents[part]):
                    content = markdown.signed(post, contents[part])
                    message = await self._send(room, content, f"{room.id}/{letter.id}/{part}", allowed, card)
            except discord.HTTPException as error:
                if error.code != _BLOCKED_BY_AUTOMOD:
                    raise
                blocked = f"The server's AutoMod blocked a post about {h.id}. The ledger has it."
                message = await self._send(room, blocked, f"{room.id}/{letter.id}/{part}!", allowed, card)
            async with self._app.ledger.transaction() as tx:
                await mailbox.sent(tx, letter.id, part + 1, of=len(contents))
                if card and message:
                    await mailbox.note_card(tx, PLATFORM, str(message.id), h.key, card.number)
            if card and message and not permissions.missing(room, "add_reactions", "read_message_history"):
                # These only save the reviewer a search for the emoji.
                with suppress(discord.HTTPException):
                    for action in card.labels:
                        await message.add_reaction(action.value)

    async def _send(
        self, room: Room, content: str, identity: str, allowed: discord.AllowedMentions, card: Card | None
    ) -> discord.Message:
        # With the same nonce, a post that is repeated within a few minutes appears once.
        nonce = hashlib.sha256(identity.encode()).hexdigest()[:25]
        view = cards.buttons(card.labels, self._on_press) if card else discord.utils.MISSING
        if card:
            # The view that was added at start-up answers every card. A stopped one is not kept in memory.
            view.stop()
        return await room.send(
            content, nonce=nonce, allowed_mentions=allowed, suppress_embeds=True, view=view
        )

    async def _retire_cards(self, key: int, room: Room) -> None:
        async with self._app.ledger.transaction() as tx:
            h = await hypotheses.load(tx, key)
            outdated = await mailbox.retire_cards(tx, key, h.card if h.status in WAITING else None)
        for message in outdated:
            # A button that stays does no harm: the ledger refuses an outdated card.
            with suppress(discord.HTTPException):
                await room.get_partial_message(int(message)).edit(view=None)

    async def _keep_typing(self, key: int) -> None:
        # A post ends the indicator, so those under way go first.
        if delivery := self._deliveries.get(key):
            await asyncio.wait([delivery])
        with suppress(*_FAILURES, Lacking):
            async with self._app.ledger.transaction(write=False) as tx:
                place = (await hypotheses.load(tx, key)).place
            if place and place.platform == PLATFORM and place.thread:
                room = await self._threads.room(place.thread)
                require(room)
                async with room.typing():
                    await asyncio.Event().wait()

    async def _tell_once(self, key: int, problem: str, post: Post) -> None:
        """Says why nothing appears: where the debate was asked for, or else to its author directly."""
        trouble = self._troubles.setdefault(key, _Trouble())
        if trouble.told == problem:
            return
        trouble.told = problem
        with suppress(*_FAILURES):
            async with self._app.ledger.transaction(write=False) as tx:
                h = await hypotheses.load(tx, key)
            log.warning("The posts of %s in %s wait: %s.", h.id, h.workspace, problem)
            assert h.place is not None
            room = await self._threads.room(h.place.channel)
            if not permissions.missing(room, *permissions.to_post(room)):
                await send(room, post)
            elif author := people.user_id(h.author.id):
                await send(await self._client.create_dm(discord.Object(author)), post)
