"""The real process: killed, stopped, backed up and restored."""

import asyncio
import json
import signal

import pytest

from tests.support.service import argue, claim, debates, open_service
from tests.support.slack import buttons


async def test_killed_at_random_moments_it_ends_as_an_undisturbed_run_does(tmp_path):
    killed = await debates(tmp_path / "killed", kills=5, seed=1)
    calm = await debates(tmp_path / "calm", count=len(killed.hypotheses))
    assert killed.hypotheses == calm.hypotheses and killed.standings == calm.standings
    assert killed.posts == calm.posts and killed.violations == []
    assert {(h["status"], *h["routes"]) for h in calm.hypotheses.values()} == {
        ("approved", "PASS"),
        ("approved", "PASS_WITH_REPAIR"),
    }
    assert all(killed.asked[n] - calm.asked[n] <= killed.kills_met[n] for n in calm.asked)
    assert killed.faults and killed.reservations >= killed.asked.total()


async def test_sigterm_a_live_backup_and_a_log_without_text(tmp_path, arena, monkeypatch):
    asked, hold = asyncio.Event(), True

    async def script(request):
        asked.set()
        await asyncio.sleep(600 if hold else 0)
        return argue(request)[2]

    async with open_service(tmp_path / "home", script) as service:
        await service.start()
        await service.slack.say(service.author, service.channel, f"!challenge {claim(1)}")
        await asyncio.wait_for(asked.wait(), 120)
        [status] = (await asyncio.to_thread(arena, "status", "--json")).rows
        assert (status["serving"], status["hypotheses"]) == (True, {"running": 1})
        [backup] = (await asyncio.to_thread(arena, "backup", "--json")).rows
        assert "Stop it first" in (await asyncio.to_thread(arena, "restore", backup["path"])).err
        await service.end(signal.SIGTERM)
        assert service.process.returncode == 0
        assert service.rows("SELECT settled, output_tokens FROM calls") == [(0, 8000)]
        assert service.rows("SELECT tokens > 8000 FROM spending WHERE payer = 'everyone'") == [(1,)]

        (service.home / "ledger.sqlite3").write_text("ruined")
        assert (await asyncio.to_thread(arena, "restore", backup["path"])).status == 0
        hold = False
        await service.start()
        await service.until(lambda: any(buttons(post) for _, posts in service.threads() for post in posts))
        [(_, posts)] = service.threads()
        assert len({post["text"] for post in posts}) == len(posts)
        await service.end(signal.SIGTERM)
        assert not service.complaints, "\n".join(service.complaints)
        entries = [json.loads(line) for line in service.log.splitlines()]
        assert ("challenge", "HT-0001") in [(e.get("command"), e.get("hypothesis")) for e in entries]
        assert "Stopped" in entries[-1]["message"]
        assert not any(word in service.log for word in ("wheel", "xoxb", "xapp"))


@pytest.mark.parametrize("signals", [1, 3])
async def test_a_stop_amid_events_logs_no_error(tmp_path, signals):
    async with open_service(tmp_path / "home", argue) as service:
        slack, acts = service.slack, []

        async def chatter():
            while True:
                acts.append(asyncio.create_task(slack.say(service.author, service.channel, "!help")))
                acts.append(
                    asyncio.create_task(slack.slash(service.author, service.channel, "/arena", "list"))
                )
                await asyncio.sleep(0.003)

        await service.start()
        talk = asyncio.create_task(chatter())
        try:
            await service.until(lambda: slack.ephemerals)
            for _ in range(signals - 1):
                service.process.send_signal(signal.SIGTERM)
                await asyncio.sleep(0.002)
            await service.end(signal.SIGTERM)
        finally:
            talk.cancel()
            await asyncio.gather(*acts, return_exceptions=True)
        assert not service.complaints, "\n".join(service.complaints)
        assert "Stopped" in service.log.splitlines()[-1]
