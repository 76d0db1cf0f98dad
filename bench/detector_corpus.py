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
OURS = "written for training"
_CACHE = Path(tempfile.gettempdir()) / "detector-curvature.json"
_CORPORA = "lib/nltk_data/corpora"
_SAMPLED = 40
_EDITS = ("/polish", "/rewrite")
# The domain that each genre of the MASC corpus joins.
_GENRES = dict.fromkeys(("essays", "blog", "journal", "letters", "non-fiction"), "essays") | {
    "technical": "abstracts"
}


@dataclass(frozen=True)
class Text:
    text: str
    """As it was published. The benchmark scores this."""
    own: str
    """Without a human opening that a model continued, and without encoding damage. Training reads this."""
    domain: str
    generator: str
    group: str

    @property
    def human(self) -> bool:
        return self.generator == "human"

    @property
    def edited(self) -> bool:
        return self.generator.endswith(_EDITS)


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
        # News and fiction continue the opening of a human text.
        is_whole = row["label"] == "machine" and not row["generator"].endswith(_EDITS)
        if is_whole and row["domain"] != "biomedical_qa":
            shared = max((_shared(own, other) for other in originals[row["group"]]), default=0)
            own = " ".join(sentences(own[shared:])[1:]) if shared > 20 else own
        texts.setdefault(row["text"], Text(row["text"], own, row["domain"], row["generator"], row["group"]))
    return list(texts.values())


def written_for_training() -> list[Text]:
    lines = (OWN / "detector_training.txt").read_text(encoding="utf-8").split("\n")
    return [
        Text(text, text, domain, OURS, f"ours{number}")
        for number, (domain, _, text) in enumerate(line.partition(": ") for line in lines)
        if text and not domain.startswith("#")
    ]


def packaged(packages: Path) -> list[Text]:
    """Human abstracts, essays and speeches, all from before 2015."""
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
    masc = packages / _CORPORA / "masc_tagged"
    for name, genre in sorted(map(str.split, (masc / "categories.txt").read_text().splitlines())):
        if genre in _GENRES:
            document = _untagged((masc / name).read_text(encoding="utf-8"))
            texts += _excerpts(document, _GENRES[genre], name, 12)
    return texts


def never_trained_on(folder: Path, packages: Path) -> list[Text]:
    """Other kinds of machine text, and human texts that are very plain or full of connectives."""
    texts = [
        Text(row[key], row[key], domain, "model", str(row["id"]))
        for domain, path, key in (
            ("chat-style paragraphs", OWN / "chat_held_out.jsonl", "text"),
            ("chemistry hypotheses", folder / "hypotheses" / "moose_chem.jsonl", "hypothesis"),
            ("imitations of learners", OWN / "learners_held_out.jsonl", "text"),
        )
        for row in rows(path)
    ]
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


def for_training(folder: Path, packages: Path) -> list[Text]:
    return published(folder) + packaged(packages) + written_for_training()


def subsample(texts: list[Text]) -> list[Text]:
    """For the slow language model: as many human as machine texts, from each domain that has enough."""
    cells = defaultdict(list)
    for text in texts:
        if not text.edited and len(text.own.split()) >= 30:
            cells[text.domain, text.human].append(text)
    domains = {domain for domain, _ in cells}
    return [
        text
        for domain in sorted(domains)
        if min(len(cells[domain, human]) for human in (False, True)) >= _SAMPLED
        for human in (False, True)
        for text in random.Random(0).sample(cells[domain, human], _SAMPLED)
    ]


def _shared(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))


def _repaired(text: str) -> str:
    text = text.replace("Â", "").replace("â‚¬", "€").replace("``", '"').replace("''", '"')
    return " ".join(re.sub(r"\[ ?[A-Za-z]{2} ?\]", "", text).split())


def _untagged(document: str) -> str:
    """Running text from tokens with their parts of speech, such as `It_PRP 's_VBZ late_JJ`."""
    text = " ".join(token.rpartition("_")[0] for token in document.split()).replace("’", "'")
    text = re.sub(r"(?<=\w) - (?=\w)", "-", re.sub(r"(?i)' (?=(?:s|t|re|ve|ll|d|m)\b)", "'", text))
    return re.sub(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,.;:!?)%])|(?<=[($]) ", "", text)


def _excerpts(document: str, domain: str, group: str, count: int) -> Iterator[Text]:
    chance, pieces, piece = random.Random(group), [], ""
    for sentence in sentences(" ".join(document.split())):
        piece = f"{piece} {sentence}".strip()
        if len(piece.split()) >= chance.randint(80, 200):
            pieces.append(piece)
            piece = ""
    for piece in chance.sample(pieces[1:], min(count, len(pieces[1:]))):
        yield Text(piece, piece, domain, "human", group)
