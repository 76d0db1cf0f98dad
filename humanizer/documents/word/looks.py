"""Reduces a run's formatting to what shows, so that two runs that look alike compare equal."""

import re
from typing import TypeAlias

from humanizer.documents.word.markup import Element, attribute, name

Settings: TypeAlias = dict[str, str]
"""Formatting by name. An empty value turns off what a style turned on."""
Look: TypeAlias = frozenset[tuple[str, str]]

_UNSEEN = {"", "rStyle", "lang", "noProof", "webHidden", "kern", "snapToGrid", "?:ligatures", "?:cntxtAlts"}
_COMPLEX_SCRIPT = {"bCs", "iCs", "szCs"}
_TOGGLES = {"b", "i", "caps", "smallCaps", "strike", "outline", "shadow", "emboss", "imprint", "vanish"}
_OFF = {"0", "false", "off", "none", "nil", "auto", "baseline", "000000"}
_MONOSPACE = re.compile(r"(?i)courier|consolas|menlo|monaco|\bmono\b|\bcode\b|console")


def settings_of(properties: Element | None) -> Settings:
    settings: Settings = {}
    for setting in () if properties is None else properties:
        key = name(setting)
        if key == "rFonts":
            for script in ("ascii", "hAnsi"):
                if font := attribute(setting, f"{script}Theme") or attribute(setting, script):
                    settings[script] = font
        elif key not in _UNSEEN:
            settings[key] = _shown(key, setting)
    return settings


def combined(defaults: Settings, paragraph: Settings, character: Settings, direct: Settings) -> Look:
    # Emphasis in an italic style is upright.
    cancelled = {key: "" for key in _TOGGLES if paragraph.get(key) and character.get(key)}
    settings = defaults | paragraph | character | cancelled | direct
    unseen = () if settings.get("rtl") or settings.get("cs") else _COMPLEX_SCRIPT
    return frozenset((key, shown) for key, shown in settings.items() if shown and key not in unseen)


def is_hidden(look: Look) -> bool:
    return ("vanish", "on") in look


def is_bold(look: Look) -> bool:
    return ("b", "on") in look


def is_monospace(look: Look) -> bool:
    return any(key == "ascii" and _MONOSPACE.search(font) for key, font in look)


def shows_on_spaces(look: Look) -> bool:
    return any(key in ("u", "strike", "dstrike", "highlight", "shd", "bdr") for key, _ in look)


def _shown(key: str, setting: Element) -> str:
    shown = attribute(setting, "val")
    if key == "shd":
        fill = attribute(setting, "fill").upper()
        is_blank = shown == "nil" or (shown in ("", "clear") and fill in ("", "AUTO", "FFFFFF"))
        return "" if is_blank else f"{shown} {fill}"
    if shown in _OFF or (key, shown) == ("w", "100"):
        return ""
    if shown in ("", "1", "true"):
        return "on"
    return f"{shown} {attribute(setting, 'color')}" if key in ("u", "bdr") else shown
