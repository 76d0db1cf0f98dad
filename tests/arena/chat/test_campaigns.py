"""A campaign in a channel: one message for its progress, and threads for the shortlist alone."""

import asyncio

from tests.arena.test_campaigns import drafting, endless
from tests.support.slack import buttons, shown
from tests.support.table import FLAWED, PROSE, challenge


def threads(team):
    return [message for message in team.posts() if message.get("reply_count")]


async def test_on_slack_it_survives_a_restart_and_opens_only_the_threads_that_are_wanted(join):
    asked, gate = asyncio.Event(), asyncio.Event()

    async def slowly():
        asked.set()
        await gate.wait()
        return challenge()

    team = await join(drafting(endless(), challenger=[slowly]), campaigns={"shortlist": 2})
    await team.say("!generate 8 How could we cool a chip?")
    assert buttons(team.posts()[-1])
    await team.slack.say(team.author, team.channel, "!confirm CP-1")
    await asked.wait()
    async with team.away():
        gate.set()
    await team.later()
    [progress] = [text for text in team.said() if "▰" in text or "▱" in text]
    assert "done" in progress and "8 of 8" in progress and len(threads(team)) == 2
    assert sum("8 of 8 survive" in text for text in team.said()) == 1
    card = team.posts(thread=threads(team)[0]["ts"])[-1]
    await team.slack.react(team.reviewer, team.channel, card["ts"], "white_check_mark")
    await team.settle()
    assert await team.rows("SELECT count(*) FROM hypotheses WHERE status = 'approved'") == [(1,)]
    [(number,)] = await team.rows("SELECT min(number) FROM hypotheses WHERE thread IS NULL")
    assert "is rejected" in await team.ask(f"!reject HT-{number}", team.reviewer) and len(threads(team)) == 2
    [(number,)] = await team.rows("SELECT max(number) FROM hypotheses WHERE thread IS NULL")
    await team.say(f"!challenge HT-{number}")
    assert "ready for review" in shown(team.posts(thread=threads(team)[2]["ts"])[-1])


async def test_on_discord_it_takes_an_attached_list(connect):
    server = await connect()
    listed = f"# Ideas\n- {FLAWED}\n- {PROSE}\n".encode()
    await server.author.send(server.channel, "!generate --yes", attachments=[("ideas.md", listed)])
    await server.env.bot.station.idle()
    assert len(server.channel.threads) == 2
    assert sum("2 of 2 survive" in message.content for message in server.channel.history()) == 1
