"""The parts of a running Arena, opened and closed together."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from agents.models import LanguageModel, Models
from arena.driver import Driver
from arena.journal import Journal
from arena.ledger import Ledger
from config import Settings
from humanizer.editor import Editor


@dataclass(frozen=True)
class App:
    settings: Settings
    ledger: Ledger
    journal: Journal
    driver: Driver
    editor: Editor


@asynccontextmanager
async def open_app(
    settings: Settings, model_named: Callable[[str], LanguageModel] | None = None
) -> AsyncIterator[App]:
    async with AsyncExitStack() as parts:
        ledger = await Ledger.open(settings.home)
        parts.push_async_callback(ledger.close)
        models = Models(settings)
        parts.push_async_callback(models.aclose)
        journal = Journal(settings)
        driver = Driver(settings, ledger, journal, model_named or models.get)
        parts.push_async_callback(driver.close)
        yield App(settings, ledger, journal, driver, Editor(settings, model_named or models.get))
