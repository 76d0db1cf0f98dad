"""Runs jobs on the workers of a Dask scheduler.

The pool chooses each job's worker, and holds the job back until that has a free thread. Dask would fix
a job's candidates when it is submitted, and a worker that joined later would get none of the backlog.
"""

import asyncio
import importlib
import logging
import math
import os
import socket
import threading
import time
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from science.simulations.catalogue import template_named, templates
from science.simulations.jobs import STOPPED, Job, Limits
from science.simulations.runs import Ending, Run
from science.simulations.setups import Setup
from science.simulations.solving import failure, missing
from science.simulations.template import Template

log = logging.getLogger(__name__)

ATTEMPTS = 3
CONNECT_SECONDS = 5.0
_POLL_SECONDS = 0.25
_ANSWER_SECONDS = 60.0
"""For a peer that is connected but busy, as a worker is while it first imports Arena."""

Offer = dict[tuple[str, int], str]
"""The solver's name, for each template and revision that a worker can run."""


@dataclass
class _Worker:
    threads: int
    offer: "asyncio.Task[Offer | None]"
    """None if it did not answer."""
    was_silent: bool = False

    def counts(self) -> bool:
        """One that does not answer is as good as absent, though it is asked again."""
        return self.offer.result() is not None if self.offer.done() else not self.was_silent

    def takes(self, template: Template) -> bool:
        # Another revision's result would be cached as this one's.
        return self.offer.done() and (template.name, template.revision) in (self.offer.result() or {})


class _Scheduler:
    """The connection, and what is known of the workers. All jobs share one look at them."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._look: asyncio.Task[None] | None = None
        self._looked = -math.inf
        self.client: Any = None
        self.workers: dict[str, _Worker] = {}

    async def refresh(self, *, now: bool = False) -> None:
        """Raises ConnectionError."""
        if not self._look or (self._look.done() and (now or time.monotonic() > self._looked + _POLL_SECONDS)):
            self._look = asyncio.create_task(self._survey())
            # Its error is for those who wait, and they may all be cancelled.
            self._look.add_done_callback(lambda look: look.cancelled() or look.exception())
        look = self._look
        await asyncio.wait([look])
        if look.cancelled():
            raise ConnectionError("The connection to the Dask scheduler was closed.")
        look.result()

    def ask_again(self) -> None:
        """Somebody may have installed a solver since."""
        for address, worker in self.workers.items():
            if worker.offer.done() and worker.counts():
                self.workers[address] = _Worker(worker.threads, asyncio.create_task(self._ask(address)))

    async def aclose(self) -> None:
        if self._look:
            self._look.cancel()
            await asyncio.wait([self._look])
        await self._disconnect()

    async def _survey(self) -> None:
        distributed = await _load_dask()
        try:
            if self.client is None or self.client.status != "running":
                await self._disconnect()
                self.client = distributed.Client(
                    self._address,
                    asynchronous=True,
                    set_as_default=False,
                    direct_to_workers=False,  # Compute nodes are often out of reach.
                    timeout=CONNECT_SECONDS,
                )
                await self.client
            threads = await asyncio.wait_for(self.client.nthreads(), _ANSWER_SECONDS)
        except Exception as error:
            await self._disconnect()
            cause = await _refusal(self._address) or _cause(error)
            message = f"The Dask scheduler (simulation.scheduler) cannot be reached: {cause}."
            raise ConnectionError(message) from error
        finally:
            self._looked = time.monotonic()
        for address in self.workers.keys() - threads.keys():
            self.workers.pop(address).offer.cancel()
        for address, count in threads.items():
            known = self.workers.get(address)
            if known is None or (known.offer.done() and not known.counts()):
                self.workers[address] = _Worker(count, asyncio.create_task(self._ask(address)), bool(known))

    async def _ask(self, address: str) -> Offer | None:
        try:
            answers = await asyncio.wait_for(self.client.run(_offer, workers=[address]), _ANSWER_SECONDS)
            return dict(answers[address])
        except OSError:
            return None
        except Exception as error:
            log.warning("The Dask worker %s cannot run Arena: %s", address, _cause(error))
            return {}

    async def _disconnect(self) -> None:
        client, self.client = self.client, None
        while self.workers:
            self.workers.popitem()[1].offer.cancel()
        if client is not None:
            with suppress(Exception):
                await client.close()


class DaskPool:
    """Only the set-up and the limits are sent. It waits for a first worker as long as a job may take."""

    def __init__(self, address: str, limits: Limits) -> None:
        self._limits = limits
        self._scheduler = _Scheduler(address)
        self._busy: Counter[str] = Counter()
        self._queues: dict[str, asyncio.Lock] = {}
        self._freed = asyncio.Event()
        self._runs: set[asyncio.Task[Run]] = set()
        self._closed = False

    async def run(self, setup: Setup) -> Run:
        template = template_named(setup.template)
        if self._closed:
            return failure(template, STOPPED)
        task = asyncio.create_task(self._run(template, setup))
        self._runs.add(task)
        task.add_done_callback(self._runs.discard)
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
        return failure(template, STOPPED) if task.cancelled() else task.result()

    async def solvers(self) -> set[str]:
        self._scheduler.ask_again()
        await self._scheduler.refresh(now=True)
        asked = [worker.offer for worker in self._scheduler.workers.values()]
        if asked:
            await asyncio.wait(asked)
        return {name for offer in asked if not offer.cancelled() for name in (offer.result() or {}).values()}

    async def aclose(self) -> None:
        self._closed = True
        for task in self._runs:
            task.cancel()
        await asyncio.gather(*self._runs, return_exceptions=True)
        await self._scheduler.aclose()

    async def _run(self, template: Template, setup: Setup) -> Run:
        try:
            for attempt in range(ATTEMPTS):
                place = await self._place(template, is_rerun=attempt > 0)
                if isinstance(place, Run):
                    return place
                try:
                    if run := await self._attempt(template, setup, place):
                        return run
                finally:
                    self._busy -= Counter([place])
                    self._freed.set()
                log.warning("A %s job lost the Dask worker %s.", template.name, place)
        except ConnectionError as error:
            return Run(Ending.UNAVAILABLE, str(error))
        return failure(template, f"it lost its Dask worker {ATTEMPTS} times")

    async def _place(self, template: Template, is_rerun: bool) -> str | Run:
        """The address of a worker, with a thread of it taken, or else why there is none."""
        since, has_asked = time.monotonic(), False
        await self._scheduler.refresh(now=True)
        # First come, first served, but no job waits behind one that needs other workers.
        queue = self._queues.setdefault(template.name, asyncio.Lock())
        async with queue:
            while True:
                self._freed.clear()
                await self._scheduler.refresh()
                workers = {a: w for a, w in self._scheduler.workers.items() if w.counts()}
                loads = {a: self._busy[a] / w.threads for a, w in workers.items() if w.takes(template)}
                if loads:
                    since = time.monotonic()
                    if loads[address := min(loads, key=loads.__getitem__)] < 1:
                        self._busy[address] += 1
                        return address
                elif all(worker.offer.done() for worker in workers.values()):
                    if workers and not has_asked:
                        self._scheduler.ask_again()
                        has_asked = True
                    elif workers and not is_rerun:
                        return missing(template, "on any Dask worker that has this version of Arena")
                    elif time.monotonic() > since + self._limits.seconds:
                        return self._unattended(template, is_rerun)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._freed.wait()

    def _unattended(self, template: Template, is_rerun: bool) -> Run:
        wait = f"in {self._limits.seconds:g} s (simulation.seconds)"
        if is_rerun:
            return failure(template, f"it lost its Dask worker, and no other with the solver joined {wait}")
        solver = template.solver
        return Run(
            Ending.UNAVAILABLE,
            f"No Dask worker joined {wait}. Start one that has Arena and {solver.name}. {solver.install}",
        )

    async def _attempt(self, template: Template, setup: Setup, address: str) -> Run | None:
        """None if the worker or the scheduler was lost."""
        client = self._scheduler.client
        # A key of its own, or Dask would answer a rerun with the first run's result.
        key = f"arena-{template.name}-{uuid.uuid4().hex}"
        # Twice, since another client's job may be ahead of it on the worker.
        patience = 2 * self._limits.seconds + _ANSWER_SECONDS
        deadline = time.monotonic() + patience
        if client is None or client.status != "running":
            return None
        future = client.submit(partial(_work, key, setup, self._limits), key=key, workers=[address])
        result = asyncio.ensure_future(future.result())
        try:
            while not (await asyncio.wait([result], timeout=_POLL_SECONDS))[0]:
                await self._scheduler.refresh()
                if address not in self._scheduler.workers and not result.done():
                    return None
                if time.monotonic() > deadline:
                    return failure(template, f"its Dask worker gave no answer in {patience:g} s")
            if result.cancelled():
                return None
            if (error := result.exception()) is None:
                run: Run | None = result.result()
                return run
            dask = await _load_dask()
            if future.cancelled() or isinstance(error, OSError | dask.KilledWorker):
                return None
            log.warning("A %s job failed on the Dask worker %s: %r", template.name, address, error)
            return failure(template, f"{type(error).__name__} on its Dask worker")
        finally:
            if not result.cancel() and not result.cancelled():
                result.exception()
            future.release()


async def _load_dask() -> Any:
    try:
        distributed = await asyncio.to_thread(importlib.import_module, "distributed")
    except ImportError as error:
        message = "simulation.scheduler is set, but Dask is not installed. Run `make install EXTRAS=cluster`."
        raise ConnectionError(message) from error
    # It logs a traceback for each failure, and the runs tell of those already.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return distributed


async def _refusal(address: str) -> str:
    """Why not even TCP connects, or nothing. Dask retries until it times out, and forgets why."""
    from distributed.comm import get_address_host_port

    try:
        async with asyncio.timeout(2):
            _, writer = await asyncio.open_connection(*get_address_host_port(address))
        writer.close()
    except socket.gaierror:
        return "its name is not known"
    except OSError as error:
        return os.strerror(error.errno) if error.errno else ""
    except (ValueError, OverflowError, NotImplementedError):
        return "its address should be like tcp://host:8786"
    return ""


def _cause(error: BaseException) -> str:
    """Dask calls most things a time-out, and keeps the real error beneath."""
    while error.__cause__ and not isinstance(error, TimeoutError):
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return "it does not answer"
    return " ".join(str(getattr(error, "strerror", None) or error).split())[:200] or type(error).__name__


async def _offer() -> Offer:
    """On a worker. In a thread, since loading the templates would hold up its heartbeat."""
    return await asyncio.to_thread(
        lambda: {(t.name, t.revision): t.solver.name for t in templates().values() if t.solver.is_installed()}
    )


def _work(key: str, setup: Setup, limits: Limits) -> Run | None:
    """On a worker. None if it was given up, as when the worker shuts down."""
    from distributed import get_worker

    worker, job = get_worker(), Job(setup, limits)
    ended, given_up = threading.Event(), threading.Event()

    # Dask cannot interrupt a task, but marks one that nobody wants. Unlike a message from the
    # client, that also ends the solver when the client was killed.
    def watch() -> None:
        while not ended.wait(0.05):
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                given_up.set()
                job.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        run = job.run()
    finally:
        ended.set()
    return None if given_up.is_set() else run
