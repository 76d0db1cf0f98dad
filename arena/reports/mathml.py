"""The equations of a text as MathML, built from the trees that the checks read. No TeX is run."""

import math
import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from science.expressions.names import canonical
from science.expressions.printing import show_number
from science.expressions.tree import Binary, Call, Name, Node, Number, Operator, Relation
from science.reading.reader import read_text

MAX_EQUATIONS = 30

_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_THIN = '<mspace width="0.17em"></mspace>'


class Formula(NamedTuple):
    mathml: str
    denied: bool


def formulas_of(texts: Sequence[str]) -> list[list[Formula]]:
    return [_formulas(text) for text in texts]


def _formulas(text: str) -> list[Formula]:
    try:
        equations = read_text(text).equations[:MAX_EQUATIONS]
        return list(dict.fromkeys(Formula(mathml(each.relation), each.denied) for each in equations))
    except Exception:
        # The checks report a text that crashes the reader, and the report still shows it as written.
        return []


def mathml(relation: Relation) -> str:
    inside = _write(relation.sides[0])
    for sign, side in zip(relation.signs, relation.sides[1:], strict=True):
        inside += _leaf("mo", sign) + _write(side)
    return f'<math displaystyle="true">{inside}</math>'


def _write(node: Node, least: int = _SUM) -> str:
    """One element, in brackets if it binds less tightly than `least`."""
    if isinstance(node, Binary):
        inside, rank = _binary(node)
    elif isinstance(node, Call):
        inside, rank = _call(node)
    elif isinstance(node, Number):
        inside, rank = _number(node)
    elif isinstance(node, Name):
        inside, rank = _name(node), _ATOM
    else:
        inside, rank = _leaf("mo", node.sign) if node.sign in "∫∑" else _upright(node.sign), _ATOM
    return _fenced(inside) if rank < least else f"<mrow>{inside}</mrow>"


def _binary(node: Binary) -> tuple[str, int]:
    left, right = node.left, node.right
    if node.sign == "/":
        return f"<mfrac>{_write(left)}{_write(right)}</mfrac>", _FRACTION
    if node.sign == "^":
        return f"<msup>{_write(left, _ATOM)}{_write(right)}</msup>", _POWER
    if node.sign == "*":
        between = "" if isinstance(left, Operator) else "<mo>·</mo>"
        return _write(left, _SUM if _is_negation(left) else _PRODUCT) + between + _write(right, _PRODUCT), (
            _SUM if _is_negation(left) else _PRODUCT
        )
    return _write(left) + _leaf("mo", node.sign.replace("-", "−")) + _write(right, _PRODUCT), _SUM


def _is_negation(node: Node) -> bool:
    """Whether a product begins with a minus, which needs no brackets there."""
    if isinstance(node, Binary):
        return node.sign == "*" and _is_negation(node.left)
    return isinstance(node, Call) and node.function == "neg"


def _call(node: Call) -> tuple[str, int]:
    if node.function == "neg":
        return "<mo>−</mo>" + _write(node.arguments[0], _PRODUCT), _SUM
    inside = "<mo>,</mo>".join(_write(each) for each in node.arguments)
    if node.function == "sqrt":
        return f"<msqrt>{inside}</msqrt>", _POWER
    if node.function == "cbrt":
        return f"<mroot>{inside}<mn>3</mn></mroot>", _POWER
    if node.function == "abs":
        return _fenced(inside, "||"), _ATOM
    return _upright(node.function) + _fenced(inside), _ATOM


def _number(node: Number) -> tuple[str, int]:
    if node.literal is None and (constant := {math.pi: "π", math.e: "e"}.get(node.value)):
        return _leaf("mi", constant), _ATOM
    digits = show_number(node.value, 12).replace("-", "−")
    inside, rank = _leaf("mn", digits), _SUM if node.value < 0 else _PRODUCT if "×" in digits else _ATOM
    if node.literal and node.literal.uncertainty:
        spread = _leaf("mn", show_number(node.literal.uncertainty, 6))
        inside, rank = _fenced(f"{inside}<mo>±</mo>{spread}"), _ATOM
    return (inside + _THIN + _leaf("mtext", node.unit), min(rank, _PRODUCT)) if node.unit else (inside, rank)


def _name(node: Name) -> str:
    base, _, index = (node.spelled or node.name).partition("_")
    if not node.name.startswith(canonical(base)) or node.name == f"Δ{canonical(index)}":
        return _leaf("mi", node.name)  # Delta_T is one symbol, and no subscript
    if not index and (numbered := re.fullmatch(r"([^\W\d])(\d+)", node.name)):
        base, index = numbered.groups()
    if not (index := canonical(index)) or "\u0307" in node.name:
        return _leaf("mi", node.name)
    return f"<msub>{_leaf('mi', canonical(base))}{_leaf('mn' if index.isdecimal() else 'mi', index)}</msub>"


def _fenced(inside: str, brackets: str = "()") -> str:
    return f"<mrow><mo>{brackets[0]}</mo>{inside}<mo>{brackets[1]}</mo></mrow>"


def _upright(text: str) -> str:
    return f'<mi mathvariant="normal">{escape(text)}</mi>'


def _leaf(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"
