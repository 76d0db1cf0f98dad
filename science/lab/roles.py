"""Whether a number in a hypothesis is an outcome, or an input or a baseline."""

import re
from enum import Enum, auto

from science.claims import Bound, Claim
from science.lab.money import is_price
from science.lab.names import direction_of, listed, words_in
from science.reading.items import Reading
from science.tables import any_of, phrases

CLAUSE = re.compile(r";|,(?!\d)|\b(?:and|but|while|whereas|which|because|although|so)\b", re.IGNORECASE)

_CONDITION = rf"\b{any_of(listed('conditions'))}"
_HEDGE = r"(?: (?:about|around|roughly|only|just))?"
_BARE_CONDITION = re.compile(
    rf"\W*(?:(?:and|or) )?(?:{_CONDITION}|in|within|of)(?: an?| the)?{_HEDGE} ", re.I
)
_CONDITIONED = re.compile(rf"(?:{_CONDITION}|\bin)(?: an?| the)?{_HEDGE} $", re.I)
_NAMED_CONDITION = re.compile(rf"{_CONDITION} (?:[\w'-]+ ){{1,4}}(?:of|[=≈]){_HEDGE} ?$", re.I)
_SUPPOSING = re.compile(
    r"\b(?:if|when|whenever|provided|assuming|assume|given|suppose|where|as long as)\b[^,;]*$", re.I
)
# Here the preposition belongs to the verb, and brings its result.
_PHRASAL = re.compile(
    r"\b(?:(?:ring|resonate|peak|melt|boil|freeze|fail|break|settle|stabili[sz]e|occur|oscillate|vibrate|buckle|"
    r"saturate|plateau|stay|remain|be|level)s?(?: off| out)? at|(?:last|run)s? for|results? in)\b[^,;]*$",
    re.I,
)
_REQUIRED = re.compile(r"\b(?:must|needs?|requires?|has to|have to|use|using)\b", re.I)
_LASTING = re.compile(r"\bfor (?:at least|(?:more|longer|no less) than|over) $", re.I)
_ATTAINS = re.compile(
    r"\b(?:will|should|would|can|predict|expect|achiev|reach|deliver|give|giving|yield|produc|generat|show|"
    r"result|lead)",
    re.I,
)
_RIVAL = re.compile(r"(?:\bfrom|\bthan the|\binstead of|\bunlike)(?: [a-z'-]+){0,2} $", re.I)


class Role(Enum):
    GIVEN = auto()
    STATED = auto()
    """Nothing says which it is."""
    PREDICTED = auto()


def role_of(claim: Claim, reading: Reading, lead: str, tail: str, is_limit: bool) -> Role:
    """`lead` runs from the number before it in its sentence, and `tail` to the end of its phrase."""
    clause = CLAUSE.split(lead)[-1]
    if _is_baseline(clause, tail) or _is_condition(claim, lead, clause, is_limit):
        return Role.GIVEN
    if claim.symbol and (role := _of_symbol(claim, reading)):
        return role
    if is_limit and _REQUIRED.search(clause) and set(words_in(f"{clause} {tail}")) & listed("inputs"):
        return Role.GIVEN
    if is_limit or _PHRASAL.search(clause) or re.search(r"\bto(?: about| around)? $", lead):
        return Role.PREDICTED
    has_cue = bool(phrases("predicts", of="lab").search(claim.before))
    if direction_of(f"{clause} {tail}") is not None and claim.is_change:
        return Role.PREDICTED
    named = set(words_in(f"{clause} {tail} {claim.description}"))
    # "Holds a 2 kg sink" says which sink, where "reaches a 40 K rise" says what comes of it.
    is_attribute = re.search(r"\ban? $", lead) and tail.strip() and not named & listed("outputs")
    if is_attribute and not _ATTAINS.search(clause) and direction_of(tail) is None:
        return Role.GIVEN
    if has_cue and (phrases("predicts", of="lab").search(clause) or not named & listed("inputs")):
        return Role.PREDICTED
    # "A 1 m beam" and "Adding 2 g" describe the experiment.
    if not re.search(r"(?:\b(?:is|are|of|be|has|have|\w+s)|[=≈:|])(?: about| around| roughly)? ?~?$", lead):
        return Role.GIVEN
    if is_price(claim.literal):
        return Role.STATED
    if named & listed("outputs"):
        return Role.PREDICTED
    return Role.GIVEN if named & listed("inputs") else Role.STATED


def is_duration(claim: Claim, clause: str) -> bool:
    """As in "stays cool for at least 600 s"."""
    return bool(_LASTING.search(clause) and claim.readings("s"))


def _is_baseline(clause: str, tail: str) -> bool:
    cue = phrases("baselines", of="lab")
    # In "5 K above ambient" and "20% more than the control", the baseline has no number of its own.
    own_tail = re.split(r"\b(?:than|above|below|over|of the|compared|versus|vs|against|relative)\b", tail)[0]
    last = [*cue.finditer(clause)][-1:]
    is_led = bool(last) and not (
        re.search(r"\b(?:by|to) (?:\w+ ){0,3}$", clause[last[0].end() :])
        or (
            re.search(r"\b(?:will|should)\b", clause[last[0].end() :])
            and re.search(r"\b(?:than|above|over|unlike|to|with)\b", clause[: last[0].end()])
        )
    )
    return is_led or bool(cue.search(own_tail) or _RIVAL.search(clause))


def _is_condition(claim: Claim, lead: str, clause: str, is_limit: bool) -> bool:
    if _SUPPOSING.search(claim.before) and not re.search(r"\b(?:then|will|should)\b", clause):
        return True
    if is_duration(claim, clause):
        return False
    if _BARE_CONDITION.fullmatch(lead):
        return True
    if is_limit:
        return bool(re.match(r"\W*(?:at|for|after) (?:[\w-]+ ){1,3}$", clause, re.I)) and not re.match(
            r"\W*at (?:least|most)", clause, re.I
        )
    if _PHRASAL.search(clause):
        return False
    is_attribute = claim.bound is Bound.EXACT and re.search(r"\b(?:the|this|each|our) $", lead, re.I)
    return bool(is_attribute or _CONDITIONED.search(lead) or _NAMED_CONDITION.search(clause))


def _of_symbol(claim: Claim, reading: Reading) -> Role | None:
    name = next((name for name, symbol in reading.symbols.items() if symbol.spelled == claim.symbol), "")
    if not name:
        return None
    is_concluded = any(v.concluded and v.literal.span == claim.span for v in reading.symbols[name].values)
    if name in reading.definitions or is_concluded:
        return Role.PREDICTED
    is_used = any(name in equation.relation.names for equation in reading.equations)
    is_announced = re.search(r"(?i)\b(?:predict|expect)", claim.before)
    return Role.GIVEN if is_used and not is_announced else None
