"""Takes a command's text from an attachment or from the message that was replied to."""

import re
from collections.abc import Sequence
from dataclasses import replace

import discord

from arena.commands.parsing import command_name, parse
from arena.commands.spec import Arguments
from arena.errors import Refusal
from config.decoding import NotText, decode
from science import MAX_TEXT_LENGTH

# Four bytes to a character at most, and a byte-order mark.
_MAX_BYTES = 4 * MAX_TEXT_LENGTH + 4


async def from_message(message: discord.Message, arguments: Arguments) -> Arguments:
    if message.attachments or arguments.text or message.reference is None:
        return await from_attachments(message.attachments, arguments)
    if arguments.id and command_name(message.content) not in ("submit", "revise"):
        return arguments
    return await from_source(await _replied_to(message), arguments)


async def from_source(source: discord.Message, arguments: Arguments) -> Arguments:
    """The text of a message that a command points at."""
    if source.author.bot and (named := re.search(r"HT-\d+", source.content)):
        # A reply to a post about a hypothesis means that hypothesis.
        return replace(arguments, id=arguments.id or named[0])
    if source.webhook_id:
        return arguments
    text = parse(source.content)[1].text if command_name(source.content) else source.content
    return await from_attachments(source.attachments, replace(arguments, text=text))


async def from_attachments(attachments: Sequence[discord.Attachment], arguments: Arguments) -> Arguments:
    """Discord turns a long paste into a file, so files continue the typed text. Figures are left out."""
    parts = [arguments.text]
    for attachment in attachments:
        is_figure = (attachment.content_type or "").startswith(("image/", "video/"))
        if not (is_figure and (arguments.text or len(attachments) > 1)):
            parts.append(await _read(attachment))
    return replace(arguments, text="\n\n".join(parts).strip())


async def _read(attachment: discord.Attachment) -> str:
    if attachment.size > _MAX_BYTES:
        raise Refusal(
            "{} is too large. Attach plain text of at most {:,} characters.",
            attachment.filename,
            MAX_TEXT_LENGTH,
        )
    try:
        text = decode(await attachment.read())
    except NotText as error:
        raise Refusal("{} cannot be read: {}.", attachment.filename, error) from error
    except discord.HTTPException as error:
        raise Refusal("Discord did not hand over {}. Attach it again.", attachment.filename) from error
    if not text.strip():
        raise Refusal("{} is empty. Attach a file that holds the text.", attachment.filename)
    return text


async def _replied_to(message: discord.Message) -> discord.Message:
    assert message.reference is not None
    if isinstance(message.reference.resolved, discord.Message):
        return message.reference.resolved
    try:
        return await message.channel.fetch_message(message.reference.message_id or 0)
    except discord.HTTPException as error:
        raise Refusal(
            "I cannot read the message that you replied to: it is deleted, or I lack the "
            "Read Message History permission. Paste its text instead."
        ) from error
