import io
import json
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from arena.cli import main
from tests.support.table import open_table


@pytest.fixture
async def seat(tmp_path):
    """Opens a table with the given script and settings. All share one ledger."""
    async with AsyncExitStack() as tables:

        async def opened(script=None, **settings):
            return await tables.enter_async_context(open_table(tmp_path / "home", script, **settings))

        yield opened


@pytest.fixture
async def table(seat):
    return await seat()


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def arena(monkeypatch, capsys):
    monkeypatch.setattr("logging.basicConfig", lambda **options: None)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return Ran(ended.value.code, *capsys.readouterr())

    return run
