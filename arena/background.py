"""Keeps the event loop quick to answer while many debates are under way."""

import asyncio


class Background:
    """Lets one piece of background work begin in each pass of the loop.

    A pass runs all that is ready, and acknowledging a command takes several. With two hundred turns
    ready at once, those passes would last longer than a chat platform waits.
    """

    def __init__(self) -> None:
        self._gate = asyncio.Lock()

    async def give_way(self) -> None:
        async with self._gate:
            await asyncio.sleep(0)
