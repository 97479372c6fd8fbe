"""The add command. It is the most used, so to start quickly it loads the rest only if needed."""

import sys
from functools import cache, partial
from typing import Any

import click

from journal.actions.files import read_text
from journal.actions.journal import Done
from journal.actions.questions import recording
from journal.cli.hints import gut_check_hint
from journal.cli.parameters import at_option, command
from journal.cli.prompts import ask_which
from journal.cli.refusals import for_command_line
from journal.cli.session import Session
from journal.model.betting.bet_terms import terms
from journal.model.errors import Fix, JournalError, printable, quoted
from journal.model.questions.question import Question
from journal.model.text import count
from journal.parsing.batch import ReadLine, read_lines
from journal.parsing.questions.repeats import repeating
from journal.parsing.result import Reading


@command()
@click.argument("words", metavar="LINE", nargs=-1, required=True)
@click.option("--due", metavar="DATE", help="When to resolve it: friday, 2w, 2028-03-05, none.")
@at_option
@click.option("--every", metavar="PERIOD", help="Repeat it: day, week, month, 2w.")
@click.option("--note", default="", help="Why you think so.")
@click.option("--dry-run", is_flag=True, help="Show how it is read; store nothing.")
def add(
    session: Session,
    words: tuple[str, ...],
    due: str | None,
    at: str | None,
    every: str | None,
    note: str,
    dry_run: bool,
) -> None:
    """Record a prediction.

    \b
    Say what you expect and how sure you are, in quotes:
      journal add "70% chance the draft is done by Friday #work"
      journal add "Sam says 100% the referendum fails"
      journal add "The refactor takes 3-5 days"
      journal add "v3 ships between April and June"
      journal add "Who wins the quiz? Red 35%, Blue 60%"
      journal add "I bet Ana €10 that the ferry runs"

    With - as LINE, each line of standard input is a prediction.
    """
    if words == ("-",):
        is_known = cache(partial(recording.is_known, session.journal))
        lines = read_lines(read_text(sys.stdin.buffer), session.journal.moment(at), due, is_known)
        readings = recording.with_me(session.journal, [line.reading for line in lines])
        lines = [
            line._replace(reading=_repeated(session, reading, every))
            for line, reading in zip(lines, readings, strict=True)
        ]
        _add_all(session, lines, note, dry_run)
        return
    reading = recording.read(session.journal, " ".join(words), due, at)
    if session.is_interactive and (reading.problem or (reading.slip and not dry_run)):
        from journal.cli import asking

        read = partial(recording.read, session.journal, due=due, at=at)
        reading = asking.settled(session.journal, reading, read, at)
        if reading.pot and not dry_run:
            from journal.cli.commands.betting.bets import add_pot

            add_pot(session, asking.filled_pot(session.journal, reading.pot, due))
            return
    if reading.problem and reading.slip:
        from journal.actions.betting import agreed_bets

        agreed_bets.required(session.journal, reading)
    reading = recording.noted(session.journal, _repeated(session, reading, every), note)
    if dry_run:
        question, message = reading.required(), _would_add(reading)
    else:
        done = (
            _updated_instead(session, reading, at, note)
            if session.is_interactive or reading.is_update
            else None
        )
        done = done or recording.add_reading(session.journal, reading)
        question, message = done.value, done.message + gut_check_hint(done.value)
    session.answer(lambda: _as_json(question, reading), message)


def _updated_instead(
    session: Session, reading: Reading, at: str | None, note: str
) -> Done[Question] | None:
    """Offer to update the open question that the line resembles. Return None to add a new one."""
    from journal.actions.questions import resembling

    old = resembling.resembled(session.journal, reading)
    if old is None or reading.form is None:
        return None
    told = f"That is very like #{old.id} {quoted(old.claim)}."
    if not session.is_interactive:
        raise JournalError(told, Fix.UPDATE_INSTEAD, [str(old.id), reading.form.belief])
    click.echo(printable(told), err=True)
    if ask_which([f"update #{old.id}", "add a new question"]):
        return None
    return resembling.update_from(session.journal, old, reading, at, note)


def _repeated(session: Session, reading: Reading, every: str | None) -> Reading:
    if every is None or reading.question is None:
        return reading
    return reading._replace(question=repeating(reading.question, every, session.journal.today))


def _add_all(session: Session, lines: list[ReadLine], note: str, dry_run: bool) -> None:
    journal, unread = session.journal, [line for line in lines if line.reading.problem]
    if unread and not dry_run:
        raise JournalError(
            f"Nothing was stored: {len(unread):,} of {count(len(lines), 'line')} could not be "
            f"read, and --dry-run lists them. {_line_report(unread[0])}"
        )
    readings = [recording.noted(journal, line.reading, note) for line in lines]
    if dry_run:
        message = "\n".join(map(_line_report, lines))
    else:
        done = recording.add_all(journal, readings)
        readings = done.value
        added = [f"#{reading.required().id} {_summary(reading)}" for reading in readings]
        message = "\n".join([*added, done.message])

    def as_json() -> list[dict[str, Any]]:
        return [
            {"line": text, "number": number, "refused": for_command_line(reading.problem)}
            if reading.problem
            else _as_json(reading.required(), reading)
            for (number, text, _), reading in zip(lines, readings, strict=True)
        ]

    session.answer(as_json, message)


def _line_report(line: ReadLine) -> str:
    if line.reading.problem:
        return f"Line {line.number}: {for_command_line(line.reading.problem)}"
    return _would_add(line.reading)


def _would_add(reading: Reading) -> str:
    tags = "".join(f" #{tag}" for tag in reading.required().tags)
    return f"Would add {'a bet on ' if reading.bet else ''}{_summary(reading, tags)}"


def _summary(reading: Reading, tags: str = "") -> str:
    told = recording.summary(reading.required(), reading.bets)
    return " ".join([f"{told}{tags}.", *recording.remarks(reading)])


def _as_json(question: Question, reading: Reading) -> dict[str, Any]:
    from journal.views import json_output

    more = {"id": question.id or None, "remarks": recording.remarks(reading)}
    return json_output.question(question) | more | {"terms": reading.bet and terms(reading.bet)}
