"""Measures the surgical editor: python bench/surgical.py DATA_FOLDER [--show N]"""

import argparse
import json
import random
import time
from pathlib import Path
from statistics import mean, median

from humanizer.detector import detect
from humanizer.surgical import Revision, revise
from humanizer.validators.facts import check_facts
from humanizer.validators.results import Status

HELD_OUT = Path(__file__).parent / "data" / "chat_held_out.jsonl"


def load(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def doubted(text: str, revision: Revision) -> bool:
    return any(check.status in (Status.FAILED, Status.REVIEW) for check in check_facts(text, revision.text))


def measure(label: str, texts: list[str], *, proofread: bool = False) -> None:
    revisions, seconds = [], []
    for text in texts:
        start = time.process_time()
        revisions.append(revise(text, proofread=proofread))
        seconds.append(time.process_time() - start)
    pairs = list(zip(texts, revisions, strict=True))
    changed = [(text, revision) for text, revision in pairs if revision.edits]
    scores = [(detect(text).score, detect(revision.text).score) for text, revision in pairs]
    scored = [(old, new) for old, new in scores if old is not None and new is not None]
    cells = (
        label,
        f"{len(changed)} of {len(texts)} ({len(changed) / len(texts):.1%})",
        f"{mean(len(revision.edits) for revision in revisions):.2f}",
        f"{mean(bool(revision.edits or revision.notes) for revision in revisions):.1%}",
        f"{mean(old for old, _ in scored):.3f} → {mean(new for _, new in scored):.3f}" if scored else "–",
        sum(doubted(text, revision) for text, revision in changed),
        sum(bool(revise(revision.text, proofread=proofread).edits) for _, revision in changed),
        f"{median(seconds) * 1000:.1f}",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def show(texts: list[str], count: int) -> None:
    """A seeded sample of changed texts to read, with each edit as [old>new]."""
    changed = [(text, edits) for text in texts if (edits := revise(text).edits)]
    for text, edits in random.Random(0).sample(changed, min(count, len(changed))):
        for edit in reversed(edits):
            text = f"{text[: edit.start]}[{edit.old}>{edit.new}]{text[edit.end :]}"
        print(f"\n{text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N edited held-out paragraphs")
    arguments = parser.parse_args()
    rows = [row for path in sorted((arguments.data / "detector").glob("*.jsonl")) for row in load(path)]
    human = [row["text"] for row in rows if row["label"] == "human"]
    held_out = [row["text"] for row in load(HELD_OUT)]
    print("| Texts | Changed | Edits each | Edit or note | Mean score | Doubted | Unsettled | Median ms |")
    print("|---" * 8 + "|")
    measure("Chat style, held out", held_out)
    measure("Machine", [row["text"] for row in rows if row["label"] == "machine"])
    measure("Human", human)
    measure("Human, proofread", human, proofread=True)
    show(held_out, arguments.show)


if __name__ == "__main__":
    main()
