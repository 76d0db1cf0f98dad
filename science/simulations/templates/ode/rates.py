"""Reads a rate into a tree of our grammar. Its symbols are renamed, so it holds no text of the request."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from science.expressions.evaluate import FUNCTIONS
from science.expressions.grammar import Kind, Token
from science.expressions.names import FROM_SUPERSCRIPT, canonical
from science.expressions.numbers import Literal
from science.expressions.parser import parse
from science.expressions.printing import show
from science.expressions.tree import Node, Unreadable
from science.expressions.units import UnitMatch, match_unit
from science.simulations.parameters import BadRequest, suggestion

TIME_SYMBOL = "t"

_PLAIN = str.maketrans("−–·⋅×÷[]", "--***/()")
_WORD = r"[^\W\d⁰¹²³⁴-⁹][^\W⁰¹²³⁴-⁹]*"
_PIECE = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)|(?P<raised>⁻?[⁰¹²³⁴-⁹]{1,3})"
    rf"|(?P<word>{_WORD}|√)|\*\*|\S"
)
_MARKS = {
    **dict.fromkeys("+-", Kind.SIGN),
    **dict.fromkeys("*/", Kind.TIMES),
    **dict.fromkeys(("^", "**"), Kind.POWER),
    **{"(": Kind.OPEN, ")": Kind.CLOSE, ",": Kind.COMMA},
}
_FUNCTIONS = {name: name for name in (*FUNCTIONS, "pow") if name != "neg"}
_FUNCTIONS |= {"√": "sqrt", **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")}}
_NUMBERS = {"pi": "π", "π": "π", "e": "e"}
_OPERAND_ENDS = (Kind.NUMBER, Kind.NAME, Kind.CLOSE, Kind.SUPERSCRIPT)


@dataclass(frozen=True)
class Rate:
    tree: Node = field(repr=False)
    meaning: str
    """The same however it was spaced, for the key of the cache."""


def read_rate(name: str, symbols: Mapping[str, str], text: str) -> Rate:
    """`symbols` gives our own name for each declared one."""
    try:
        readings = parse(list(_tokens(text.translate(_PLAIN), {"t": TIME_SYMBOL, **symbols})))
    except Unreadable as error:
        raise BadRequest(f"{name} cannot be read: {str(error).rstrip('.')}.".replace("?.", "?")) from None
    trees = [reading.sides[0] for reading in readings]
    if len(trees) > 1:
        spelled = {ours: theirs for theirs, ours in symbols.items()}
        both = " or ".join(show(tree, spelled)[:80] for tree in trees)
        raise BadRequest(f"{name} can be read as {both}. Add brackets or a *.")
    return Rate(trees[0], show(trees[0]))


def _tokens(text: str, symbols: Mapping[str, str]) -> Iterator[Token]:
    """The reader of prose would guess at units and constants. Here every symbol is declared, and wins."""
    at, last, in_exponent = 0, Kind.OPEN, False
    while piece := _PIECE.search(text, at):
        span, at = piece.span(), piece.end()
        if piece["number"]:
            unit = None if in_exponent else _unit(text, at, symbols)
            at = unit.end if unit else at
            found = [Token(Kind.NUMBER, piece[0], span, Literal(float(piece[0]), span, span, unit=unit))]
            if float(piece[0]) > 1e100:
                raise Unreadable(f"{piece[0][:20]} is too large")
        elif piece["raised"]:
            found = [Token(Kind.SUPERSCRIPT, piece[0].translate(FROM_SUPERSCRIPT), span)]
        elif piece["word"]:
            found = [Token(kind, word, span) for kind, word in _words(piece[0], text[at:], symbols)]
        elif piece[0] == "|":
            found = [Token(Kind.CLOSE if last in _OPERAND_ENDS else Kind.OPEN, "|", span)]
        elif piece[0] in _MARKS:
            found = [Token(_MARKS[piece[0]], piece[0], span)]
        else:
            hint = ". Write a second derivative as two states, as in x'=v v'=…" * (piece[0] in "'’′")
            raise Unreadable(f"“{piece[0]}” is not understood{hint}")
        last = found[-1].kind
        in_exponent = last is Kind.POWER or (in_exponent and last is Kind.SIGN)
        yield from found


def _words(word: str, rest: str, symbols: Mapping[str, str]) -> list[tuple[Kind, str]]:
    alike = [name for name in symbols if canonical(name) == canonical(word)]
    if word in symbols or len(alike) == 1:
        if rest.startswith("(t)"):
            raise Unreadable(f"write {word} for its value, or {word}*t for a product, and not {word}(t)")
        return [(Kind.NAME, symbols[word if word in symbols else alike[0]])]
    if word in _FUNCTIONS:
        return [(Kind.FUNCTION, _FUNCTIONS[word])]
    if word in _NUMBERS:
        return [(Kind.NUMBER, _NUMBERS[word])]
    if all(letter in symbols for letter in word):
        return [(Kind.NAME, symbols[letter]) for letter in word]
    if rest.startswith("(") and len(word) > 2:
        raise Unreadable(f"there is no function {word[:40]}. {suggestion(word, _FUNCTIONS, most=40)}")
    raise Unreadable(f"{word[:40]} has no value. Give it one with its unit, as {word[:40]}=…")


def _unit(text: str, start: int, symbols: Mapping[str, str]) -> UnitMatch | None:
    """It ends with its last undeclared word: if m is a mass, 5 N/m divides by it, and 9.8 m/s^2 does not."""
    start += text.startswith(" ", start)
    found = match_unit(text, start)
    while found:
        last = [*re.finditer(r"[^\W\d⁰¹²³⁴-⁹]+|[°%]", text[start : found.end])][-1]
        whole = re.compile(r"\w*").match(text, start + last.start())
        words = {last[0], whole[0] if whole else ""}
        is_taken = words & {*symbols, *_FUNCTIONS, *_NUMBERS} or all(each in symbols for each in last[0])
        if not is_taken or text[start : start + last.start()].endswith("°"):
            break
        found = match_unit(text[: start + last.start()], start)
    if found and found.units[0].offset:
        raise Unreadable("°C or °F in a rate may be a level or a difference. Use K, or a name: T_air=20°C")
    return found
