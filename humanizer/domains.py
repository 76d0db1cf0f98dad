"""Which field a text belongs to, and the example pairs for that field."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from config.decoding import NotText, decode
from humanizer.options import BadInput
from humanizer.tables import table
from science.tables import any_of

GENERAL = "general"

_CLASS = re.compile(r"^[ \t]*\\documentclass\s*(?:\[[^\]]{0,500}\])?\s*\{\s*([\w-]+)", re.MULTILINE)


class Example(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    before: str
    after: str


def domain_of(text: str) -> str:
    """`stem`, `humanities`, `business` or `general`."""
    domains = table("domains")
    if declared := _CLASS.search(text):
        for name, domain in domains.items():
            if declared[1].lower().startswith(tuple(domain["classes"].split())):
                return name
    hits = {
        name: len(set(re.findall(rf"\b{any_of(domain['keywords'].split())}", text.lower())))
        for name, domain in domains.items()
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] >= 2 else GENERAL


def examples_for(domain: str, folder: Path | None = None) -> list[Example]:
    """The operator's pairs, if their folder has a file for this domain, and otherwise ours."""
    if folder and not folder.is_dir():
        raise BadInput(f"humanizer.examples names {folder}, which is not a folder.")
    name = f"{domain}.toml"
    file = folder / name if folder and (folder / name).exists() else files("config") / "examples" / name
    try:
        pairs = tomllib.loads(decode(file.read_bytes())).get("examples")
        return TypeAdapter(list[Example]).validate_python(pairs)
    except ValidationError:
        raise BadInput(f"{file} should hold [[examples]] tables, each with `before` and `after`.") from None
    except (OSError, NotText, tomllib.TOMLDecodeError) as error:
        raise BadInput(f"{file} cannot be read: {error}.") from error
