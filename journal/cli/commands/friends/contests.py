"""Commands for contests."""

import sys
from pathlib import Path

import click

from journal.actions.files import read_path, read_text, to_text
from journal.actions.friends import contests, standings
from journal.cli import printing
from journal.cli.parameters import FILE, command
from journal.cli.session import Session
from journal.model.errors import printable
from journal.model.questions.probability import exact_percent
from journal.parsing.friends.answers import Item
from journal.parsing.friends.replies import answered
from journal.views.blocks import stack
from journal.views.friends import contests as pages

_name_argument = click.argument("name")


@click.group()
def contest() -> None:
    """Run a contest for friends in a group chat."""


@command("new", contest)
@_name_argument
@click.argument("file", type=FILE)
@click.option("--closes", metavar="DATE", required=True, help="The last day for answers.")
@click.option("--due", metavar="DATE", help="When the questions are decided.")
@click.option("--at", metavar="WHEN", help="When it opened, if not now.")
def new(
    session: Session, name: str, file: Path, closes: str, due: str | None, at: str | None
) -> None:
    """Open a contest. FILE has a yes/no question on each line; - is standard input."""
    text = read_text(sys.stdin.buffer) if str(file) == "-" else to_text(read_path(file))
    done = contests.create(session.journal, name, text, closes, due, at)
    session.answer(lambda: pages.sheet_json(done.value), done.message)


@command("invite", contest)
@_name_argument
def invite(session: Session, name: str) -> None:
    """Print the questions and the rules, to paste into a chat."""
    sheet = contests.sheet(session.journal, name)
    text = pages.invitation(sheet)
    session.answer(lambda: pages.sheet_json(sheet) | {"text": text}, text)


@command("enter", contest, signed=True)
@_name_argument
@click.argument("person")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--at", metavar="WHEN", help="When they sent it, if not now.")
def enter(session: Session, name: str, person: str, words: tuple[str, ...], at: str | None) -> None:
    """Enter someone's reply, as they wrote it.

    TEXT is like "1. 70 2. 35%" or "70 35 80"; - is standard input. You are "me".
    """
    text = read_text(sys.stdin.buffer) if words == ("-",) else " ".join(words)
    sheet = contests.sheet(session.journal, name)
    reply = contests.read(sheet, person, text, session.journal.now(), at)
    if session.is_interactive and not reply.is_plain:
        reply = _settled(sheet, reply)
    items = contests.required(reply).items
    done = contests.enter(session.journal, name, person, items, reply.sent)
    session.answer(
        lambda: [{"number": number, "probability": p} for number, p in done.value.items()],
        lambda: stack(done.message, pages.reply(sheet, items)),
    )


def _settled(sheet: contests.Sheet, reply: contests.ReadReply) -> contests.ReadReply:
    """Show the reply as a table and ask about its doubts, or about every row if it is wrong."""
    items, sent = dict(reply.items), reply.sent
    click.echo(printing.to_text(pages.reply(sheet, items, reply.doubt), False), err=True)
    is_right = not reply.doubt or (
        any(item.chance is not None for item in items.values())
        and click.confirm("Is the table right", default=None, err=True)
    )
    for number, item in reply.items.items():
        if item.problem or not is_right:
            click.echo(printable(f"{number}. {sheet.questions[number].claim}"), err=True)
            items[number] = _asked(item)
    if sent and not is_right:
        sent = click.prompt("Sent", default=sent, err=True)
    return contests.ReadReply(items, "", sent)


def _asked(item: Item) -> Item:
    read = "skip" if item.chance is None else exact_percent(item.chance)
    default = None if item.problem else read
    while (item := answered(click.prompt("Chance, or skip", default, err=True))).problem:
        click.echo(item.problem, err=True)
    return item


@command("standings", contest)
@_name_argument
def show_standings(session: Session, name: str) -> None:
    """Print the standings, so far or final, to paste into a chat."""
    found = standings.standings(session.journal, name)
    session.answer(lambda: pages.standings_json(found), pages.as_text(found))


@command("list", contest)
def list_contests(session: Session) -> None:
    """List the contests."""
    journal = session.journal
    found = contests.every(journal)
    session.answer(
        lambda: [pages.sheet_json(contests.sheet(journal, one.name)) for one in found],
        (lambda: pages.table(found, journal.now())) if found else "No contests yet.",
    )


@command("close", contest)
@_name_argument
@click.argument("when", default="now")
def close(session: Session, name: str, when: str) -> None:
    """Close it now, or move its close to WHEN."""
    done = contests.move_close(session.journal, name, when)
    session.answer(lambda: pages.sheet_json(done.value), done.message)


@command("delete", contest)
@_name_argument
def delete(session: Session, name: str) -> None:
    """Delete a contest. Its questions and answers stay."""
    done = contests.delete(session.journal, name)
    session.answer(lambda: pages.sheet_json(done.value), done.message)
