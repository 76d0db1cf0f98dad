"""`arena report` and `arena export`."""

import click


@click.command()
def report() -> None:
    raise NotImplementedError


@click.command()
def export() -> None:
    raise NotImplementedError
