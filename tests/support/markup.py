"""Checks a text format's reader and writer on any file, with pandoc and pdflatex as independent judges."""

import json
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pytest

from config.decoding import decode_exactly
from humanizer.documents.archives import unpacked
from humanizer.documents.edits import edits_between
from humanizer.documents.model import ISLAND, Block, Document, Edit
from humanizer.documents.text import read_latex, read_markdown, read_plain, read_project
from humanizer.documents.text.latex.main_file import main_files
from humanizer.surgical.history import applied

Read = Callable[[bytes], Document]

READERS: dict[str, Read] = {
    ".txt": read_plain,
    ".md": read_markdown,
    ".tex": read_latex,
    ".zip": read_project,
}
SPECIALS = r"5% of R&D, $3 #1 a_b {c} ~4 x^2 *d* [e](f) <g> | h\i café — so"

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="Run: apt-get install pandoc")
needs_pdflatex = pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="Run: apt-get install texlive-latex-base texlive-latex-recommended"
)

# Column widths follow the length of a table's lines.
_WORDS = {"Str", "Space", "SoftBreak", "ColWidth", "ColWidthDefault"}
_KEPT_WHOLE = {"Math", "Code", "CodeBlock", "Link", "Image", "Cite", "Header", "RawInline", "Strong"}
_AUX = re.compile(r"\\(?:newlabel|citation|bibcite)\{[^{}]*\}")


def rewrite(text: str) -> str:
    """Changes words all over a paragraph, and adds what each format would take for markup."""
    text = re.sub(r"(?<= )the(?= )", "this very", text)
    text = re.sub(r"(?<= )(?:of|a|is) (?=[a-z])", "", text)
    return f"Notably {SPECIALS} {text}"


def changed(read: Read, data: bytes, rewriter: Callable[[str], str] = rewrite) -> bytes:
    document = read(data)
    blocks = enumerate(document.blocks)
    return document.write({n: edits_between(block.text, rewriter(block.text)) for n, block in blocks})


def replaced(read: Read, text: str, old: str, new: str) -> str:
    """The file after one edit, which replaces the first `old` in a block's text."""
    document = read(text.encode())
    number, start = next((n, b.text.index(old)) for n, b in enumerate(document.blocks) if old in b.text)
    return document.write({number: [Edit(start, start + len(old), new)]}).decode()


def shown(document: Document) -> list[str]:
    """Each block's text, with its islands as <KIND:reading>."""
    return [
        "".join(
            part + (f"<{block.islands[n].kind}:{block.islands[n].reading}>" if n < len(block.islands) else "")
            for n, part in enumerate(block.text.split(ISLAND))
        )
        for block in document.blocks
    ]


def faults_in(name: str, data: bytes) -> list[str]:
    """Empty if the file survives an edit of every block. A check whose program is missing is left out."""
    suffix = Path(name).suffix.lower()
    read = READERS[suffix]
    document = read(data)
    faults = []
    for edits in ({}, {n: [Edit(0, 0, "")] for n in range(len(document.blocks))}):
        if _files(name, document.write(edits)) != _files(name, data):
            faults.append("It does not come back the same without edits.")
    result = changed(read, data)
    faults += _misread(document, read(result), [rewrite(block.text) for block in document.blocks])
    if suffix != ".txt" and shutil.which("pandoc") and (before := structure(name, data)) is not None:
        after = structure(name, result)
        if after is None:
            faults.append("pandoc no longer reads it.")
        else:
            faults += [f"pandoc no longer finds {item[:200]}" for item in before - after]
            faults += [f"pandoc now finds {item[:200]}" for item in after - before]
    if suffix in (".tex", ".zip") and (marks := compiled(name, data)) is not None:
        if (new_marks := compiled(name, result)) is None:
            faults.append("It no longer compiles.")
        elif new_marks != marks:
            faults.append("Its labels or citations changed.")
    return faults


def faults_after_random_edits(read: Read, data: bytes, words: Sequence[str], seed: int) -> list[str]:
    document = read(data)
    edits = random_edits(document, words, seed)
    expected = [applied(block.text, edits[n]) for n, block in enumerate(document.blocks)]
    return _misread(document, read(document.write(edits)), expected)


def random_edits(document: Document, words: Sequence[str], seed: int) -> dict[int, list[Edit]]:
    """They begin and end anywhere, also inside words and right beside islands."""
    chance = random.Random(seed)

    def attempt(text: str) -> list[Edit]:
        cuts = sorted(chance.choices(range(len(text) + 1), k=2 * chance.randint(1, 3)))
        edits = []
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            new = chance.choice(["", " "]).join(["", *chance.choices(words, k=chance.randint(0, 3)), ""])
            edits.append(Edit(start, start + len(text[start:end].partition(ISLAND)[0]), new))
        new = applied(text, edits)
        is_tidy = new == " ".join(new.split()) and new.count(ISLAND * 2) == text.count(ISLAND * 2)
        return edits if is_tidy and re.search("[a-z]{2}", new) else []

    return {
        n: next(filter(None, (attempt(block.text) for _ in range(20))), [])
        for n, block in enumerate(document.blocks)
    }


def structure(name: str, data: bytes) -> Counter[str] | None:
    """Everything but plain words that pandoc finds, or None if it cannot read the file."""
    with tempfile.TemporaryDirectory() as folder:
        main = _laid_out(name, data, Path(folder))
        main.write_text(decode_exactly(main.read_bytes(), "latin-1").text, "utf-8", newline="")
        reader = "markdown-smart" if main.suffix == ".md" else "latex"
        run = _run(["pandoc", "-f", reader, "-t", "json", main.name], main.parent)
    return Counter(_elements(json.loads(run.stdout)["blocks"])) if run and run.returncode == 0 else None


def compiled(name: str, data: bytes) -> list[str] | None:
    """The labels and citations that pdflatex records, or None if it fails or is missing."""
    if not shutil.which("pdflatex"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        main = _laid_out(name, data, Path(folder))
        options = ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape", "-draftmode"]
        run = _run(["pdflatex", *options, f"./{main.name}"], main.parent)
        if not run or run.returncode:
            return None
        records = (path.read_text("latin-1") for path in Path(folder).rglob("*.aux"))
        # A set, since a caption that outgrows its line is typeset twice.
        return sorted({mark for record in records for mark in _AUX.findall(record)})


def _misread(old: Document, new: Document, expected: list[str]) -> list[str]:
    if len(new.blocks) != len(old.blocks):
        return [f"It had {len(old.blocks)} blocks and now has {len(new.blocks)}."]
    faults = []
    for before, after, text in zip(old.blocks, new.blocks, expected, strict=True):
        # An island may hold the space beside it.
        if _squeezed(after.text) != _squeezed(text):
            faults.append(f"{text!r} reads back as {after.text!r}")
        elif _fixed(before) != _fixed(after):
            faults.append(f"{before} became {after}")
    return faults


def _fixed(block: Block) -> object:
    return [(kind, reading.strip()) for kind, reading in block.islands], block.role, block.section


def _squeezed(text: str) -> str:
    return re.sub(f" ?{ISLAND} ?", ISLAND, text)


def _elements(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _elements(child)
    elif isinstance(node, dict) and (kind := node.get("t")) not in _WORDS:
        if kind in _KEPT_WHOLE:
            yield re.sub(r'"citationNoteNum": \d+', "", json.dumps(node)).replace("SoftBreak", "Space")
        elif kind != "Span" or node["c"][0] != ["", [], []]:  # a bare span is only a pair of braces
            yield str(kind)
            yield from _elements(node.get("c"))


def _files(name: str, data: bytes) -> dict[str, bytes]:
    return unpacked(data) if name.lower().endswith(".zip") else {f"main{Path(name).suffix.lower()}": data}


def _laid_out(name: str, data: bytes, folder: Path) -> Path:
    files = _files(name, data)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder / (main_files(files)[0] if len(files) > 1 else next(iter(files)))


def _run(command: list[str], folder: Path) -> subprocess.CompletedProcess[bytes] | None:
    try:
        return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    except subprocess.TimeoutExpired:
        return None
