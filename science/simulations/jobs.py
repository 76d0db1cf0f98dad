"""Runs one set-up in a process group of its own: no shell, no keys, and limits on time, memory and output."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from science.simulations.catalogue import template_named
from science.simulations.runs import Run
from science.simulations.setups import Setup
from science.simulations.solving import failure, solve

_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONPATH")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_MEGABYTE = 2**20


class Limits(NamedTuple):
    seconds: float
    memory_mb: int
    output_mb: int


class Job:
    """`run` blocks, and another thread may `kill` it at any time."""

    def __init__(self, setup: Setup, limits: Limits) -> None:
        self._setup = setup
        self._limits = limits
        self._template = template_named(setup.template)
        self._killed = threading.Event()

    def kill(self) -> None:
        self._killed.set()

    def run(self) -> Run:
        with tempfile.TemporaryDirectory(prefix="arena-simulation-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "job").write_bytes(pickle.dumps((self._setup, tuple(self._limits))))
            inherited = (*_INHERITED, *self._template.solver.variables)
            environment = {variable: os.environ[variable] for variable in inherited if variable in os.environ}
            with subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                cwd=folder,
                env={**environment, **_ONE_THREAD, "HOME": name, "TMPDIR": name, "LC_ALL": "C.UTF-8"},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            ) as process:
                try:
                    cause = self._watch(process, folder)
                finally:
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(process.pid, signal.SIGKILL)
            if cause:
                return failure(self._template, cause)
            run: Run = pickle.loads((folder / "run").read_bytes())
            return run

    def _watch(self, process: "subprocess.Popen[bytes]", folder: Path) -> str:
        """Why there is no result, or nothing."""
        seconds, memory_mb, output_mb = self._limits
        deadline = time.monotonic() + seconds
        while (status := process.poll()) is None:
            if self._killed.wait(0.05):
                return "it was stopped"
            if time.monotonic() > deadline:
                return f"it took more than {seconds:g} s (simulation.seconds)"
            if _size(folder) > output_mb * _MEGABYTE:
                return f"it wrote more than {output_mb} MB (simulation.output_mb)"
        if status:
            return (
                f"its process died (status {status}), as it does past {memory_mb} MB (simulation.memory_mb)"
            )
        return ""


def _size(folder: Path) -> int:
    total = 0
    for directory, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(directory, name).lstat().st_size
    return total


def _end_with_parent(folder: Path) -> None:
    """Standard input closes when the parent is killed, and nobody else would end the solver."""
    os.read(0, 1)
    shutil.rmtree(folder, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


def _work() -> None:
    import resource

    folder = Path.cwd()
    threading.Thread(target=_end_with_parent, args=(folder,), daemon=True).start()
    setup, (_, memory_mb, output_mb) = pickle.loads((folder / "job").read_bytes())
    # DATA and not AS, since MPI and BLAS reserve far more address space than they use.
    limits = {resource.RLIMIT_DATA: memory_mb, resource.RLIMIT_FSIZE: output_mb, resource.RLIMIT_CORE: 0}
    for limit, megabytes in limits.items():
        with suppress(ValueError):  # A lower one is set already.
            resource.setrlimit(limit, (megabytes * _MEGABYTE,) * 2)
    (folder / "run").write_bytes(pickle.dumps(solve(template_named(setup.template), setup, folder / "work")))


if __name__ == "__main__":
    _work()
