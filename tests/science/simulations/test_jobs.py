import asyncio
import errno
import json
import os
import pickle
import sys
import tempfile
from pathlib import Path

import pytest

from config.sections import Simulation
from science.simulations.jobs import Job, Limits
from science.simulations.pools import LocalPool, open_pool
from science.simulations.runs import Ending
from tests.support.jobs import Stage, gone, install_rare_solver, plugin, until

LIMITS = Limits(seconds=120, memory_mb=1024, output_mb=2)


@pytest.fixture(scope="module", autouse=True)
def stunts(tmp_path_factory):
    with plugin(tmp_path_factory.mktemp("plugin")) as folder:
        yield folder


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test here also shows that its jobs left no folder."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert not list(folder.iterdir())


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path / "stage")


@pytest.fixture
async def pool(scratch):
    pool = LocalPool(LIMITS, at_once=2)
    yield pool
    await pool.aclose()


def test_the_solver_gets_no_variable_but_its_own(stage, monkeypatch, scratch):
    for name in ("ANTHROPIC_API_KEY", "ANYTHING_ELSE", "STUNT_LICENCE"):
        monkeypatch.setenv(name, "something")
    # Arena itself is then found only through its installation.
    run = Job(stage.setup(), LIMITS).run()
    seen = json.loads(run.deck["environment"])
    threads = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"}
    expected = {"PATH", "PYTHONPATH", "HOME", "TMPDIR", "LC_ALL", "STUNT_LICENCE", *threads}
    assert seen.keys() - {"LD_LIBRARY_PATH", "__CF_USER_TEXT_ENCODING"} == expected
    assert Path(seen["HOME"]).parent == scratch


@pytest.mark.parametrize(
    ("act", "named"),
    [
        ("allocate", "more memory than simulation.memory_mb"),
        ("allocate_in_program", "may use 1024 MB (simulation.memory_mb)"),
        ("write", "more than 2 MB (simulation.output_mb)"),
        ("write_many", "more than 2 MB (simulation.output_mb)"),
        ("print_in_program", "more than 2 MB (simulation.output_mb)"),
        ("segfault", "crashed with signal 11"),
        ("exit", "crashed with status 0"),
        ("raise", "ZeroDivisionError in the stunt template"),
    ],
)
def test_a_limit_or_a_crash_fails_the_run_and_is_named(stage, act, named):
    run = Job(stage.setup(act), LIMITS).run()
    assert run.ending is Ending.FAILED
    assert named in run.reason


def test_the_time_limit_is_named(stage):
    run = Job(stage.setup("hold"), LIMITS._replace(seconds=0.2)).run()
    assert run.ending is Ending.FAILED
    assert "more than 0.2 s (simulation.seconds)" in run.reason


def test_a_thread_left_running_does_not_hold_up_the_result(stage):
    assert Job(stage.setup("leave_a_thread"), LIMITS).run().ending is Ending.DONE


@pytest.mark.parametrize("step", ["tempfile.mkdtemp", "pathlib.Path.write_bytes", "subprocess.Popen"])
async def test_a_full_disk_fails_the_run(stage, pool, monkeypatch, step):
    def refuse(*args, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), "/private/name")

    monkeypatch.setattr(step, refuse)
    run = await pool.run(stage.setup())
    assert run.ending is Ending.FAILED
    assert "No space left on device" in run.reason
    assert "private" not in run.reason


async def test_relative_search_paths_keep_their_meaning(stage, pool, stunts, tmp_path, monkeypatch):
    install_rare_solver(tmp_path / "bin")
    monkeypatch.setenv("PATH", "bin", prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", os.path.relpath(stunts))  # noqa: ASYNC240
    run = await pool.run(stage.setup(template="rare"))
    assert run.ending is Ending.DONE, run.reason
    assert "Rarity" in await pool.solvers()


async def test_a_missing_solver_says_what_to_install(stage):
    pool = open_pool(Simulation())
    run = await pool.run(stage.setup(template="rare"))
    assert (run.ending, run.reason) == (Ending.UNAVAILABLE, "Rarity is not installed here. Ask its maker.")
    assert "Rarity" not in await pool.solvers()


async def test_cancelling_ends_the_whole_group(stage, pool, scratch):
    task = asyncio.create_task(pool.run(stage.setup("hold")))
    _, job, child, grandchild = await stage.started()
    task.cancel()
    await gone([job, child, grandchild])
    await until(lambda: not list(scratch.iterdir()))


@pytest.mark.parametrize("act", ["hold", "hold_the_gil"])
async def test_killing_the_parent_ends_the_solver(stage, scratch, act):
    parent = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        "import pickle, sys, science.simulations.jobs as j; j.Job(*pickle.load(sys.stdin.buffer)).run()",
        stdin=asyncio.subprocess.PIPE,
    )
    try:
        parent.stdin.write(pickle.dumps((stage.setup(act), LIMITS)))
        parent.stdin.close()
        _, *solver = await stage.started()
    finally:
        parent.kill()
        await parent.wait()
    await gone(solver)
    await until(lambda: not list(scratch.iterdir()))


async def test_the_pool_is_bounded_and_a_job_cancelled_while_it_waits_never_starts(stage, pool, scratch):
    tasks = [asyncio.create_task(pool.run(stage.setup("hold"))) for _ in range(4)]
    await stage.started(2)
    assert len(list(scratch.iterdir())) == 2
    tasks.pop(2).cancel()
    stage.release()
    assert [run.ending for run in await asyncio.gather(*tasks)] == [Ending.DONE] * 3
    await pool.aclose()
    assert len(stage.starts()) == 3
    await gone([pid for _, *left_running in stage.starts() for pid in left_running])


async def test_closing_stops_jobs_that_run_or_wait_or_come_later(stage):
    pool = LocalPool(LIMITS, at_once=1)
    tasks = [asyncio.create_task(pool.run(stage.setup("hold"))) for _ in range(2)]
    _, *solver = await stage.started()
    await pool.aclose()
    runs = await asyncio.gather(*tasks, pool.run(stage.setup()))
    assert {run.reason for run in runs} == {"Stuntman gave no result: it was stopped."}
    assert len(stage.starts()) == 1
    await gone(solver)
