"""Runs a request on the real solver."""

import tempfile
from pathlib import Path

import pytest

from science.simulations.catalogue import template_named
from science.simulations.jobs import Job, Limits
from science.simulations.requests import read_request
from science.simulations.runs import Ending
from science.simulations.setups import set_up
from science.simulations.solving import solve

LIMITS = Limits(seconds=600, memory_mb=4096, output_mb=512)


def require(name):
    solver = template_named(name).solver
    if not solver.is_installed():
        pytest.skip(f"{solver.name} is missing. {solver.install}")


def setup_of(line):
    request = read_request(line)
    return set_up(template_named(request.template), request.params)


def run(line, *, in_job=False):
    """In this process, which is quicker, or `in_job` under the limits that users get."""
    setup = setup_of(line)
    require(setup.template)
    if in_job:
        return Job(setup, LIMITS).run()
    with tempfile.TemporaryDirectory() as folder:
        return solve(template_named(setup.template), setup, Path(folder))


def results(line, **options):
    done = run(line, **options)
    assert done.ending is Ending.DONE, done.reason
    return done.results
