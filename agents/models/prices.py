"""What tokens cost. The price list is the one bundled with genai-prices; its updater never runs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from agents.models.contract import Spend
from agents.models.exchange import Tokens
from config import Settings
from config.sections import KEY_VARIABLES, Price

# Above the flagship models' prices, so that a budget errs towards stopping early.
ASSUMED = Price(input=10, output=50)
FREE = Price(input=0, output=0)
CACHE_WRITE_PREMIUM = 1.25

_RELEASE = re.compile(r"(-(latest|preview|\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d(\d\d)?|\d{3}))+$")


@dataclass(frozen=True)
class Tariff:
    usd: Callable[[Tokens], float]
    assumed: bool = False

    def spend(self, tokens: Tokens) -> Spend:
        return Spend(tokens.input, tokens.output, tokens.cache_read, self.usd(tokens), self.assumed)


def tariff_for(settings: Settings, name: str) -> Tariff:
    provider, _, model = name.partition(":")
    gateway = settings.gateways.get(provider)
    if price := settings.prices.get(name) or (gateway.price if gateway else None):
        return Tariff(partial(_at_price, price))
    if provider == "ollama":
        return Tariff(partial(_at_price, FREE))
    listed = None
    if gateway:
        listed = _listed(model, url=gateway.base_url)
    elif provider in KEY_VARIABLES:
        listed = _listed(model, provider=provider)
    return listed or Tariff(partial(_at_price, ASSUMED), assumed=True)


def price_is_known(settings: Settings, name: str) -> bool:
    """False if the model would be counted at the assumed price."""
    return not tariff_for(settings, name).assumed


def estimated(settings: Settings, name: str, input_tokens: int, output_tokens: int) -> Spend:
    """For many small calls, which no long-context price applies to."""
    tariff = tariff_for(settings, name)
    usd = (input_tokens * tariff.usd(Tokens(1000, 0)) + output_tokens * tariff.usd(Tokens(0, 1000))) / 1000
    return Spend(input_tokens, output_tokens, 0, usd, tariff.assumed)


def _at_price(price: Price, tokens: Tokens) -> float:
    fresh = tokens.input - tokens.cache_read - tokens.cache_write
    read_price = price.input if price.cached_input is None else price.cached_input
    return (
        (fresh + tokens.cache_write * CACHE_WRITE_PREMIUM) * price.input
        + tokens.cache_read * read_price
        + tokens.output * price.output
    ) / 1e6


def _listed(model: str, provider: str | None = None, url: str | None = None) -> Tariff | None:
    from genai_prices import Usage
    from genai_prices.data_snapshot import get_snapshot

    try:
        seller, entry = get_snapshot().find_provider_model(model, None, provider, url)
    except LookupError:
        return None

    def usd(tokens: Tokens) -> float:
        usage = Usage(
            input_tokens=tokens.input,
            output_tokens=tokens.output,
            cache_read_tokens=tokens.cache_read,
            cache_write_tokens=tokens.cache_write,
        )
        return float(entry.calc_price(usage, seller).total_price)

    # The list matches by prefix, which would price a new "-pro" as its cheaper namesake,
    # and it shows zero for models whose price it lacks.
    if _family(entry.id) != _family(model) or not usd(Tokens(0, 1000)):
        return None
    return Tariff(usd)


def _family(model: str) -> str:
    return _RELEASE.sub("", model.lower()).replace(".", "-")
