"""`arena eval`."""

import click


@click.command("eval")
def evaluate() -> None:
    raise NotImplementedError
