"""A Dask scheduler and its workers, as processes that listen on loopback alone."""

import json
import os
import subprocess
import sys

from tests.support.jobs import until

# Without a dashboard they still serve HTTP, and by default on every interface.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            self.kill(process)

    async def start_scheduler(self):
        file = self.folder / f"scheduler-{len(self.processes)}.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        await until(lambda: self._is_up(self.scheduler) and file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.port = int(self.address.rpartition(":")[2])

    async def start_worker(self, **variables):
        """Without a nanny, so that the process is the worker and stays dead."""
        worker = self._start("worker", self.address, "--nthreads", "1", "--no-nanny", **variables)
        await until(lambda: self._is_up(worker) and "Registered to" in worker.log.read_text())
        return worker

    def kill(self, process):
        process.kill()
        process.wait()

    def _start(self, role, *options, **variables):
        log = self.folder / f"{role}-{len(self.processes)}.log"
        with log.open("wb") as printed:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *LOOPBACK],
                cwd=self.folder,
                env={**os.environ, "TMPDIR": str(self.folder), **variables},
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
            )
        process.log = log
        self.processes.append(process)
        return process

    def _is_up(self, process):
        assert process.poll() is None, process.log.read_text()
        return True
