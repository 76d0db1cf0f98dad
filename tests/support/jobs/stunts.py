"""Templates that misbehave to order."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from science.simulations import Choice, Output, Parsed, Plot, Solution, Solver, Template

PYTHON = (sys.executable, "-S", "-c")
SLEEPERS = (
    "import os, time; child = os.fork(); child and print(os.getpid(), child, flush=True); time.sleep(300)"
)


def mark(stage, *others):
    draft = stage / f"{os.getpid()}.draft"
    draft.write_text(" ".join(map(str, (os.getppid(), os.getpid(), *others))))
    draft.rename(draft.with_suffix(".started"))


def hold(stage, bench):
    """With a child and a grandchild, which are left running."""
    mark(
        stage,
        *subprocess.Popen([*PYTHON, SLEEPERS], stdout=subprocess.PIPE).stdout.readline().decode().split(),
    )
    while not (stage / "go").exists():
        time.sleep(0.02)


def hold_the_gil(stage, bench):
    mark(stage)
    ctypes.PyDLL(None).sleep(300)


def write_many(stage, bench):
    for number in range(8):
        (bench.folder / str(number)).write_bytes(bytes(2**19))
    time.sleep(300)


ACTS = {
    "finish": lambda stage, bench: mark(stage),
    "hold": hold,
    "hold_the_gil": hold_the_gil,
    "leave_a_thread": lambda stage, bench: threading.Thread(target=time.sleep, args=(300,)).start(),
    "allocate": lambda stage, bench: bytearray(2**31),
    "allocate_in_program": lambda stage, bench: bench.run(*PYTHON, "bytearray(2**31)"),
    "write": lambda stage, bench: (bench.folder / "large").write_bytes(bytes(2**22)),
    "write_many": write_many,
    "print_in_program": lambda stage, bench: bench.run("yes"),
    "segfault": lambda stage, bench: os.kill(os.getpid(), signal.SIGSEGV),
    "exit": lambda stage, bench: os._exit(0),
    "raise": lambda stage, bench: 1 / 0,
}


class Stunt(Template):
    name = "stunt"
    summary = "Does as it is told."
    solver = Solver("Stuntman", "It comes with the tests.", variables=("STUNT_LICENCE",))
    parameters = (Choice("act", "What to do.", tuple(ACTS)), Parsed("stage", "Where to signal.", Path))
    outputs = (Output("runner", "The id of the process that ran the job.", ""),)
    example = "act=finish stage=. runner>0"
    cues = "stunt"
    has_resolutions = False

    def solve(self, setup, bench, fine):
        for program in self.solver.programs:
            bench.run(program)
        ACTS[setup["act"]](setup["stage"], bench)
        bench.write("environment", json.dumps(dict(os.environ)))
        return Solution({"runner": os.getppid()}, Plot("", "", "", ()), "1")


class Rare(Stunt):
    name = "rare"
    solver = Solver("Rarity", "Ask its maker.", programs=("arena-rare-solver",))
