"""What a long debate sends, counted at the server."""

import math

from bench import ten_rounds


async def test_ten_rounds_send_at_most_half_of_what_the_whole_thread_would():
    turns = await ten_rounds.hold_debate(ten_rounds.by_bytes)
    assert all(200 <= turn.reply <= 203 for turn in turns)
    assert ten_rounds.growth(turns) <= 1.25
    assert ten_rounds.share(turns) <= 0.5
    assert ten_rounds.prefixes_hold(turns)
    uncached, cached, too_short = (
        ten_rounds.price(turns, shortest, whole_thread=False) for shortest in (math.inf, 1024, 4096)
    )
    assert cached < uncached == too_short
