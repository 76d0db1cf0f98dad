"""Where a named model lives, which key opens it, and which settings say so."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from agents.models.contract import ModelUnavailable
from config import Settings
from config.loading import variable_for
from config.sections import KEY_VARIABLES, PROVIDERS

# Spelled out, because an SDK that is given no address takes one from the environment.
DEFAULT_URLS = {
    "anthropic": "https://api.anthropic.com",
    "openai": "https://api.openai.com/v1",
    "google": "https://generativelanguage.googleapis.com",
    "ollama": "http://127.0.0.1:11434/v1",
}


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    base_url: str = field(repr=False)
    key: str | None = field(repr=False)
    url_setting: str
    key_setting: str

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def compatible(self) -> bool:
        """Whether this is somebody's server that speaks OpenAI chat completions."""
        return self.provider not in KEY_VARIABLES

    @property
    def host(self) -> str:
        """The part of the address that is safe to show."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]


def locate(settings: Settings, name: str) -> Endpoint:
    provider, _, model = name.partition(":")
    if not model.strip() or provider not in (*PROVIDERS, *settings.gateways):
        known = ", ".join(f"{p}:NAME" for p in (*PROVIDERS, *settings.gateways))
        raise ModelUnavailable(settings.redact(f"{name} names no model. Use one of {known}."))
    if server := settings.gateways.get(provider):
        url, key = server.base_url, server.api_key
        url_setting, key_setting = f"gateways.{provider}.base_url", f"gateways.{provider}.api_key"
    else:
        own = getattr(settings.providers, provider)
        url, key = own.base_url or DEFAULT_URLS[provider], own.api_key
        url_setting = variable_for(("providers", provider, "base_url"))
        key_setting = variable_for(("providers", provider, "api_key"))
    if provider in KEY_VARIABLES and not key:
        raise ModelUnavailable(f"{name} needs a key. Set {key_setting}, or choose another model.")
    url = url.rstrip("/")
    if provider not in ("anthropic", "google") and not urlsplit(url).path:
        url += "/v1"
    secret = key.get_secret_value() if key else None
    return Endpoint(provider, model.strip(), url, secret, url_setting, key_setting)
