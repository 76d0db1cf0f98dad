"""What an interaction lets the app do: open a modal with its trigger, and answer at its response URL."""

import time
from dataclasses import dataclass, field

from tests.support.slack.block_kit import check_view, give_ids
from tests.support.slack.content import flag, read_content, read_thread, with_content
from tests.support.slack.refusals import Violation
from tests.support.slack.workspace import Channel

TRIGGER_SECONDS = 3
RESPONSE_SECONDS = 30 * 60
RESPONSE_POSTS = 5


@dataclass
class _Origin:
    user: str
    channel: Channel | None = None
    pressed: str | None = None
    """The `ts` of the message whose button was pressed."""
    uses: int = 0
    issued: float = field(default_factory=time.monotonic)


class Interactions:
    def __init__(self, slack):
        self._slack = slack
        self._triggers = {}
        self._responses = {}

    def trigger(self, user):
        trigger = self._slack.new_id("trigger.")
        self._triggers[trigger] = _Origin(user)
        return trigger

    def response_url(self, user, channel, pressed=None):
        key = self._slack.new_id("R")
        self._responses[key] = _Origin(user, channel, pressed)
        return f"{self._slack.origin}/respond/{key}"

    def open_view(self, trigger, view):
        origin = self._triggers.get(trigger)
        if origin is None:
            raise Violation("invalid_trigger_id", f"no such trigger: {trigger}")
        if origin.uses:
            raise Violation("exchanged_trigger_id", "a trigger opens one view")
        if time.monotonic() - origin.issued > TRIGGER_SECONDS:
            raise Violation("expired_trigger_id", f"a trigger lasts {TRIGGER_SECONDS} s")
        opened = self._show_view(origin.user, view)
        origin.uses += 1
        return opened

    def respond(self, key, params):
        origin = self._responses.get(key)
        if origin is None or time.monotonic() - origin.issued > RESPONSE_SECONDS:
            raise Violation("expired_url", "a response URL lasts 30 minutes")
        if origin.uses >= RESPONSE_POSTS:
            raise Violation("used_url", f"a response URL takes {RESPONSE_POSTS} posts")
        origin.uses += 1
        if origin.pressed and flag(params, "delete_original"):
            self._replace(origin, None)
            if not (params.get("text") or params.get("blocks")):
                return
        elif origin.pressed and params.get("replace_original", True):
            self._replace(origin, read_content(params, self._slack.violations))
            return
        self._answer(origin.user, origin.channel, params)

    def command_acknowledged(self, user, channel, payload):
        try:
            if set(payload) != {"response_type"}:
                self._answer(user, channel, payload)
        except Violation as violation:
            self._slack.violations.append(f"ack: {violation.summary}")

    def submission_acknowledged(self, user, payload):
        try:
            if payload.get("response_action") in ("update", "push"):
                self._show_view(user, payload.get("view"))
            elif payload.get("response_action") not in ("errors", "clear"):
                raise Violation("invalid_arguments", "a submission is answered by a response_action")
        except Violation as violation:
            self._slack.violations.append(f"ack: {violation.summary}")

    def show_ephemeral(self, user, channel, fields, thread):
        """Slack accepts one for a thread without replies, but shows it to nobody."""
        message = {"type": "message", "ts": self._slack.new_ts(), **fields, "channel": channel.id, "to": user}
        if thread and not channel.replies.get(thread):
            self._slack.violations.append(
                f"an ephemeral message in {thread}, which has no replies, is not shown"
            )
        else:
            self._slack.ephemerals.append(message | ({"thread_ts": thread} if thread else {}))
        return message

    def _show_view(self, user, view):
        check_view(view)
        give_ids(view["blocks"])
        slack = self._slack
        ids = {"id": slack.new_id("V"), "team_id": slack.team, "app_id": slack.app_id, "bot_id": slack.bot_id}
        opened = {"private_metadata": "", "callback_id": "", **view, **ids, "state": {"values": {}}}
        slack.views.append(opened | {"to": user})
        return opened

    def _answer(self, user, channel, params):
        slack = self._slack
        fields = {"subtype": "bot_message", "bot_id": slack.bot_id, **read_content(params, slack.violations)}
        thread = read_thread(params, channel, slack.violations)
        if params.get("response_type") == "in_channel":
            slack.announce(slack.message_envelopes(channel, slack.add_message(channel, fields, thread)))
        else:
            self.show_ephemeral(user, channel, fields, thread)

    def _replace(self, origin, content):
        slack = self._slack
        if message := origin.channel.by_ts.get(origin.pressed):
            if content:
                slack.rewrite(origin.channel, message, with_content(message, content))
            else:
                slack.delete(origin.channel.id, origin.pressed)
        for place, message in enumerate(slack.ephemerals):
            if message["ts"] == origin.pressed:
                slack.ephemerals[place : place + 1] = [with_content(message, content)] if content else []
                return
