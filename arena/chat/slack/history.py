"""Reads back what people did while the bot was away."""

from collections.abc import Collection

from arena.chat.slack import rooms
from arena.chat.slack.api import FAILURES, Api, Json, refusal_in
from arena.chat.slack.courier import REACTIONS
from arena.views.posts import Action

_ACTIONS = {name: action for action, name in REACTIONS.items()}
_KINDS = {"public_channel": "channels", "private_channel": "groups", "im": "im", "mpim": "mpim"}


def action_of(reaction: str) -> Action | None:
    return _ACTIONS.get(reaction.partition("::")[0])  # after that comes a skin tone


async def channels(api: Api) -> list[Json]:
    """Those that the bot is in."""
    kinds = ",".join(kind for kind, scope in _KINDS.items() if f"{scope}:read" in api.scopes)
    return await _all(api, "users.conversations", "channels", types=kinds, exclude_archived=True)


async def missed(api: Api, threads: Collection[str], since: float) -> list[tuple[str, Json]]:
    """Each message with its channel, oldest first: in those threads, and wherever else the bot is."""
    oldest, found, threads = f"{since:.6f}", {}, set(threads)
    for channel in [channel["id"] for channel in await channels(api)]:
        for message in await _all(api, "conversations.history", "messages", channel=channel, oldest=oldest):
            found[message["ts"], channel] = message
            if message.get("reply_count"):
                threads.add(rooms.joined(channel, message["ts"]))
    for channel, ts in map(rooms.split, threads):
        for message in await _all(
            api, "conversations.replies", "messages", channel=channel, ts=ts, oldest=oldest
        ):
            found[message["ts"], channel] = message
    return [(channel, found[ts, channel]) for ts, channel in sorted(found) if float(ts) > since]


async def reactions(api: Api, card: str) -> list[tuple[str, Action]]:
    """Who has reacted to a card, and how."""
    channel, ts = rooms.split(card)
    try:
        message = (await api.reactions_get(channel=channel, timestamp=ts, full=True))["message"]
    except FAILURES as error:
        if not refusal_in(error):
            raise
        return []
    found = [(user, action_of(r["name"])) for r in message.get("reactions", ()) for user in r["users"]]
    return [(user, action) for user, action in found if action and user != api.user]


async def _all(api: Api, method: str, key: str, **params: object) -> list[Json]:
    """Nothing where Slack refuses, as for a thread that was deleted."""
    try:
        return [item async for item in api.each(method, key, **params)]
    except FAILURES as error:
        if not refusal_in(error):
            raise
        return []
