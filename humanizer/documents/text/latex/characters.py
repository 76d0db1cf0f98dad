"""How LaTeX spells single characters, in both directions."""

import re
import unicodedata
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexencode import get_builtin_uni2latex_dict

_ESCAPES = {
    **{char: "\\" + char for char in "%&$#_{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"},
    **{"…": r"\ldots{}", "°": r"\textdegree{}", "§": r"\S{}", "£": r"\pounds{}", "€": r"\texteuro{}"},
}
_MARKS = {"–": "--", "—": "---", "“": "``", "”": "''", "‘": "`"}
_ONE_WAY = {
    **{"’": "'", "‐": "-", "‑": "-", "\u00a0": "~", "\u2009": r"\,", "\u202f": r"\,", "−": r"\ensuremath{-}"},
    **{chr(0x2070 + n): rf"\textsuperscript{{{n}}}" for n in (0, 4, 5, 6, 7, 8, 9)},
    **{chr(0x2080 + n): rf"\textsubscript{{{n}}}" for n in range(10)},
    "⁻": r"\textsuperscript{\ensuremath{-}}",
    "⁺": r"\textsuperscript{+}",
}
_MEANINGS = {spelling.removesuffix("{}"): char for char, spelling in (_ESCAPES | _MARKS).items()}
_SYMBOLS = "|".join(spelling[1:] for spelling in _MEANINGS if spelling[1:].isalpha())
_LETTERS = "ss|ae|AE|oe|OE|aa|AA|[oOlLi]"
_BASE = r"(?:[A-Za-z]|\\[ij](?![A-Za-z])[ \t]*+)"
_ACCENTED = rf"\\(?:['`^\"~=.]|[cvuHrkdb](?![A-Za-z])[ ]?)(?:{_BASE}|\{{{_BASE}\}})"

SPELLED = (
    rf"\\[%&$\#_{{}}]|{_ACCENTED}|\{{(?:{_ACCENTED}|\\(?:{_LETTERS}))\}}"
    rf"|\\(?:{_LETTERS})(?![A-Za-z])[ \t]*+(?:\{{\}})?|\\(?:{_SYMBOLS})(?![A-Za-z])(?:\{{\}})?"
)
"""A pattern for one character that is written as a command."""

# The commands in pylatexenc's table that pdflatex knows with no package and its default fonts.
_KERNEL = """ensuremath c v u H r d b i j l L o O ss ae AE oe OE aa AA P
    alpha beta gamma delta epsilon varepsilon
    zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma varsigma tau upsilon phi varphi chi psi
    omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega pm mp times div cdot leq geq neq ll gg
    approx sim simeq equiv propto infty partial nabla sum prod int in notin subset subseteq cap cup forall
    exists to rightarrow leftarrow leftrightarrow Rightarrow Leftrightarrow uparrow downarrow langle rangle
    hbar ell perp parallel odot otimes oplus textmu texttimes textdiv textpm textperiodcentered textbullet
    textdagger textdaggerdbl textcopyright textregistered texttrademark textonehalf textonequarter
    textthreequarters textonesuperior texttwosuperior textthreesuperior textperthousand textcelsius textohm
    textyen textcent textexclamdown textquestiondown textrightarrow textleftarrow textuparrow textdownarrow
    textparagraph"""
_KNOWN = frozenset(_KERNEL.split())


@lru_cache(maxsize=4096)
def meaning(spelling: str) -> str:
    """The character that it stands for. Anything but one character means that it is unknown."""
    known = _MEANINGS.get(spelling) or _MEANINGS.get(spelling.removesuffix("{}"))
    return known or unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(spelling).strip())


def spelling(char: str) -> str | None:
    """ASCII that gives this character in any LaTeX document, if there is any."""
    if known := _ESCAPES.get(char) or _MARKS.get(char) or _ONE_WAY.get(char):
        return known
    if char.isascii() and char.isprintable():
        return char
    found: str = get_builtin_uni2latex_dict().get(ord(char), "")
    if not found or not _KNOWN.issuperset(re.findall(r"\\([A-Za-z]+)", found)):
        return None
    if found in (r"\varepsilon", r"\Upsilon"):  # the table has these two outside math mode
        return rf"\ensuremath{{{found}}}"
    if re.fullmatch(r"\\[A-Za-z]+", found):
        return found + "{}"
    return re.sub(r"(\\[ij])$", r"{\1}", found)
