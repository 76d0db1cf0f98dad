"""Gets back what a person typed or attached, from the form in which Slack delivers it."""

import re
from functools import partial
from urllib.parse import urlsplit

from arena.chat import attachments
from arena.chat.attachments import Attachment, NotHandedOver
from arena.chat.slack.api import FAILURES, Api, Json
from arena.commands.parsing import command_name
from arena.commands.spec import Arguments
from arena.errors import Refusal

_MARKED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def as_typed(text: str) -> str:
    # Only these three are encoded, and &amp; goes last, so that a typed "&lt;" stays one.
    return _MARKED.sub(_unmarked, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _unmarked(match: re.Match[str]) -> str:
    target, label = match[1], match[2] or ""
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else f"<{target}>"
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    # Slack makes a link of whatever looks like one, such as "m.sc" or a row of digits.
    is_guessed = target.startswith(("tel:", "mailto:")) or target.removesuffix("/").endswith(f"//{label}")
    return label if label and (is_guessed or label == target) else f"{label} ({target})" if label else target


async def from_message(api: Api, channel: str, message: Json, typed: str, arguments: Arguments) -> Arguments:
    """In Slack a reply is a message in a thread, so what it replies to is the thread's first."""
    root = message.get("thread_ts")
    if message.get("files") or arguments.text or root in (None, message["ts"]):
        return await attachments.from_attachments(_files(api, message), arguments)
    if arguments.id and command_name(typed) not in ("submit", "revise"):
        return arguments
    try:
        source = (await api.conversations_replies(channel=channel, ts=str(root), limit=1))["messages"][0]
    except FAILURES as error:
        raise Refusal("I cannot read the first message of this thread. Paste its text instead.") from error
    return arguments if source.get("subtype") == "tombstone" else await from_source(api, source, arguments)


async def from_source(api: Api, source: Json, arguments: Arguments) -> Arguments:
    is_ours = source.get("bot_id") == api.bot
    return await attachments.from_source(
        as_typed(source.get("text", "")), _files(api, source), arguments, is_ours=is_ours
    )


def _files(api: Api, message: Json) -> list[Attachment]:
    return [
        Attachment(f.get("name", "the file"), f.get("size", 0), f.get("mimetype", ""), partial(_read, api, f))
        for f in message.get("files", ())
    ]


async def _read(api: Api, file: Json, most: int) -> bytes:
    if file.get("file_access") == "check_file_info":  # in a channel shared with another team
        try:
            file = (await api.files_info(file=file["id"]))["file"]
        except FAILURES as error:
            raise NotHandedOver("Attach it again.") from error
    url = file.get("url_private_download") or file.get("url_private", "")
    if not is_slacks(url, api.base_url):
        raise NotHandedOver("It is not stored in Slack. Upload the file itself.")
    content, media_type = await attachments.download(url, most, {"Authorization": f"Bearer {api.token}"})
    if media_type == "text/html" and file.get("mimetype") != "text/html":
        raise NotHandedOver("Slack sent its sign-in page, so the app lacks the files:read scope.")
    return content


def is_slacks(url: str, base_url: str) -> bool:
    """Whether the token may go there. A file's address can be anything, as for a link to a cloud drive."""
    ours = urlsplit(base_url)
    return url.startswith((f"{ours.scheme}://{ours.netloc}/", f"https://files.{ours.netloc}/"))
