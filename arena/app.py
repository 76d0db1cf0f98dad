"""The parts of a running Arena, opened and closed together."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from agents.models import LanguageModel, Models
from arena.campaigns.runner import Runner
from arena.driver import Driver
from arena.journal import Journal
from arena.ledger import Ledger
from arena.outages import Outages, WatchedModel
from arena.pace import Pace
from arena.queue import FairQueue
from arena.simulator import Simulator
from arena.steps import Steps
from config import Settings
from humanizer.editor import Editor


@dataclass(frozen=True)
class App:
    settings: Settings
    ledger: Ledger
    journal: Journal
    driver: Driver
    campaigns: Runner
    simulator: Simulator
    editor: Editor
    outages: Outages
    pace: Pace
    errands: FairQueue
    """Of slow commands. The driver has the queue of debates."""
    model_named: Callable[[str], LanguageModel]

    async def idle(self) -> None:
        """Until every campaign and debate needs a person."""
        await self.campaigns.idle()
        await self.driver.idle()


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
        outages, named, limits = Outages(ledger, journal), model_named or models.get, settings.limits
        simulator = Simulator(settings, ledger)
        parts.push_async_callback(simulator.pool.aclose)
        steps = Steps(
            settings, ledger, journal, simulator, lambda name, key: WatchedModel(named(name), outages, key)
        )
        driver = Driver(settings, ledger, journal, steps)
        parts.push_async_callback(driver.close)

        def watched(name: str) -> LanguageModel:
            return WatchedModel(named(name), outages)

        campaigns = Runner(settings, ledger, journal, driver, watched)
        parts.push_async_callback(campaigns.close)
        editor = Editor(settings, watched)
        pace, errands = Pace(limits.commands_per_minute), FairQueue(limits.rewrites_at_once)
        yield App(
            settings, ledger, journal, driver, campaigns, simulator, editor, outages, pace, errands, watched
        )
