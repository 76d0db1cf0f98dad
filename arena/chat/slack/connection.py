"""The Socket Mode connection, which finishes what it has begun before it closes."""

import asyncio
import logging
import time
from typing import Any

from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from arena.chat.slack.api import Api, Json

log = logging.getLogger(__name__)

_LAST_ACK_SECONDS = 3
"""Slack waits no longer."""


class Socket(SocketModeClient):
    """The SDK closes the connection under its listeners, whose acknowledgements then fail as errors."""

    def __init__(self, bolt: AsyncApp, api: Api, app_token: str) -> None:
        super().__init__(app_token, logger=bolt.logger, web_client=api, ping_interval=10)
        self._bolt = bolt
        self._is_closing = False
        self._under_way: set[asyncio.Task[Any]] = set()
        self.socket_mode_request_listeners.append(self._answer)

    async def run_message_listeners(self, message: Json, raw_message: str) -> None:
        # What is left without an acknowledgement is caught up on, or Slack tells its sender that it failed.
        if not self._is_closing and (task := asyncio.current_task()):
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
            await super().run_message_listeners(message, raw_message)

    async def close(self) -> None:
        self._is_closing = True
        try:
            if self._under_way:
                await asyncio.wait(self._under_way, timeout=_LAST_ACK_SECONDS)
        finally:
            # These write to the connection too: pings, pongs and reconnections.
            writers = [*self._under_way, *filter(None, (self.current_session_monitor, self.message_receiver))]
            for writer in writers:
                writer.cancel()
            await asyncio.gather(*writers, return_exceptions=True)
            await super().close()  # type: ignore[no-untyped-call]

    async def _answer(self, _: object, request: SocketModeRequest) -> None:
        began = time.time()
        response = await run_async_bolt_app(self._bolt, request)
        try:
            await send_async_response(self, request, response, began)
        except ConnectionError:
            log.info("Slack dropped the connection before an acknowledgement.")
