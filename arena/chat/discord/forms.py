"""The form that takes long text, which a slash command's one line cannot."""

from collections.abc import Awaitable, Callable, Sequence

import discord

from arena.commands.spec import Command
from arena.views.rewrites import destination

_LONGEST = 4000


class TextForm(discord.ui.Modal):
    def __init__(
        self,
        command: Command,
        recipients: Sequence[str],
        on_text: Callable[[discord.Interaction, str], Awaitable[None]],
    ) -> None:
        super().__init__(title=command.name.title(), timeout=3600)
        self._on_text = on_text
        self._text: discord.ui.TextInput[TextForm] = discord.ui.TextInput(
            style=discord.TextStyle.paragraph, max_length=_LONGEST, custom_id="text"
        )
        sent = destination(recipients)
        self.add_item(discord.ui.Label(text="Your text", description=sent[:100], component=self._text))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await self._on_text(interaction, self._text.value)
