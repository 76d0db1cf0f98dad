"""What every subcommand does first: logging and settings."""

import getpass
import logging
import sys

from arena.cli.logs import Formatter
from arena.commands.context import Caller
from arena.debate.events import Person
from arena.errors import Refusal
from arena.ids import LOCAL
from config import Settings, SettingsError, load_settings


def start(*, debates: bool, serving: bool = False) -> Settings:
    """The settings, with logging set up so that no secret of theirs is written."""
    formatter = Formatter()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # At a terminal the posts already say what the log would.
    logging.getLogger("arena").setLevel(logging.INFO if serving else logging.ERROR)
    try:
        formatter.settings = settings = load_settings()
    except SettingsError as error:
        raise Refusal("{}", error) from None
    if serving:
        formatter.kind = settings.service.log_format or ("text" if sys.stderr.isatty() else "json")
    if debates and (problems := settings.missing_keys()):
        raise Refusal("{}", " ".join(problems))
    return settings


def local_caller(workspace: str, *, can_be_asked: bool) -> Caller:
    """Whoever can open the ledger's file is its operator, and so a reviewer."""
    try:
        name = getpass.getuser()
    except (KeyError, OSError):
        name = "the operator"
    person = Person(id=LOCAL, name=name)
    return Caller(workspace, person, is_reviewer=True, can_be_asked=can_be_asked, is_operator=True)
