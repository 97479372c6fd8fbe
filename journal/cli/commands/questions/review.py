"""The review command."""

import click

from journal.actions.journal import Done, Journal
from journal.actions.questions import browse, recording, resolving
from journal.actions.questions.reviewing import Key, Move, Review
from journal.actions.scores import reports
from journal.actions.undo_guard import UndoGuard
from journal.cli.parameters import command
from journal.cli.printing import to_text
from journal.cli.refusals import for_command_line
from journal.cli.session import Session
from journal.model.errors import JournalError
from journal.model.questions.kinds import kind_of
from journal.model.questions.question import VOID, Question
from journal.model.questions.scope import Scope
from journal.model.questions.selection import Selection
from journal.model.text import listed
from journal.views import json_output
from journal.views.blocks import Block, Column, Heading, Line, Table, muted, stack
from journal.views.questions import review_cards
from journal.views.questions.detail import detail
from journal.views.questions.question_list import claim_cell, said_cell
from journal.views.scores import advice

_WHY = {"due": "due", "needs_forecast": "no forecast", "stale": "stale"}


@command()
def review(session: Session) -> None:
    """Go through what is due, lacks a forecast or is stale.

    In a terminal it asks about each in turn. Otherwise it lists them.
    """
    journal = session.journal
    guard = UndoGuard(journal)
    under_way = Review(journal, guard)
    if not session.is_interactive or not under_way.queue:
        _list(session, under_way)
        return
    guard.start_afresh()
    before = advice.standing(reports.report(journal, Scope()))
    while turn := under_way.next_turn():
        found, why = turn
        heading = Heading(
            f"{under_way.place + 1} of {len(under_way.queue)} · {review_cards.WHY[why]}"
        )
        click.echo("\n" + to_text(stack(heading, detail(*found, None, journal.today, 12)), False))
        if not _ask(journal, under_way, found.question):
            break
    after = advice.standing(reports.report(journal, Scope()))
    click.echo("\n" + to_text(review_cards.what_changed(before, after), False))


def _list(session: Session, under_way: Review) -> None:
    whys = dict(under_way.queue)
    selection = Selection(ids=tuple(whys))

    def as_json() -> object:
        questions = browse.questions(session.journal, selection)
        return [json_output.question(one) | {"why": whys[one.id]} for one in questions]

    def table() -> Block:
        columns = [Column("#", right=True), Column("Prediction", flexible=True)]
        lines = [
            Line([muted(str(one.id)), claim_cell(one), said_cell(one), _WHY[whys[one.id]]])
            for one, _, _ in browse.items(session.journal, selection)
        ]
        return Table([*columns, Column("Said", right=True), Column("Why")], lines)

    session.answer(as_json, table if whys else review_cards.NOTHING, uncut=True)


def _ask(journal: Journal, under_way: Review, question: Question) -> bool:
    """Ask for a key and carry out its move. Return False if the user quits the review."""
    moves = {key.letter: key.move for key in under_way.offered_keys()}
    click.echo(_key_menu(under_way.offered_keys()))
    while (letter := click.prompt("Key", default="s").lower()) != "q":
        try:
            if letter not in moves:
                raise JournalError("That is none of the keys above.")
            _make_move(journal, under_way, question, moves[letter])
            return True
        except JournalError as refusal:
            click.echo(for_command_line(refusal), err=True)
    return False


def _key_menu(keys: list[Key]) -> str:
    """Return the menu of keys: the main keys on one line, and the others on a second."""
    main = [key for key in keys if key.is_main]
    others = [key for key in keys if key.move not in {one.move for one in main}]
    lines = ([f"{key.letter} {key.label.lower()}" for key in line] for line in (main, others))
    return "\n".join(map(" · ".join, lines)) + " · q quit"


def _make_move(journal: Journal, under_way: Review, question: Question, move: Move) -> None:
    done: Done[Question | None]
    if move == "forecast":
        belief, note = click.prompt("Forecast"), _optional("Reason")
        done = recording.update(journal, question.key, belief, note=note)
        under_way.changed(done.change)
    elif move == "resolve":
        answers = listed([*(kind_of(question).answers(question) or ["the true value"]), VOID], "or")
        done = resolving.resolve(journal, question.key, click.prompt(f"Answer ({answers})"))
        under_way.changed(done.change)
    else:
        done = under_way.act(move)
    click.echo(done.message, nl=bool(done.message))
    if done.value and (surprise := review_cards.surprise(done.value, 300)):
        click.echo(surprise)
        if lesson := _optional("Lesson (Enter for none)"):
            added = resolving.add_entry(journal, question.key, lesson, "lesson")
            under_way.changed(added.change, settles=False)
            click.echo(added.message)


def _optional(label: str) -> str:
    return str(click.prompt(label, default="", show_default=False)).strip()
