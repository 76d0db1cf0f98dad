"""Buttons that type a command for whoever presses them."""

from collections.abc import Sequence

import discord

from arena.views.posts import Button

_PREFIX = "arena:type:"


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    """The command is the button's id, so it outlives a restart."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(discord.ui.Button(label=button.label, custom_id=_PREFIX + button.command))
    # `command_of` answers them all. A stopped view is not kept in memory.
    view.stop()
    return view


def command_of(interaction: discord.Interaction) -> str | None:
    pressed = str(dict(interaction.data or {}).get("custom_id", ""))
    return pressed.removeprefix(_PREFIX) if pressed.startswith(_PREFIX) else None
