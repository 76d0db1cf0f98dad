"""Finds the file that a LaTeX project is compiled from."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from humanizer.documents.text.latex.definitions import uncommented
from humanizer.documents.text.source import Source
from humanizer.options import BadInput

_BEGINS = re.compile(r"\\begin\s*\{document\}")
_PART = re.compile(r"\\documentclass(?:\[[^\[\]]*+\])?\s*\{(?:subfiles|standalone)\}")
_INCLUDES = re.compile(r"\\(?:input|include|subfile|(?:sub)?import)\b")
_USUAL_NAMES = ("main", "paper", "manuscript", "ms", "thesis", "article")


def main_files(files: Mapping[str, bytes]) -> list[str]:
    """Every file that is a whole document, the likeliest first."""
    ranks = {}
    for name, data in files.items():
        path = PurePosixPath(name.replace("\\", "/"))
        if path.suffix.lower() not in (".tex", ".ltx") or "__MACOSX" in path.parts or path.name[:2] == "._":
            continue
        try:
            text = uncommented(Source(data).text)
        except BadInput:
            continue
        if _BEGINS.search(text):
            is_part, is_unusual = bool(_PART.search(text)), path.stem.lower() not in _USUAL_NAMES
            ranks[name] = (is_part, len(path.parts), is_unusual, -len(_INCLUDES.findall(text)), -len(text))
    if not ranks:
        raise BadInput("It holds no .tex file with \\begin{document}. Zip the whole LaTeX project.")
    first, *others = sorted(ranks, key=ranks.__getitem__)
    return [first, *(name for name in others if not ranks[name][0])]
