"""`arena backup` and `arena restore`."""

from pathlib import Path

import click

from arena.cli.output import Output, common_options
from arena.cli.start import start
from arena.ledger import copies
from arena.views.posts import notice


@click.command()
@click.argument("target", required=False, type=Path, metavar="[FILE|FOLDER]")
@common_options
def backup(target: Path | None) -> None:
    """Copy the ledger, also while the bot runs. By default the copy goes in backups/ beside it."""
    copy = copies.back_up(start(debates=False).home / copies.LEDGER, target)
    Output().result([notice("Copied the ledger to {}", copy)], [{"path": str(copy)}])


@click.command()
@click.argument("source", type=Path, metavar="FILE")
@common_options
def restore(source: Path) -> None:
    """Put a backup in the ledger's place. The ledger that it replaces is kept in backups/."""
    aside = copies.restore(start(debates=False).home / copies.LEDGER, source)
    said = notice("Restored. The ledger that was there is now {}", aside) if aside else notice("Restored.")
    Output().result([said], [{"replaced": aside and str(aside)}])
