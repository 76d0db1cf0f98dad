"""What a run may cost, before it starts."""

from collections.abc import Sequence

from agents.lone_judge import lone_prompt
from agents.models import Prompt, estimated, price_is_known
from agents.prompts import prompt_for
from agents.turns import Brief
from arena.evaluation.cases import Case
from config import BUILTIN, Settings
from config.sections import SEATS

_BYTES_PER_TOKEN = 4
_EXTRA_TOKENS = 600
"""The schema, the findings and the open critiques."""
_REPLY_TOKENS = 500


def estimate(cases: Sequence[Case], settings: Settings, usd: float) -> str | None:
    """In words, or None if the models are free."""
    text_bytes = sum(len(case.text.encode()) for case in cases)

    def price(model: str, prompt: Prompt) -> float:
        """Of one such call on every case."""
        if model == BUILTIN:
            return 0
        size = len((prompt.instructions + prompt.stable).encode()) * len(cases) + text_bytes
        tokens = size // _BYTES_PER_TOKEN + _EXTRA_TOKENS * len(cases)
        return estimated(settings, model, tokens, _REPLY_TOKENS * len(cases)).usd

    blank = Brief("", ())
    seated = [(settings.holder(seat), seat) for seat in SEATS[:2]] + [(m, "judge") for m in settings.judges]
    turns = [price(model, prompt_for(seat, blank)) for model, seat in seated]
    vote = price(settings.holder("judge"), lone_prompt(blank))
    models = [model for model, _ in seated if model != BUILTIN]
    one_round = sum(turns) + vote * len(models)
    if not one_round:
        return None
    unknown = [model for model in dict.fromkeys(models) if not price_is_known(settings, model)]
    return (
        f"Estimate for {len(cases):,} cases: ${turns[0] + vote:,.2f} if no flaw is raised, "
        f"${one_round:,.2f} if each takes one full round, ${3 * one_round:,.2f} if three. "
        f"Long reasoning costs more. The run stops at ${usd:,.2f} (--budget)."
        + (f" The price of {' and '.join(unknown)} is assumed." if unknown else "")
    )
