"""The Discord client: turns what people do into requests, and shows the replies."""

import logging
from dataclasses import replace
from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from arena.app import App
from arena.chat.discord import buttons, cards, people, permissions, supplements
from arena.chat.discord.courier import Courier
from arena.chat.discord.forms import TextForm
from arena.chat.discord.people import PLATFORM
from arena.chat.discord.personas import Personas
from arena.chat.discord.replies import Replies
from arena.chat.discord.slash import slash_command
from arena.commands import COMMANDS, dispatch
from arena.commands.context import Caller, Request, Supplement
from arena.commands.parsing import command_name, nearest_command, parse
from arena.commands.spec import Arguments, Command, offered
from arena.errors import Refusal, Unavailable
from arena.ledger import hypotheses, mailbox
from arena.views.overview import status_name
from arena.views.posts import Action, notice

log = logging.getLogger(__name__)


class ArenaBot(discord.Client):
    def __init__(self, app: App) -> None:
        intents = discord.Intents(guilds=True, messages=True, reactions=True, message_content=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        self._app = app
        self._commands = offered(app.settings.only)
        personas = Personas(self)
        self._courier = Courier(self, app, personas, self._on_press)
        self._replies = Replies(personas)
        self.tree = app_commands.CommandTree(self)
        for command in self._commands.values():
            self.tree.add_command(slash_command(command, self._on_slash))
        if "humanize" in self._commands:
            self.tree.add_command(app_commands.ContextMenu(name="Humanize", callback=self._on_menu))

    async def setup_hook(self) -> None:
        self._app.journal.screens.append(self._courier)
        self.add_view(cards.buttons({action: action.name for action in Action}, self._on_press))
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            log.warning("Slash commands were not updated; !commands still work. Discord said: %s", error.text)
        self._pick_up.start()

    async def close(self) -> None:
        self._pick_up.cancel()
        await self._courier.close()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s. Servers: %d.", self.user, len(self.guilds))
        if not self.guilds and self.application_id:
            log.info("Invite the bot: %s", permissions.invite_link(self.application_id))

    @tasks.loop(seconds=5)
    async def _pick_up(self) -> None:
        """Takes up what a restart, a failed post or the command line left."""
        await self.wait_until_ready()
        try:
            async with self._app.ledger.transaction(write=False) as tx:
                running = await hypotheses.running(tx, PLATFORM)
                owed = await mailbox.creditors(tx, PLATFORM)
        except Unavailable as error:
            log.error("%s", error)
            return
        for key in running:
            self._app.driver.start(key)
        for key in owed:
            self._courier.wake(key)

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        if message.guild and not isinstance(message.author, discord.Member):
            return
        request = Request(
            self._caller(message.author, message.channel.id),
            key=f"{PLATFORM}:{message.id}",
            supplement=partial(supplements.from_message, message),
            say=lambda post: self._replies.in_room(message.channel, message.author, [post]),
        )
        name = command_name(message.content)
        if name is None:
            outcome = await dispatch.remark(self._app, request, message.content)
        elif nearest_command(name) in self._commands:
            outcome = await dispatch.run_typed(self._app, request, message.content)
        else:
            return  # Other bots use the same prefix.
        await self._replies.in_room(message.channel, message.author, outcome.replies)

    async def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        # The raw event, because after a restart no card is in the cache.
        action = Action.of(str(reaction.emoji))
        if action is None or (self.user and reaction.user_id == self.user.id):
            return
        if (card := await self._card(reaction.message_id)) is None:
            return
        user = reaction.member if reaction.guild_id else await self.fetch_user(reaction.user_id)
        if user is None or user.bot:
            return
        caller = self._caller(user, reaction.channel_id)
        if caller.is_reviewer:
            outcome = await dispatch.decide(self._app, Request(caller), card, action)
            room = self.get_channel(reaction.channel_id) or self.get_partial_messageable(reaction.channel_id)
            assert isinstance(room, discord.abc.Messageable)
            await self._replies.in_room(room, user, outcome.replies)

    async def _on_press(self, interaction: discord.Interaction, action: Action) -> None:
        await interaction.response.defer()
        assert interaction.message is not None
        replies = [notice("I do not know this card. `!queue` shows what waits for a reviewer.")]
        if card := await self._card(interaction.message.id):
            replies = (await dispatch.decide(self._app, self._request(interaction), card, action)).replies
        await self._replies.follow_up(interaction, replies, private=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if typed := buttons.command_of(interaction):
            await self._answer(interaction, *parse(typed), private=True)

    async def _on_slash(
        self,
        interaction: discord.Interaction,
        command: Command,
        arguments: Arguments,
        file: discord.Attachment | None,
    ) -> None:
        async def on_text(filled: discord.Interaction, text: str) -> None:
            await self._answer(filled, command, replace(arguments, text=text), private=True)

        takes_prose = command.private and command.words and command.words.from_files
        if takes_prose and not (arguments.id or arguments.text or file):
            recipients = self._app.editor.recipients if command.writes else []
            await interaction.response.send_modal(TextForm(command, recipients, on_text))
        else:
            supplement = partial(supplements.from_attachments, [file] if file else [])
            await self._answer(interaction, command, arguments, supplement, private=command.private)

    async def _on_menu(self, interaction: discord.Interaction, message: discord.Message) -> None:
        supplement = partial(supplements.from_source, message)
        await self._answer(interaction, COMMANDS["humanize"], Arguments(), supplement, private=True)

    async def _answer(
        self,
        interaction: discord.Interaction,
        command: Command,
        arguments: Arguments,
        supplement: Supplement | None = None,
        *,
        private: bool,
    ) -> None:
        await interaction.response.defer(thinking=True, ephemeral=private)
        request = replace(
            self._request(interaction, private),
            supplement=supplement,
            say=lambda post: self._replies.follow_up(interaction, [post], private),
        )
        outcome = await dispatch.run_command(self._app, request, command, arguments)
        h = outcome.hypothesis
        done = notice("{} is now {}.", h.id, status_name(h)) if h else notice("That was done already.")
        await self._replies.follow_up(interaction, outcome.replies or [done], private)

    def _caller(self, user: discord.User | discord.Member, channel_id: int) -> Caller:
        return people.caller(user, channel_id, self._app.settings.reviewers)

    def _request(self, interaction: discord.Interaction, private: bool = True) -> Request:
        assert interaction.channel_id is not None
        caller = self._caller(interaction.user, interaction.channel_id)
        return Request(
            replace(caller, in_private=caller.in_private or private), f"{PLATFORM}:{interaction.id}"
        )

    async def _card(self, message_id: int) -> tuple[int, int] | None:
        async with self._app.ledger.transaction(write=False) as tx:
            return await mailbox.find_card(tx, PLATFORM, str(message_id))


async def serve(app: App, token: str) -> None:
    """Runs the bot until it is cancelled."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with ArenaBot(app) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        raise Refusal(
            "Discord does not accept `DISCORD_TOKEN`. In the developer portal choose Bot, then Reset Token, "
            "and copy the new one."
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise Refusal(
            "Discord does not let the bot read messages. In the developer portal choose Bot, "
            "and turn on Message Content Intent."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Unavailable("Discord cannot be reached ({}). Check the network and try again.", error) from None
