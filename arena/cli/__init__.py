"""The `arena` command."""

import io
import sys
from collections.abc import Sequence

import click

from arena.cli import backups, doctor, documents, evaluate, exports, generate, prose, service, simulate
from arena.cli.output import Exit, common_options
from arena.cli.shell import subcommand
from arena.commands import COMMANDS
from arena.errors import Refusal, Unavailable


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="hypothesis-arena")
@common_options
def cli() -> None:
    """Agents argue over a hypothesis, and code verifies what they say. To see it: arena demo"""


for _command in (
    service.serve,
    service.demo,
    service.chat,
    service.init,
    doctor.doctor,
    backups.backup,
    evaluate.evaluate,
    exports.export,
    backups.restore,
    *map(subcommand, COMMANDS.values()),
    # These replace the plain subcommands of the same names.
    prose.humanize,
    prose.detect,
    prose.validate,
    simulate.simulate,
    generate.generate,
    exports.report,
    *map(documents.chooser, ("accept", "refuse")),
    exports.scores,
):
    cli.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Some terminals and pipes cannot carry every sign, which is no reason to stop.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli.main(arguments, prog_name="arena")
    except Refusal as error:
        sys.exit(Exit.reporting(error))
    except OSError as error:
        sys.exit(Exit.reporting(Unavailable("Arena cannot read or write: {}.", error.strerror or error)))
