"""The commented `arena.toml` that `arena init` writes."""

import json
from itertools import groupby

from pydantic.fields import FieldInfo

from config.loading import ALIASES, fields
from config.settings import Settings

_OPENING = """\
# Arena's settings. Remove the # from a line to change one; each shows its default, or an example.
# Tokens and keys go in a file named .env beside this one, or in the environment:
#   DISCORD_TOKEN, SLACK_BOT_TOKEN, SLACK_APP_TOKEN,
#   ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY, OLLAMA_BASE_URL, WOLFRAM_APP_ID"""


def template() -> str:
    settable = [(path, field) for path, field in fields() if path not in ALIASES.values()]
    lines = [_OPENING]
    # In TOML, settings outside a section must come before the first one.
    for section, members in groupby(
        sorted(settable, key=lambda item: len(item[0])), lambda item: item[0][:-1]
    ):
        if section:
            lines += ["", f"# {Settings.model_fields[section[0]].default.__doc__}", f"[{section[0]}]"]
        for path, field in members:
            lines += [
                *([] if section else [""]),
                f"## {field.description}",
                f"# {path[-1]} = {shown_value(field)}",
            ]
    return "\n".join(lines) + "\n"


def shown_value(field: FieldInfo) -> str:
    """The setting's example if it has one, or else its default, as TOML."""
    return _toml(field.examples[0] if field.examples else field.default)


def _toml(value: object) -> str:
    if not isinstance(value, dict):
        return json.dumps(value)
    pairs = (
        f"{key if key.isidentifier() else json.dumps(key)} = {_toml(item)}" for key, item in value.items()
    )
    return "{ " + ", ".join(pairs) + " }"
