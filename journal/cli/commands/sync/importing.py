"""The import command."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from journal.actions.files import read_bytes
from journal.actions.journal import Done
from journal.actions.sync import importing
from journal.actions.sync.importing import Plan
from journal.cli.parameters import FILE, command
from journal.cli.printing import progress_bar, to_text
from journal.cli.prompts import ask_which
from journal.cli.refusals import word_fix
from journal.cli.session import Session
from journal.model.errors import JournalError
from journal.model.sync.import_doubts import FOR_ALL, Answers, ImportDoubt, UnansweredError
from journal.model.sync.importing import ImportOptions, ParsedFile, WhoAreYouError, answers_to
from journal.parsing.sync.import_options import read_answers, read_marks, with_column_map
from journal.views import json_output
from journal.views.blocks import Block, stack
from journal.views.sync import import_money, imports

_MOST_WARNINGS = 20
_PREVIEW_ROWS = 1000
_HOW_TO_ANSWER = (
    "Give each its answer with --answer ROW=ANSWER, or several with --answer all=ANSWER."
)


@command("import")
@click.argument("file", type=FILE)
@click.option("--me", metavar="NAME", help="Which forecaster in the file is you.")
@click.option("--mine", is_flag=True, help="This JSON export is my own, from another computer.")
@click.option("--contest", metavar="NAME", help="The sheet holds answers to this contest.")
@click.option("--dry-run", is_flag=True, help="Show how it would be read; store nothing.")
@click.option("--map", "maps", multiple=True, metavar="FIELD=COLUMN", help="Name a field's column.")
@click.option(
    "--scale", type=click.Choice(["percent", "fraction", "tenths"]), help="What bare numbers mean."
)
@click.option("--day-first/--month-first", default=None, help="How to read 03/04/2028.")
@click.option(
    "--right-means", type=click.Choice(["happened", "correct"]), help="How to read “right”."
)
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
@click.option(
    "--mark",
    "marks",
    multiple=True,
    metavar="MARK=MEANING",
    help="What bold, italic, struck, link or none means: yes, no, void, open, right or wrong.",
)
@click.option("--at", metavar="WHEN", help="When undated forecasts were made.")
@click.option("--due", metavar="DATE", help="The due date for questions that have none.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="A tag for all of them.")
@click.option(
    "--answer",
    "typed_answers",
    multiple=True,
    metavar="ROW=ANSWER",
    help="Settle a doubt that --dry-run lists. all=same answers each that offers it.",
)
@click.option("--skip-bad", is_flag=True, help="Leave out unreadable rows, and list them.")
def import_file(
    session: Session,
    file: Path,
    dry_run: bool,
    maps: tuple[str, ...],
    marks: tuple[str, ...],
    at: str | None,
    due: str | None,
    tags: tuple[str, ...],
    typed_answers: tuple[str, ...],
    **settings: Any,
) -> None:
    """Bring in a table, a post, a list or another tool's export.

    Reads CSV, TSV, xlsx, ods, JSON, YAML, Markdown, saved web pages, and exports of Fatebook,
    PredictionBook, Metaculus, Manifold and this program. With - as FILE, it reads standard input.
    Importing a file again adds only what is new. One undo takes it all back.

    Fields: id, question, forecaster, probability, date, due, resolved, outcome, tags, notes.
    """
    journal, answers = session.journal, read_answers(typed_answers)
    options = ImportOptions(marks=read_marks(marks), keep_unread=dry_run, **settings)
    options = with_column_map(options, maps)
    options = importing.with_defaults(journal, options, at, due, tags)
    if str(file) == "-":
        name, data = "standard input", read_bytes(sys.stdin.buffer)
        parsed = importing.read_data(journal, data, replace(options, file_name="Standard input"))
    else:
        name, parsed = file.name, _read_asking(session, file, options)
    if dry_run:
        done = importing.preview(journal, parsed, answers=answers)
    else:
        done = _store_asking(session, parsed, name, answers)

    def as_json() -> json_output.Document:
        report = imports.as_json(parsed, done.value, word_fix)
        if dry_run:
            questions = parsed.archive.questions
            report["items"] = [json_output.question(one) | {"id": None} for one in questions]
        return report

    def as_page() -> Block:
        items = imports.items(parsed, journal.today, _PREVIEW_ROWS) if dry_run else None
        return stack(
            imports.report(parsed, done, _MOST_WARNINGS, word_fix),
            items,
            *(import_money.doubt(one, by_name=True) for one in done.value.doubts),
            _HOW_TO_ANSWER if done.value.doubts else None,
            spaced=True,
        )

    session.answer(as_json, as_page)


def _store_asking(session: Session, parsed: ParsedFile, name: str, answers: Answers) -> Done[Plan]:
    """Store the import, asking any doubts at a terminal. The journal is unlocked while asking."""
    while True:
        try:
            with progress_bar() as progress:
                return importing.store(session.journal, parsed, name, progress, answers)
        except UnansweredError as refusal:
            if not session.is_interactive:
                raise
            answers = _ask_first(refusal.doubts, answers)


def _ask_first(doubts: Sequence[ImportDoubt], answers: Answers) -> Answers:
    first = doubts[0]
    picks = [(name, [first]) for name in first.names]
    page = [import_money.doubt(first)]
    for name in (name for name in first.names if name in FOR_ALL):
        if len(alike := [doubt for doubt in doubts if name in doubt.names]) > 1:
            picks.append((name, alike))
            page.append(f"  {len(picks)}  {name.capitalize()}, for all {len(alike):,} like this")
    click.echo(f"\n{to_text(stack(*page), False)}", err=True)
    by_word = {str(place): pick for place, pick in enumerate(picks, 1)}
    by_word |= {name: (name, [first]) for name in first.names}
    typed = click.prompt("Which", type=click.Choice(by_word, False), show_choices=False, err=True)
    name, answered = by_word[typed]
    return answers.picking(answered, name)


def _read_asking(session: Session, file: Path, options: ImportOptions) -> ParsedFile:
    """Return the parsed file. At a terminal, ask about any doubt that stops it being read."""
    while True:
        try:
            with progress_bar() as progress:
                return importing.read_file(session.journal, file, options, progress)
        except JournalError as refusal:
            answers = answers_to(refusal, options)
            asks_who = isinstance(refusal, WhoAreYouError)
            if not session.is_interactive or not (answers or asks_who):
                raise
            click.echo(refusal if str(refusal).endswith("?") else f"{refusal}.", err=True)
            if asks_who:
                options = replace(options, me=click.prompt("Which is you", err=True))
            else:
                options = answers[ask_which([label for label, _ in answers])][1]
