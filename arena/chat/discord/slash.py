"""Declares every command as a slash command."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from arena.commands.spec import Arguments, Command, Target

OnSlash = Callable[[discord.Interaction, Command, Arguments, discord.Attachment | None], Awaitable[None]]


def slash_command(command: Command, on_slash: OnSlash) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        text = given.get(command.words.name) if command.words else None
        options = {option.name: given.get(option.name.replace("-", "_")) for option in command.options}
        await on_slash(
            interaction, command, Arguments(given.get("id"), text or "", options), given.get("file")
        )

    # discord.py reads a command's options from the signature of its callback.
    fields = _fields(command)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter("interaction", kind, annotation=discord.Interaction)] + [
        inspect.Parameter(
            name, kind, annotation=annotation, default=inspect.Parameter.empty if required else None
        )
        for name, annotation, required, _ in sorted(fields, key=lambda field: not field[2])
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app_commands.describe(**{name: description for name, _, _, description in fields})(callback)
    return app_commands.Command(name=command.name, description=command.summary, callback=callback)


def _fields(command: Command) -> list[tuple[str, Any, bool, str]]:
    """Name, type, whether it is required, and description."""
    fields: list[tuple[str, Any, bool, str]] = []
    words = command.words
    if command.target is not Target.NONE:
        example = "HT-0042 or CP-3" if command.takes_campaigns else "HT-0042"
        fields.append(("id", str, False, f"Such as {example}. Not needed in its thread"))
    if words:
        fields.append((words.name, str, words.required and not words.from_files, words.help))
    if words and words.from_files:
        fields.append(("file", discord.Attachment, False, "A file that holds the text"))
    fields += [
        (o.name.replace("-", "_"), o.kind, o.positional and not o.optional, o.help) for o in command.options
    ]
    return fields
