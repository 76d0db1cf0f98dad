"""A request as it was written: in a command, on a `simulate:` line or as JSON. Nothing here is verified."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from science.simulations.catalogue import templates
from science.simulations.parameters import BadRequest, folded

MAX_PARAMETERS = 60
FORM = "Write the template, then name=value pairs, then any claim: beam length=1m … max_deflection<5mm"

_SIGNS = {"≤": "<=", "≥": ">=", "==": "=", "~": "≈", "~=": "≈", "approx": "≈"}
_SIGNS |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "="}
_PADDING = re.compile(r"(?i)(?:[ ,;.?!]| (?:and|with|so|then)\b){1,8}$")
# Quoted words are passed over, so that they may hold a sign.
_NAME = re.compile(
    r"""["“][^"“”]*["”]|(?<![^\s,;])(?P<claim>(?i:claim) ?[:=] ?)?"""
    r"(?P<name>[^\W\d]\w{0,40}'?(?:/dt)?) ?(?P<sign><=|>=|==|~=|[=<>≤≥≈~])"
)


@dataclass(frozen=True)
class WrittenClaim:
    output: str
    op: str
    value: str

    def __str__(self) -> str:
        return f"{self.output} {self.op} {self.value}"


@dataclass(frozen=True)
class Request:
    template: str
    params: dict[str, str] = field(default_factory=dict)
    claim: WrittenClaim | None = None

    def __str__(self) -> str:
        """What `read_request` reads."""
        pairs = [
            f'{name}="{text}"' if re.search("[ ,;]", text) else f"{name}={text}"
            for name, text in self.params.items()
        ]
        claim = [f"{'claim: ' * (self.claim.op == '=')}{self.claim}"] if self.claim else []
        return " ".join([self.template, *pairs, *claim])


def names_in(template: str) -> set[str] | None:
    """Of its parameters and outputs, folded. None if any name may be one."""
    known = templates().get(folded(template))
    if known is None or known.has_free_names:
        return None
    names = [name for parameter in known.parameters for name in (parameter.name, *parameter.aliases)]
    return set(map(folded, [*names, *(output.name for output in known.outputs)]))


def read_request(text: str) -> Request:
    """A value runs up to the next name, so it may hold spaces."""
    flat = re.sub(r"\n[ \t]*[-*•] ", " ", text).replace("`", " ").replace("’", "'").replace("=~", "≈")
    template, _, rest = " ".join(flat.split()).partition(" ")
    template, rest = template.rstrip(":,"), rest.replace("'s ", "s ")
    for name in sorted(names_in(template) or (), key=len, reverse=True):
        rest = (
            re.sub(rf"(?i)(?<![\w=]){re.escape(name).replace('_', '[ _-]')}(?= ?[=<>≤≥≈~])", name, rest)
            if "_" in name
            else rest
        )
    names = [match for match in _NAME.finditer(rest) if match["name"]]
    if stray := rest[: names[0].start() if names else None].strip(" ,;"):
        raise BadRequest(f"“{stray[:40]}” is not understood. {FORM}")
    params: dict[str, str] = {}
    claims = []
    for match, following in zip(names, [*names[1:], None], strict=False):
        value = rest[match.end() : following.start() if following else None]
        value = _PADDING.sub("", value).strip(" \"“”'")
        if re.search("[<>≤≥]", value):
            raise BadRequest(
                "A request makes one claim, with one sign. For a range, write claim: x = 1 to 5 mm."
            )
        if match["claim"] or match["sign"] != "=":
            claims.append(WrittenClaim(match["name"], _SIGNS.get(match["sign"], match["sign"]), value))
        elif match["name"] in params:
            raise BadRequest(f"{match['name']} is given twice.")
        else:
            params[match["name"]] = value
    if len(claims) > 1:
        raise BadRequest(f"A request makes one claim, and this has {len(claims)}. Parameters take “=”.")
    return _bounded(Request(template, params, claims[0] if claims else None))


def request_from(row: Mapping[str, object]) -> Request:
    template, params, claim = row.get("template"), row.get("params") or {}, row.get("claim")
    if not (isinstance(template, str) and isinstance(params, dict)):
        raise BadRequest('A request needs a "template", such as "beam", and an object of "params".')
    flat = {name: _text(name, value) for name, value in params.items() if value is not None}
    if not claim:
        return _bounded(Request(template, flat))
    if not (isinstance(claim, dict) and all(claim.get(key) is not None for key in ("output", "op", "value"))):
        raise BadRequest('A "claim" needs an "output", an "op" such as "<", and a "value" such as "5 mm".')
    output, op, value = (_text(key, claim[key]) for key in ("output", "op", "value"))
    if (tolerance := claim.get("tolerance")) is not None:
        value += f" ± {_text('tolerance', tolerance)}"
    return _bounded(Request(template, flat, WrittenClaim(output, _SIGNS.get(op, op), value)))


def _text(name: str, value: object, depth: int = 0) -> str:
    """A list, such as a molecule's atoms, becomes rows with semicolons between."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        return " ".join(str(value).replace("\n", "; ").replace('"', "").split())
    if isinstance(value, list | dict) and depth < 3:
        items = value.values() if isinstance(value, dict) else value
        between = "; " if depth == 0 and isinstance(value, list) else " "
        return between.join(_text(name, item, depth + 1) for item in items)
    raise BadRequest(f'{name[:40]} should be a string, such as "5 mm".')


def _bounded(request: Request) -> Request:
    if len(request.params) > MAX_PARAMETERS:
        raise BadRequest(f"A request may have {MAX_PARAMETERS} parameters at most.")
    return request
