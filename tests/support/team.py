"""Arena in a Slack team with an author, a colleague, a reviewer and an admin."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from arena.app import open_app
from arena.chat.slack.bot import running
from arena.ledger import hypotheses
from config import Settings
from tests.support.slack import buttons, shown
from tests.support.table import LIGHT, MODEL, UNHURRIED


class Team:
    def __init__(self, slack, home, script, settings):
        self.slack, self.script = slack, script
        self.author, self.colleague, self.reviewer = map(slack.add_user, ("author", "colleague", "reviewer"))
        self.admin = slack.add_user("admin", admin=True, owner=True)
        self.group = slack.add_group("reviewers", [self.reviewer])
        self.channel = slack.add_channel("lab")
        self.settings = {
            **LIGHT,
            **UNHURRIED,
            "home": home,
            "model": MODEL if script else None,
            "reviewers": {"roles": ["reviewers"]},
            "service": {"operators": [self.admin]},
            "slack": {"bot_token": slack.bot_token, "app_token": slack.app_token, "base_url": slack.url},
            **settings,
        }
        self._parts = AsyncExitStack()

    async def start(self):
        self.app = await self._parts.enter_async_context(
            open_app(Settings(**self.settings), lambda name: self.script)
        )
        self.bot = await self._parts.enter_async_context(running(self.app))
        await self.slack.connected()
        await self.settle()

    async def stop(self):
        await self._parts.aclose()

    @asynccontextmanager
    async def away(self):
        await self.stop()
        await asyncio.sleep(0.05)
        yield
        await self.start()

    async def settle(self):
        calls = None
        while calls != len(self.slack.calls):
            calls = len(self.slack.calls)
            await asyncio.sleep(0.02)
            await asyncio.wait_for(self.bot.station.idle(), 120)

    async def later(self):
        """As if every wait had passed."""
        self.bot.station._due.clear()
        for trouble in self.bot._courier._troubles.values():
            trouble.retry_at = 0
        await self.bot.station.tend(is_connected=True)
        await self.settle()

    async def say(self, text, who=None, channel=None, **how):
        ts = await self.slack.say(who or self.author, channel or self.channel, text, **how)
        await self.settle()
        return ts

    async def ask(self, text, who=None, channel=None, **how):
        """What the bot then says in that place."""
        before = len(self.said(channel, how.get("thread")))
        await self.say(text, who, channel, **how)
        return "\n".join(self.said(channel, how.get("thread"))[before:])

    async def privately(self, act):
        """What only the person who acts is then shown."""
        before = len(self.slack.ephemerals)
        await act
        await self.settle()
        return "\n".join(map(shown, self.slack.ephemerals[before:]))

    def posts(self, channel=None, thread=None):
        return [
            m
            for m in self.slack.messages(channel or self.channel, thread)
            if m.get("bot_id") == self.slack.bot_id
        ]

    def said(self, channel=None, thread=None):
        return [shown(message) for message in self.posts(channel, thread)]

    def thread_in(self, channel):
        return [message["ts"] for message in self.posts(channel) if message.get("reply_count")][-1]

    @property
    def thread(self):
        return self.thread_in(self.channel)

    @property
    def debate(self):
        return self.said(thread=self.thread)

    @property
    def card(self):
        return [message for message in self.posts(thread=self.thread) if buttons(message)][-1]

    async def load(self, key=1):
        async with self.app.ledger.transaction() as tx:
            return await hypotheses.load(tx, key)

    async def rows(self, sql, *values):
        async with self.app.ledger.transaction() as tx:
            return await tx.rows(sql, *values)

    def require_no_violation(self):
        assert self.slack.violations == []
