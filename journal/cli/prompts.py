"""Asking at the terminal."""

from collections.abc import Sequence

import click

from journal.model.errors import printable


def ask_which(answers: Sequence[str]) -> int:
    """List the answers, ask for one, and return its index."""
    for number, answer in enumerate(answers, 1):
        click.echo(printable(f"  {number}  {answer}"), err=True)
    picked: int = click.prompt("Which", type=click.IntRange(1, len(answers)), err=True)
    return picked - 1
