"""A thread has no id of its own in Slack, so Arena writes it, and any message, as CHANNEL:TS."""


def joined(channel: str, ts: str | None) -> str:
    return f"{channel}:{ts}" if ts else channel


def split(room: str) -> tuple[str, str | None]:
    channel, _, ts = room.partition(":")
    return channel, ts or None
