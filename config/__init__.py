"""Typed settings, and how they are read."""

from config.loading import SettingsError, load_settings
from config.sections import BUILTIN, PERSON
from config.settings import Settings

__all__ = ["BUILTIN", "PERSON", "Settings", "SettingsError", "load_settings"]
