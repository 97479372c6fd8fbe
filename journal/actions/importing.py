"""Importing a file: one transaction, one undo, and nothing added twice."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from journal.actions.journal import Done, Journal
from journal.actions.merging import Plan, plan_merge
from journal.formats import detect
from journal.model.archive import differences, filled_in
from journal.model.errors import JournalError, printable, quoted
from journal.model.importing import (
    FILE_LIMIT,
    ImportOptions,
    Progress,
    Reading,
    no_progress,
    too_large,
)
from journal.model.kinds import kind_of
from journal.model.question import Forecast, Question
from journal.model.text import ME, count, fold, listed
from journal.store.reader import Reader

_BATCH = 5_000


def read_file(
    journal: Journal, path: Path, options: ImportOptions, progress: Progress = no_progress
) -> Reading:
    try:
        if path.stat().st_size > FILE_LIMIT:
            raise too_large()
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)  # A pipe or a device does not know its size.
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "bad name"
        raise JournalError(f"Cannot read {path} ({cause.lower()}); check the path.") from None
    if len(data) > FILE_LIMIT:
        raise too_large()
    if not data.strip():
        raise JournalError(f"{path} is empty; there is nothing to import.")
    return detect.read(data, options, journal.now(), progress)


def preview(journal: Journal, reading: Reading) -> Done[Plan]:
    with journal.reading() as reader:
        plan = _plan(reader, reading)
    return Done(plan, f"Would import {_summary(plan)}.")


def store(
    journal: Journal, reading: Reading, name: str, progress: Progress = no_progress
) -> Done[Plan]:
    with journal.writing(create=True) as writer:
        plan = _plan(writer, reading)
        numbers = dict(plan.numbers)
        writer.forget_deletions(plan.revived)
        writer.delete_questions([question.id for question in plan.removed])
        for start in range(0, len(plan.added), _BATCH):
            progress("Saving", start / len(plan.added))
            batch = plan.added[start : start + _BATCH]
            stored = writer.add_questions(batch)
            numbers |= {given.id: kept.id for given, kept in zip(batch, stored, strict=True)}
        writer.save_questions(plan.revised)
        writer.add_bets(replace(b, question_id=numbers[b.question_id]) for b in plan.added_bets)
        writer.save_bets(plan.revised_bets)
        writer.add_payments(plan.added_payments)
        writer.save_payments(plan.revised_payments)
        writer.add_deletions(plan.deletions)
        return journal.done(writer, plan, f"Imported {_summary(plan)} from {printable(name)}.")


def _summary(plan: Plan) -> str:
    extras = {
        "resolution": plan.resolutions,
        "bet": len(plan.added_bets),
        "payment": len(plan.added_payments),
        "edit": plan.edits,
        "deletion": len(plan.removed),
    }
    parts = [count(len(plan.added), "new question"), count(plan.forecasts, "forecast")]
    return ", ".join(parts + [count(n, noun) for noun, n in extras.items() if n])


def _plan(reader: Reader, reading: Reading) -> Plan:
    if reading.is_journal:
        return plan_merge(reader, reading.archive)
    incoming, deleted = reading.archive.questions, reader.deletions()
    aliases = (key for keys in reading.aliases.values() for key in keys)
    present = reader.questions_by_key([*(question.key for question in incoming), *aliases])
    plan = Plan()
    for theirs in incoming:
        if theirs.key in deleted:
            plan.conflicts.append(f"{quoted(theirs.claim)} was deleted here, and stays deleted.")
        elif twin := next(
            filter(None, map(present.get, reading.aliases.get(theirs.key, ()))), None
        ):
            plan.conflicts.append(
                f"#{twin.id} is now another kind of question in the file; it was left alone."
            )
        elif (ours := present.get(theirs.key)) is None:
            plan.added.append(theirs)
        elif (ours.kind, ours.options) != (theirs.kind, theirs.options):
            plan.conflicts.append(f"#{ours.id} has other options in the file; it was left alone.")
        else:
            new = [f for f in _new_forecasts(ours, theirs, plan) if f.key not in deleted]
            revised = filled_in(ours, theirs).adding(new)
            plan.revise(ours, revised)
            # Rewording and retagging are expected, and the file's version is no news.
            if kept := [
                name for name in differences(revised, theirs) if name not in ("claim", "tags")
            ]:
                plan.conflicts.append(
                    f"#{ours.id} differs from the file in {listed(kept)}; yours was kept."
                )
    plan.conflicts[:] = dict.fromkeys(plan.conflicts)
    return plan


def _new_forecasts(ours: Question, theirs: Question, plan: Plan) -> list[Forecast]:
    by_key = {forecast.key: forecast for forecast in ours.forecasts}
    keys = {forecast.key for forecast in theirs.forecasts}
    # The same forecast has another key if its row lost the one that the CSV export gave it.
    alike = Counter((fold(f.who), f.at, f.belief) for f in ours.forecasts if f.key not in keys)
    new = []
    for forecast in theirs.forecasts:
        content = (fold(forecast.who), forecast.at, forecast.belief)
        if known := by_key.get(forecast.key):
            if known.belief != forecast.belief:
                there, here = (kind_of(ours).describe(ours, f.belief) for f in (forecast, known))
                plan.conflicts.append(f"#{ours.id} has {there} in the file; your {here} was kept.")
            if known.who != ME == forecast.who and "who" not in known.stamps:
                plan.conflicts.append(
                    f"Your forecasts are here already, as {known.who}; rename {known.who} to “me”."
                )
        elif alike[content]:
            alike[content] -= 1
        else:
            new.append(forecast)
    return new
