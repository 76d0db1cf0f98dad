"""The real discord.py client against simcord's Discord."""

from contextlib import AsyncExitStack

import discord
import pytest
import simcord

from arena.app import open_app
from arena.chat.discord.bot import ArenaBot
from arena.ledger import hypotheses
from config import Settings
from tests.support.table import LIGHT, MODEL


class Server:
    """A server with an author, a colleague and two reviewers."""

    def __init__(self, env, app, reopen):
        self.env, self.app, self._reopen = env, app, reopen
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("lab")
        self.role = self.guild.create_role("Reviewers")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.author, self.colleague = (
            self.guild.add_member(env.create_user(name)) for name in ("author", "colleague")
        )
        self.reviewer = self.guild.add_member(env.create_user("reviewer"), roles=[self.role])
        self.second = self.guild.add_member(env.create_user("second"), roles=[self.role])
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])

    async def restart(self):
        self.app = await self._reopen()
        await self.env.restart_bot(ArenaBot(self.app))
        await self.env.settle()

    async def load(self, key=1):
        async with self.app.ledger.transaction() as tx:
            return await hypotheses.load(tx, key)

    def channel_without(self, *denied):
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
        return self.guild.create_text_channel("strict", overwrites={self.env.bot.user: overwrite})

    def requests(self, method, start):
        return [r for r in self.env.http_requests if r.method == method and r.path.startswith(start)]

    def said(self, channel):
        return [m.content for m in channel.history() if m.author.id == self.env.bot.user.id]

    @property
    def seats(self):
        """What the personas posted. simcord ignores a webhook's thread, so the requests are read."""
        return [request for request in self.requests("POST", "/webhooks/") if request.json.get("username")]

    @property
    def thread(self):
        return self.channel.threads[-1]

    @property
    def card(self):
        return [message for message in self.thread.history() if message.components][-1]


@pytest.fixture
async def connect(tmp_path):
    async with AsyncExitStack() as stack:

        async def connected(script=None, **settings):
            settings = {"reviewers": {"roles": ["reviewers"]}, "model": MODEL if script else None, **settings}
            apps = await stack.enter_async_context(AsyncExitStack())

            async def reopen():
                return await apps.enter_async_context(
                    open_app(Settings(home=tmp_path, **{**LIGHT, **settings}), lambda name: script)
                )

            app = await reopen()
            env = simcord.Env(ArenaBot(app), settle_timeout=60)
            await env.start()
            stack.callback(env.raise_errors)
            stack.push_async_callback(env.shutdown)
            server = Server(env, app, reopen)
            await env.settle()
            return server

        yield connected


@pytest.fixture
async def server(connect):
    return await connect()


@pytest.fixture(autouse=True)
def nothing_goes_wrong_unseen(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
