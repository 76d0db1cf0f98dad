"""Whether the Slack app is set up as the manifest says, and somebody can review."""

import json
from collections.abc import AsyncIterator
from importlib.resources import files

from arena.chat import callers
from arena.chat.slack import history
from arena.chat.slack.api import FAILURES, connect, refusal_in
from arena.chat.slack.directory import Directory
from arena.errors import Unavailable
from arena.views.doctor import Sign, failed, passed, warned
from config import Settings


def manifest() -> str:
    return (files("config") / "slack-manifest.json").read_text(encoding="utf-8")


async def examine(settings: Settings) -> AsyncIterator[Sign]:
    async with connect(settings.slack) as api:
        yield passed("Slack", f"Both tokens work, for the team {api.team}.")
        if lacking := sorted(set(json.loads(manifest())["oauth_config"]["scopes"]["bot"]) - api.scopes):
            yield failed(
                "Slack", f"The app lacks the scopes {', '.join(lacking)}. Add them, and reinstall it."
            )
            return
        directory = Directory(api, settings)
        try:
            channels = [channel for channel in await history.channels(api) if not channel.get("is_im")]
            if not channels:
                yield warned("Slack", "The bot is in no channel. Type /invite @Arena in one.")
            for channel in channels:
                async for user in api.each("conversations.members", "members", channel=channel["id"]):
                    if callers.is_reviewer(await directory.member(user), settings):
                        yield passed("Slack", f"#{channel['name']} has a reviewer.")
                        break
                else:
                    yield warned(
                        "Slack", f"No reviewer is in #{channel['name']}, so its cards would wait unseen."
                    )
        except FAILURES as error:
            raise Unavailable(
                "Slack did not answer ({}).", refusal_in(error) or type(error).__name__
            ) from None
