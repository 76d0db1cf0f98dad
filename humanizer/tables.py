"""Loads the data tables in `humanizer/data`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("humanizer").joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))
