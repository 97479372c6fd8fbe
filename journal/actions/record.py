"""Recording, updating, resolving, editing and deleting questions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from journal.actions.journal import Done, Journal
from journal.model.archive import Deletion, changed
from journal.model.capture import parse_capture, read_due
from journal.model.errors import JournalError, quoted
from journal.model.kinds import kind_of, read_belief, read_outcome
from journal.model.moments import show_due
from journal.model.question import VOID, Forecast, Question, Resolution
from journal.model.text import (
    ME,
    clean_claim,
    clean_name,
    clean_note,
    clean_tags,
    count,
    fold,
    listed,
)
from journal.store.writer import Writer


def add(
    journal: Journal, line: str, *, due: str | None = None, at: str | None = None, note: str = ""
) -> Done[Question]:
    return add_question(journal, parse_capture(line, journal.moment(at), due), note)


def add_question(journal: Journal, question: Question, note: str = "") -> Done[Question]:
    question = replace(question, notes=clean_note(note))
    with journal.writing(create=True) as writer:
        question = writer.question(writer.add_questions([question])[0].id)
        due = f"due {show_due(question.due)}" if question.due else "no due date"
        message = f"Added {_title(question)}: {_said(question, question.forecasts[0])}, {due}."
        return journal.done(writer, question, message, question.id)


def update(
    journal: Journal,
    number: int,
    belief: str,
    *,
    who: str = ME,
    at: str | None = None,
    note: str = "",
) -> Done[Question]:
    return update_together(journal, number, [(who, belief)], at=at, note=note)


def start_round(journal: Journal, number: int, names: Sequence[str]) -> tuple[Question, list[str]]:
    """The question, and who will forecast it in turn. Nothing is stored until all have."""
    with journal.reading() as reader:
        question = reader.question(number)
        players = {fold(who): reader.spelling(who) for who in map(clean_name, names)}
    if question.resolution:
        raise JournalError(f"Question {number} is resolved; a round needs an open question.")
    if len(players) < 2:
        raise JournalError("A round needs two people or more; name them, with “me” for you.")
    return question, list(players.values())


def update_together(
    journal: Journal,
    number: int,
    beliefs: Sequence[tuple[str, str]],
    *,
    at: str | None = None,
    note: str = "",
) -> Done[Question]:
    """Add several people's forecasts at one moment, as after a round at the table."""
    with journal.writing() as writer:
        old, moment = writer.question(number), journal.moment(at)
        new = [
            Forecast(
                writer.spelling(clean_name(who)), read_belief(old, text), moment, clean_note(note)
            )
            for who, text in beliefs
        ]
        late = " It came after the resolution, so it is not scored." if old.is_late(new[0]) else ""
        message = f"Forecast on {_title(old)}: {listed(_said(old, f) for f in new)}.{late}"
        return _save(journal, writer, old, old.adding(new), message)


def resolve(journal: Journal, number: int, answer: str, *, at: str | None = None) -> Done[Question]:
    with journal.writing() as writer:
        old = writer.question(number)
        outcome, moment = read_outcome(old, answer), journal.moment(at, day_ends=True)
        resolution = Resolution(outcome, moment, moment)
        if old.resolution and not at:
            # Correcting an outcome must not let in forecasts made since it was first known.
            resolution = replace(old.resolution, outcome=outcome)
        new = changed(old, journal.now(), resolution=resolution)
        was = f" (was: {_outcome(old)})" if old.outcome not in (None, outcome) else ""
        message = f"Resolved {_title(old)}: {_outcome(new)}{was}."
        if late := sum(map(new.is_late, new.forecasts)):
            message += f" Late and not scored: {count(late, 'forecast')}."
        if bets := sum(wager.bet.status == "accepted" for wager in writer.wagers(number)):
            message += f" That decides {count(bets, 'bet')}."
        return _save(journal, writer, old, new, message)


def reopen(journal: Journal, number: int) -> Done[Question]:
    with journal.writing() as writer:
        old = writer.question(number)
        if not old.resolution:
            raise JournalError(f"Question {number} is already open; there is nothing to reopen.")
        new = changed(old, journal.now(), resolution=None)
        return _save(journal, writer, old, new, f"Reopened {_title(old)}.")


def edit(
    journal: Journal,
    number: int,
    *,
    claim: str | None = None,
    due: str | None = None,
    tags: Sequence[str] | None = None,
    add_tags: Sequence[str] = (),
    drop_tags: Sequence[str] = (),
    notes: str | None = None,
) -> Done[Question]:
    """Change whichever fields are given."""
    with journal.writing() as writer:
        old = writer.question(number)
        wanted = clean_tags([*(old.tags if tags is None else tags), *add_tags])
        values: dict[str, Any] = {
            "claim": old.claim if claim is None else clean_claim(claim),
            "due": old.due if due is None else read_due(due, journal.today),
            "tags": tuple(tag for tag in wanted if tag not in clean_tags(drop_tags)),
            "notes": old.notes if notes is None else clean_note(notes),
        }
        new = changed(old, journal.now(), **values)
        changes = {
            "claim": f"reworded from {quoted(old.claim)}",
            "due": f"now due {show_due(new.due)}" if new.due else "no due date",
            "tags": " ".join(f"#{tag}" for tag in new.tags) or "no tags",
            "notes": "notes changed",
        }
        told = {name: text for name, text in changes.items() if values[name] != getattr(old, name)}
        message = f"Edited {_title(new)}: {', '.join(told.values()) or 'nothing changed'}."
        if told.keys() & {"claim", "due"} and writer.wagers(number):
            message += " Its bets keep the terms they were offered on."
        return _save(journal, writer, old, new, message)


def correct(
    journal: Journal,
    number: int,
    position: int | None = None,
    *,
    belief: str | None = None,
    who: str | None = None,
) -> Done[Question]:
    """Mend a slip in a forecast (by default the last). Unlike an update, this replaces it."""
    with journal.writing() as writer:
        old = writer.question(number)
        slip = _forecast_at(old, position)
        mended = changed(
            slip,
            journal.now(),
            belief=slip.belief if belief is None else read_belief(old, belief),
            who=slip.who if who is None else writer.spelling(clean_name(who)),
        )
        new = replace(old, forecasts=tuple(mended if f is slip else f for f in old.forecasts))
        message = f"Corrected {_title(old)}: {_said(old, slip)} to {_said(old, mended)}."
        return _save(journal, writer, old, new, message)


def remove_forecast(journal: Journal, number: int, position: int | None) -> Done[Question]:
    with journal.writing() as writer:
        old = writer.question(number)
        gone = _forecast_at(old, position)
        if len(old.forecasts) == 1:
            raise JournalError("That is the only forecast; correct it, or delete the question.")
        writer.add_deletions([Deletion(gone.key, journal.now())])
        new = replace(old, forecasts=tuple(f for f in old.forecasts if f is not gone))
        message = f"Removed a forecast from {_title(old)}: {_said(old, gone)}."
        return _save(journal, writer, old, new, message)


def delete(journal: Journal, number: int) -> Done[Question]:
    with journal.writing() as writer:
        question, wagers = writer.question(number), writer.wagers(number)
        binding = [wager.bet for wager in wagers if wager.bet.binding]
        if binding and question.outcome != VOID:
            raise JournalError(
                f"Question {number} has an accepted bet (bet {binding[0].id}), which deleting "
                "would erase; resolve the question as void first."
            )
        writer.delete_questions([number])
        writer.add_deletions([Deletion(question.key, journal.now(), number)])
        with_bets = f", with {count(len(wagers), 'bet')} that nobody owed on" if wagers else ""
        return journal.done(writer, question, f"Deleted {_title(question)}{with_bets}.", number)


def _save(
    journal: Journal, writer: Writer, old: Question, new: Question, message: str
) -> Done[Question]:
    writer.save_questions([(old, new)])
    return journal.done(writer, new, message, old.id)


def _forecast_at(question: Question, position: int | None) -> Forecast:
    total = len(question.forecasts)
    if position is not None and not 1 <= position <= total:
        raise JournalError(
            f"Question {question.id} has {count(total, 'forecast')}; pick one from 1 to {total}."
        )
    return question.forecasts[(position or total) - 1]


def _title(question: Question) -> str:
    return f"#{question.id} {quoted(question.claim)}"


def _said(question: Question, forecast: Forecast) -> str:
    belief = kind_of(question).describe(question, forecast.belief)
    return belief if forecast.who == ME else f"{forecast.who} {belief}"


def _outcome(question: Question) -> str:
    answer = question.answer
    return "void" if answer is None else kind_of(question).describe_outcome(question, answer)
