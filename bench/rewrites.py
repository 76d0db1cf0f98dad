"""Measures the validators on labelled rewrites: python bench/rewrites.py DATA_FOLDER [--verbose]"""

import argparse
import asyncio
import json
import random
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from humanizer import local
from humanizer.validators import (
    DEFAULT_ENTAILMENT,
    MEANING,
    LocalMeaning,
    Recommendation,
    Status,
    Vale,
    Validation,
    Validator,
)

Row = dict[str, Any]

HELD_OUT = Path(__file__).parent / "data" / "rewrites_held_out.jsonl"
SEED = 0
SAMPLE = 500
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Outcome:
    row: Row
    plain: Validation
    full: Validation | None


def load(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def sample(rows: list[Row], size: int = SAMPLE) -> list[Row]:
    def digits(text: str) -> list[str]:
        return sorted(re.findall(r"\d", text))

    faithful = [row for row in rows if row["preserved"] and digits(row["original"]) == digits(row["rewrite"])]
    damaged = [row for row in rows if not row["preserved"]]
    chance = random.Random(SEED)
    return [row for side in (faithful, damaged) for row in chance.sample(side, min(size, len(side)))]


def numbers_and_length(row: Row) -> bool:
    """The baseline: every number is still there, and the length is within 50%."""
    old, new = row["original"], row["rewrite"]
    return set(NUMBER.findall(old)) <= set(NUMBER.findall(new)) and 0.5 <= len(new) / len(old) <= 1.5


def share(outcomes: Sequence[Outcome], counts: Callable[[Outcome], bool]) -> str:
    count = sum(map(counts, outcomes))
    return f"{count} of {len(outcomes)} ({count / len(outcomes):.1%})"


def got(validation: Validation | None, recommendation: Recommendation) -> bool:
    return validation is not None and validation.recommendation is recommendation


def print_row(label: str, outcomes: Sequence[Outcome]) -> None:
    if not outcomes:
        return
    with_models = all(outcome.full for outcome in outcomes)
    cells = [
        share(outcomes, lambda o: numbers_and_length(o.row)),
        share(outcomes, lambda o: got(o.plain, Recommendation.REJECT)),
        *(share(outcomes, lambda o, r=r: got(o.full, r)) if with_models else "–" for r in Recommendation),
    ]
    print(f"| {label} | {' | '.join(cells)} |")


def report(outcomes: Sequence[Outcome], *, verbose: bool) -> None:
    print("| Pairs | Numbers and length only: accepted | No extras: rejected | ", end="")
    print("With models: accepted | Review | Rejected |\n|---|---|---|---|---|---|")
    for label, preserved in (("Faithful", True), ("Changed", False)):
        side = [outcome for outcome in outcomes if outcome.row["preserved"] is preserved]
        print_row(f"**{label}**", side)
        # Thresholds are chosen on even groups only.
        print_row("… odd groups (held out)", [o for o in side if o.row.get("group", 0) % 2])
        kinds = sorted({outcome.row["kind"] for outcome in side})
        for kind in kinds if len(kinds) > 1 else ():
            print_row(f"… {kind}", [outcome for outcome in side if outcome.row["kind"] == kind])
    for outcome in outcomes if verbose else ():
        row, validation = outcome.row, outcome.full or outcome.plain
        if got(validation, Recommendation.ACCEPT) != row["preserved"]:
            doubts = validation.having(Status.FAILED) + validation.having(Status.REVIEW)
            print(f"\n{row['kind']}: {validation.recommendation}\n  {row['original']}\n  {row['rewrite']}")
            print("".join(f"  {check.name}: {check.message}\n" for check in doubts), end="")


async def measure(rows: list[Row], plain: Validator, full: Validator | None) -> list[Outcome]:
    outcomes = []
    for row in rows:
        pair = row["original"], row["rewrite"], row.get("glossary", ())
        without = await plain.validate(*pair)
        outcomes.append(Outcome(row, without, await full.validate(*pair) if full else None))
    return outcomes


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--entailment-model", default=DEFAULT_ENTAILMENT)
    parser.add_argument("--no-models", action="store_true", help="measure only what runs without the extra")
    parser.add_argument("--verbose", action="store_true", help="list each miss and false alarm")
    arguments = parser.parse_args()

    vale, full = Vale.find(), None
    print(f"Vale is {'used, with the models' if vale else 'not installed'}.")
    if local.installed() and not arguments.no_models:
        meaning = LocalMeaning(arguments.entailment_model)
        # A model that does not load accepts nothing, which would read as catching everything.
        if (trial := await meaning.compare("It rained.", "Rain fell.")).status is Status.NOT_RUN:
            raise SystemExit(f"The {MEANING} check cannot run. {trial.message}")
        full = Validator([meaning], vale)
    sets = {
        "rewrites/typed.jsonl": load(arguments.data / "rewrites" / "typed.jsonl"),
        "rewrites/demetr.jsonl, sampled": sample(load(arguments.data / "rewrites" / "demetr.jsonl")),
        "Held out, model-labelled": load(HELD_OUT),
    }
    for name, rows in sets.items():
        start = time.perf_counter()
        outcomes = await measure(rows, Validator(), full)
        print(f"\n## {name} ({(time.perf_counter() - start) / len(rows):.2f} s a pair)\n")
        # Reading the held-out misses would end their use as a measure.
        report(outcomes, verbose=arguments.verbose and not name.startswith("Held out"))


if __name__ == "__main__":
    asyncio.run(main())
