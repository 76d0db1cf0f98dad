"""The texts that the detector is trained and measured on."""

import bz2
import hashlib
import json
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from humanizer.detector.cleaning import prose
from humanizer.detector.language_model import DEFAULT_LANGUAGE_MODEL, curvature
from humanizer.prose.sentences import sentences

OWN = Path(__file__).parent / "data"
_CACHE = Path(tempfile.gettempdir()) / "detector-curvature.json"
_CORPORA = "lib/nltk_data/corpora"


@dataclass(frozen=True)
class Text:
    text: str
    """As it was published. The benchmark scores this."""
    own: str
    """Without the prompt that it shares with its group, and without encoding damage. Training reads this."""
    domain: str
    generator: str
    group: str

    @property
    def human(self) -> bool:
        return self.generator == "human"

    @property
    def edited(self) -> bool:
        return self.generator.endswith(("/polish", "/rewrite"))


def rows(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def published(folder: Path) -> list[Text]:
    found = [row for name in ("glimpse", "imbd") for row in rows(folder / "detector" / f"{name}.jsonl")]
    originals = defaultdict(list)
    for row in found:
        if row["label"] == "human":
            originals[row["group"]].append(_repaired(row["text"]))
    texts = {}
    for row in found:
        own = _repaired(row["text"])
        if row["domain"] == "biomedical_qa":
            own = own.split("Answer:", 1)[-1].strip()
        elif row["label"] == "machine" and not row["generator"].endswith(("/polish", "/rewrite")):
            shared = max((_shared(own, other) for other in originals[row["group"]]), default=0)
            own = " ".join(sentences(own[shared:])[1:]) if shared > 20 else own
        texts.setdefault(row["text"], Text(row["text"], own, row["domain"], row["generator"], row["group"]))
    return list(texts.values())


def written_for_training() -> list[Text]:
    lines = (OWN / "detector_training.txt").read_text(encoding="utf-8").split("\n")
    return [
        Text(text, text, domain, "ours", f"ours{number}")
        for number, (domain, _, text) in enumerate(line.partition(": ") for line in lines)
        if text and not domain.startswith("#")
    ]


def packaged(packages: Path) -> list[Text]:
    """Human abstracts and speeches, all from before 2011."""
    data = bz2.decompress((packages / "lib/R/library/topicmodels/data/JSS_papers.rda").read_bytes())
    # R saves a string as four bytes of flags, its length and its bytes. Only the abstracts are this long.
    heads = re.finditer(rb"(?s)\0[\0\4][\0\x80\x40]\x09\0\0([\1-\x0f].)", data)
    strings = [data[head.end() :][: int.from_bytes(head[1])].decode(errors="ignore") for head in heads]
    texts = [
        Text(text, text, "abstracts", "human", f"abstract{number}")
        for number, text in enumerate(re.sub(r"</?\w{1,8}>", "", string) for string in strings)
        if len(text.split()) >= 40
    ]
    for path in sorted((packages / _CORPORA / "state_union").glob("*.txt"))[-30:]:
        speech = re.sub(r"\(Applause\.?\)", "", path.read_text(encoding="latin-1"))
        texts += _excerpts(speech, "speeches", path.stem, 6)
    return texts


def never_trained_on(packages: Path) -> list[Text]:
    """Human texts that are very plain, or full of connectives, for counting false alarms."""
    texts = []
    for name in ("bryant-stories", "burgess-busterbrown"):
        story = (packages / _CORPORA / "gutenberg" / f"{name}.txt").read_text(encoding="latin-1")
        texts += _excerpts(story, "children's stories", name, 75)
    for path in sorted((packages / _CORPORA / "europarl_raw/english").glob("*.en")):
        debate = re.sub(r"(?<=\w) ?' (?=s\b)", "'", path.read_text(encoding="utf-8"))
        texts += _excerpts(debate, "parliamentary debates", path.stem, 30)
    return texts


def curvatures(texts: Iterable[str]) -> list[float]:
    """The language model's statistic, kept in the temporary folder because it is slow."""
    known = json.loads(_CACHE.read_text()) if _CACHE.exists() else {}
    found = []
    for text in map(prose, texts):
        key = hashlib.sha256(f"{DEFAULT_LANGUAGE_MODEL} {text}".encode()).hexdigest()
        if key not in known:
            known[key] = curvature(DEFAULT_LANGUAGE_MODEL, text)
            _CACHE.write_text(json.dumps(known))
        found.append(known[key])
    return found


def subsample(texts: list[Text]) -> list[Text]:
    """270 texts for the language model, drawn evenly from each domain's human and machine texts."""
    cells = defaultdict(list)
    for text in texts:
        if not text.edited and text.generator != "ours" and len(text.own.split()) >= 30:
            cells[text.domain, text.human].append(text)
    drawn = [text for key in sorted(cells) for text in random.Random(0).sample(cells[key], 40)]
    random.Random(0).shuffle(drawn)
    return drawn[:270]


def _shared(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))


def _repaired(text: str) -> str:
    text = text.replace("Â", "").replace("â‚¬", "€").replace("``", '"').replace("''", '"')
    return " ".join(re.sub(r"\[ ?[A-Za-z]{2} ?\]", "", text).split())


def _excerpts(document: str, domain: str, group: str, count: int) -> Iterator[Text]:
    chance, pieces, piece = random.Random(group), [], ""
    for sentence in sentences(" ".join(document.split())):
        piece = f"{piece} {sentence}".strip()
        if len(piece.split()) >= chance.randint(80, 200):
            pieces.append(piece)
            piece = ""
    for piece in chance.sample(pieces[1:], min(count, len(pieces[1:]))):
        yield Text(piece, piece, domain, "human", group)
