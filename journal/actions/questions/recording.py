"""Recording questions, and adding or correcting their forecasts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from journal.actions.journal import Done, Journal
from journal.actions.questions.targets import title
from journal.model.betting.bet import Bet, Side
from journal.model.betting.bet_terms import slip_lines
from journal.model.errors import JournalError, quoted
from journal.model.keys import Ref
from journal.model.moments import local_day, show_due
from journal.model.questions.entries import with_notes
from journal.model.questions.kinds import kind_of, warnings
from journal.model.questions.question import Correction, Forecast, Question
from journal.model.text import (
    ME,
    clean_name,
    clean_note,
    count,
    fold,
    listed,
)
from journal.parsing.questions.kinds import read_belief
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.result import Reading
from journal.store.writer import Writer


def read(journal: Journal, line: str, due: str | None = None, at: str | None = None) -> Reading:
    from journal.parsing.typed import read_typed  # Late: only a new line needs its rules.

    reading = read_typed(line, journal.moment(at), due, partial(is_known, journal))
    if at and reading.slip and not reading.slip.made:
        reading = reading._replace(slip=reading.slip._replace(made=at))
    return with_me(journal, [reading])[0]


def read_form(journal: Journal, form: PredictionForm, at: str | None = None) -> Reading:
    from journal.parsing.questions import reader  # Late, as above.

    return with_me(journal, [reader.read_form(form, journal.moment(at))])[0]


def is_known(journal: Journal, name: str) -> bool:
    with journal.reading() as reader:
        return reader.person(name) is not None


def with_me(journal: Journal, readings: Sequence[Reading]) -> list[Reading]:
    """Return the readings with your own name replaced by "me", as they will be stored."""
    forecasts = (f for one in readings if one.question for f in one.question.forecasts)
    if all(f.who == ME for f in forecasts) and not any(one.bet for one in readings):
        return list(readings)  # Most lines name nobody, and need not open the journal.
    with journal.reading() as reader:
        own_name = reader.own_name()
    return [reading.with_me(own_name) for reading in readings]


def add(
    journal: Journal, line: str, *, due: str | None = None, at: str | None = None, note: str = ""
) -> Done[Question]:
    return add_reading(journal, noted(journal, read(journal, line, due, at), note))


def add_reading(journal: Journal, reading: Reading) -> Done[Question]:
    reading.required()
    with journal.writing(create=True) as writer:
        (stored,) = store_readings(writer, [reading])
        question, bets = stored.required(), stored.bets
        numbers = listed(str(bet.id) for bet in bets)
        what = f"bet{'s' if bets[1:] else ''} {numbers} on " if bets else ""
        added = f"Added {what}#{question.id} {summary(question, bets)}."
        message = " ".join([added, *remarks(stored)])
        return journal.done(writer, question, message, question.id)


def add_all(journal: Journal, readings: Sequence[Reading]) -> Done[list[Reading]]:
    """Add all the readings as one change."""
    if not readings:
        raise JournalError("There is no prediction to add; give one on each line.")
    with journal.writing(create=True) as writer:
        added = store_readings(writer, readings)
        first, last = (added[place].required().id for place in (0, -1))
        numbers = f"#{first}" + (f" to #{last}" if len(added) > 1 else "")
        bets = sum(len(reading.bets) for reading in added)
        counts = {"prediction": sum(not reading.bets for reading in added), "bet": bets}
        what = listed(count(n, noun) for noun, n in counts.items() if n)
        return journal.done(writer, added, f"Added {what}: {numbers}.")


def store_readings(writer: Writer, readings: Sequence[Reading]) -> list[Reading]:
    """Store the readings, and return them with their numbers and the journal's spellings."""
    own_name = writer.own_name()
    readings = [reading.with_me(own_name) for reading in readings]
    added = writer.add_questions([reading.required() for reading in readings])
    stored = list(zip(readings, writer.questions([q.id for q in added]), strict=True))
    bets = [replace(bet, question_id=question.id) for read, question in stored for bet in read.bets]
    numbered = iter(store_bets(writer, bets))
    return [
        read._replace(question=question, bets=[next(numbered) for _ in read.bets])
        for read, question in stored
    ]


def store_bets(writer: Writer, bets: Sequence[Bet]) -> list[Bet]:
    if not bets:
        return []
    name_of, unit_of = cache(writer.spelling), cache(writer.unit_spelling)

    def spelled(bet: Bet) -> Bet:
        yes, no = (Side(name_of(side.who or ME), side.stake) for side in (bet.yes, bet.no))
        return replace(bet, yes=yes, no=no, unit=unit_of(bet.unit))

    return writer.add_bets(list(map(spelled, bets)))


def noted(journal: Journal, reading: Reading, note: str) -> Reading:
    """Return the reading with `note` as its question's notes, dated like its first forecast."""
    if not (question := reading.question):
        return reading
    at = question.forecasts[0].at if question.forecasts else question.reviewed
    entries = with_notes((), clean_note(note), at or journal.now())
    return reading._replace(question=replace(question, entries=entries))


def remarks(reading: Reading) -> list[str]:
    """Return the remarks and warnings to show about a line that was understood."""
    question = reading.required()
    return [*reading.remarks, *warnings(question, (f.belief for f in question.forecasts))]


def summary(question: Question, bets: Sequence[Bet] = ()) -> str:
    """Return a line that tells the user how a new question was understood."""
    due = f"due {show_due(question.due)}" if question.due else "no due date"
    due += f", every {question.repeats.every}" if question.repeats else ""
    told = [*(_said(question, forecast) for forecast in question.forecasts), due]
    told += [f"because {quoted(f.note)}" for f in question.forecasts if f.note]
    terms = ""
    if bets:
        _, if_so, if_not, when = slip_lines(question, bets)
        lines = [if_so, if_not, when] if question.resolution else [if_so, if_not]
        terms = f". {' '.join(lines).rstrip('.')}"
    return f"{quoted(question.claim)}: {', '.join(told)}{terms}"


def update(
    journal: Journal,
    ref: Ref,
    belief: str,
    *,
    who: str = ME,
    at: str | None = None,
    note: str = "",
) -> Done[Question]:
    return update_together(journal, ref, [(who, belief)], at=at, note=note)


def start_round(journal: Journal, ref: Ref, names: Sequence[str]) -> tuple[Question, list[str]]:
    """Return the question and the people who will forecast it in turn. Nothing is stored."""
    from journal.store.friends import sealing  # Late: adding a question does not need it.

    with journal.reading() as reader:
        question = reader.question(ref)
        is_sealed = question.id in sealing.sealed_ids(reader, journal.now())
        players = {fold(who): who for who in map(reader.spelling, map(clean_name, names))}
    if question.resolution:
        raise JournalError(f"Question {question.id} is resolved; a round needs an open question.")
    if len(players) < 2:
        raise JournalError("A round needs two people or more; name them, with “me” for you.")
    if is_sealed and ME not in players:
        raise JournalError("A round ends by showing this contest's answers, so you must play too.")
    return question, list(players.values())


def update_together(
    journal: Journal,
    ref: Ref,
    beliefs: Sequence[tuple[str, str]],
    *,
    at: str | None = None,
    note: str = "",
) -> Done[Question]:
    """Add several people's forecasts at one moment, as after a round at the table."""
    with journal.writing() as writer:
        old, people = writer.question(ref), [writer.spelling(clean_name(who)) for who, _ in beliefs]
        moment = journal.moment(at) if at else old.next_moment(journal.now(), people)
        new = [
            Forecast(who, read_belief(old, text, local_day(moment)), moment, clean_note(note))
            for who, (_, text) in zip(people, beliefs, strict=True)
        ]
        late = " It came after the resolution, so it is not scored." if old.is_late(new[0]) else ""
        message = f"Forecast on {title([old])}: {listed(_said(old, f) for f in new)}.{late}"
        message = " ".join([message, *warnings(old, (forecast.belief for forecast in new))])
        return _save(journal, writer, old, old.adding(new), message)


def keep(journal: Journal, ref: Ref) -> Done[Question]:
    """Record that your forecast on a question still stands.

    On a repeating question that you have not forecast this time, copy your forecast of last time.
    """
    with journal.writing() as writer:
        old = writer.question(ref)
        series, own = writer.series(old), old.latest_by(ME)
        if old.resolution:
            raise JournalError(f"Question {old.id} is resolved; there is no forecast to keep.")
        if not own and series and series.last is not None:
            own = Forecast(ME, series.last, old.next_moment(journal.now(), [ME]))
            message = f"Forecast on {title([old])}: {_said(old, own)}, as last time."
            return _save(journal, writer, old, old.adding([own]), message)
        if old.series and not old.forecasts:
            raise JournalError(f"Question {old.id} has no earlier figure to keep; give one.")
        message = f"Kept {title([old])}" + (f" at {_said(old, own)}." if own else " as it is.")
        return _save(journal, writer, old, replace(old, reviewed=journal.now()), message)


def correct(
    journal: Journal,
    ref: Ref,
    forecast: Ref | None = None,
    *,
    belief: str | None = None,
    who: str | None = None,
) -> Done[Question]:
    """Correct a mistake in a forecast (by default the last), replacing the forecast."""
    with journal.writing() as writer:
        old = writer.question(ref)
        slip = mended = _pick_forecast(old, forecast)
        if who is not None:
            mended = replace(mended, who=writer.spelling(clean_name(who)))
        if belief is not None and (meant := read_belief(old, belief, journal.today)) != slip.belief:
            first_entered = slip.correction.replaced if slip.correction else slip.belief
            correction = Correction(journal.now(), first_entered)
            mended = replace(mended, belief=meant, correction=correction)
        new = replace(old, forecasts=tuple(mended if f is slip else f for f in old.forecasts))
        message = f"Corrected {title([old])}: {_said(old, slip)} to {_said(old, mended)}."
        return _save(journal, writer, old, new, message)


def remove_forecast(journal: Journal, ref: Ref, forecast: Ref | None) -> Done[Question]:
    with journal.writing() as writer:
        old = writer.question(ref)
        gone = _pick_forecast(old, forecast)
        if len(old.forecasts) == 1:
            raise JournalError("That is the only forecast; correct it, or delete the question.")
        new = replace(old, forecasts=tuple(f for f in old.forecasts if f is not gone))
        message = f"Removed a forecast from {title([old])}: {_said(old, gone)}."
        return _save(journal, writer, old, new, message)


def _save(
    journal: Journal, writer: Writer, old: Question, new: Question, message: str
) -> Done[Question]:
    from journal.store.friends import sealing  # Late: adding a question does not need it.

    writer.save_questions([(old, new)])
    if old.id in sealing.sealed_ids(writer, journal.now()):
        message = sealing.without_answers(message)
    return journal.done(writer, new, message, old.id)


def _pick_forecast(question: Question, ref: Ref | None) -> Forecast:
    """Return the forecast with this key or position (from 1), or the last if `ref` is None."""
    total = len(question.forecasts)
    if isinstance(ref, str):
        for forecast in question.forecasts:
            if forecast.key == ref:
                return forecast
        raise JournalError("That forecast is gone: it was removed or undone in another window.")
    if not total:
        raise JournalError(f"Question {question.id} has no forecast yet; add one.")
    if ref is not None and not 1 <= ref <= total:
        raise JournalError(
            f"Question {question.id} has {count(total, 'forecast')}; pick one from 1 to {total}."
        )
    return question.forecasts[(ref or total) - 1]


def _said(question: Question, forecast: Forecast) -> str:
    belief = kind_of(question).describe(question, forecast.belief)
    return belief if forecast.who == ME else f"{forecast.who} {belief}"
