"""Making a contest, and entering its answers."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from journal.actions.betting.offers import one_person
from journal.actions.journal import Done, Journal
from journal.model.errors import UNKNOWN, JournalError, quoted
from journal.model.friends.contest import Contest
from journal.model.moments import (
    end_of,
    in_local_zone,
    in_utc,
    local_day,
    show_day,
    show_due,
    start_of,
)
from journal.model.questions.kinds import kind_of
from journal.model.questions.probability import exact_percent
from journal.model.questions.question import Forecast, Question
from journal.model.text import ME, count, fold, listed, one_line, pick, whom
from journal.parsing.deadlines import parse_due
from journal.parsing.friends.answers import Item
from journal.parsing.friends.contest_questions import read_questions
from journal.parsing.friends.messages import times_of
from journal.parsing.friends.replies import read_reply
from journal.parsing.written_dates import read_written
from journal.store.friends import contests
from journal.store.friends.identity import load_identity
from journal.store.reader import Reader

_MOST_DOUBTS_TOLD = 5


class Sheet(NamedTuple):
    """A contest and its questions, without forecasts, keyed by their number in the contest."""

    contest: Contest
    questions: dict[int, Question]
    # The name that friends know you by.
    owner: str | None


def every(journal: Journal) -> list[Contest]:
    with journal.reading() as reader:
        return contests.load(reader)


def sheet(journal: Journal, name: str) -> Sheet:
    with journal.reading() as reader:
        return load_sheet(reader, name)


def load_sheet(reader: Reader, name: str) -> Sheet:
    known = {contest.name: contest for contest in contests.load(reader)}
    contest = known[pick(name, known, "a contest in this journal")]
    ids = reader.ids_by_key(contest.questions)
    found = {q.key: q for q in reader.questions(list(ids.values()), only_forecasts=())}
    numbered = {n: found[key] for n, key in enumerate(contest.questions, 1) if key in found}
    return Sheet(contest, numbered, load_identity(reader).owner)


def create(
    journal: Journal,
    name: str,
    text: str,
    closes: str,
    due: str | None = None,
    at: str | None = None,
) -> Done[Sheet]:
    name, opened = one_line(name, "contest's name"), journal.moment(at)
    questions, closes_at = read_questions(text, opened, due), _closing(closes, opened)
    with journal.writing(create=True) as writer:
        if any(fold(contest.name) == fold(name) for contest in contests.load(writer)):
            raise JournalError(f"There is a contest {quoted(name)} already; pick another name.")
        added = writer.add_questions(questions)
        contests.save(writer, [Contest(name, opened, closes_at, tuple(q.key for q in added))])
        numbers = f"{count(len(added), 'question')}, #{added[0].id} to #{added[-1].id}"
        message = f"Opened {quoted(name)}: {numbers}. It closes on {closing_time(closes_at)}."
        return journal.done(writer, load_sheet(writer, name), message)


def move_close(journal: Journal, name: str, closes: str) -> Done[Sheet]:
    with journal.writing() as writer:
        contest = load_sheet(writer, name).contest
        now = journal.now()
        closes_at = now if fold(closes) == "now" else _closing(closes, contest.opened_at, now)
        contests.save(writer, [replace(contest, closes_at=closes_at)])
        message = f"{quoted(contest.name)} now closes on {closing_time(closes_at)}."
        return journal.done(writer, load_sheet(writer, name), message)


def delete(journal: Journal, name: str) -> Done[Sheet]:
    with journal.writing() as writer:
        found = load_sheet(writer, name)
        contests.delete(writer, [found.contest])
        message = (
            f"Deleted the contest {quoted(found.contest.name)}; its questions and answers stay."
        )
        return journal.done(writer, found, message)


class ReadReply(NamedTuple):
    # The answers, keyed by the question's number in the contest.
    items: dict[int, Item]
    # What to ask about the reply as a whole, if anything.
    doubt: str = ""
    # When it was sent, if a pasted chat says.
    sent: str | None = None

    @property
    def is_plain(self) -> bool:
        return not (self.doubt or any(item.problem for item in self.items.values()))


def read(found: Sheet, person: str, text: str, now: datetime, at: str | None = None) -> ReadReply:
    """Read a person's reply to the contest. `at` is when they sent it, if the user has said."""
    numbers = range(1, len(found.contest.questions) + 1)
    claims = [found.questions[n].claim if n in found.questions else "" for n in numbers]
    reply = read_reply(text, claims, person)
    items = {n: item for n, item in zip(numbers, reply.items, strict=True) if n in found.questions}
    opened = start_of(local_day(found.contest.opened_at))
    times = (
        [] if at else [one for one in times_of(reply.day, reply.time, now) if opened <= one <= now]
    )
    doubt = reply.doubt
    if times[1:] and not doubt:
        day = show_day(local_day(times[0]))
        doubt = f"{quoted(reply.day)} could be day first or month first. Was it sent on {day}?"
    return ReadReply(items, doubt, f"{in_local_zone(times[0]):%Y-%m-%d %H:%M}" if times else at)


def required(reply: ReadReply) -> ReadReply:
    """Return the reply if nothing in it is in doubt. Otherwise refuse it, with what was read."""
    if reply.is_plain:
        return reply
    doubts = [f"Number {n}: {item.problem}" for n, item in reply.items.items() if item.problem]
    figures = (
        f"{n}. {UNKNOWN if item.chance is None else exact_percent(item.chance)}"
        for n, item in reply.items.items()
        if item.problem or item.chance is not None
    )
    example = " ".join(figures) or "1. 70 2. 35"
    told = " ".join(filter(None, [reply.doubt, *doubts[:_MOST_DOUBTS_TOLD]]))
    raise JournalError(f"Nothing was stored. {told} Check it, and enter it like “{example}”.")


def enter(
    journal: Journal, name: str, person: str, items: Mapping[int, Item], at: str | None = None
) -> Done[dict[int, float]]:
    required(ReadReply(dict(items)))
    chances = {n: item.chance for n, item in items.items() if item.chance is not None}
    with journal.writing() as writer:
        found, moment = load_sheet(writer, name), journal.moment(at)
        chances = {n: chance for n, chance in chances.items() if n in found.questions}
        if not chances:
            raise JournalError("The reply answers no question; it should look like “1. 70 2. 35”.")
        who = one_person(writer, person)
        before = writer.questions([found.questions[n].id for n in chances])
        pairs = [
            (
                old,
                _answered(
                    old, Forecast(who, chance, moment if at else old.next_moment(moment, [who]))
                ),
            )
            for old, chance in zip(before, chances.values(), strict=True)
        ]
        writer.save_questions(pairs)
        changed = [
            f"{n} to {kind_of(old).describe(old, chances[n])}" if who == ME else str(n)
            for n, (old, new) in zip(chances, pairs, strict=True)
            if old != new and old.latest_by(who)
        ]
        blank = [str(n) for n in found.questions if n not in chances]
        known = [str(n) for n in chances if found.questions[n].is_late(Forecast(who, 0.5, moment))]
        answered = f"{len(chances)} of {count(len(found.questions), 'answer')}"
        sentences = [
            f"Entered {answered} for {whom(who)} in {quoted(found.contest.name)}.",
            f"Not in this reply: {listed(blank)}." if 0 < len(blank) < len(chances) else "",
            f"Changed: {listed(changed)}." if changed else "",
            f"Resolved already, and so not scored: {listed(known)}." if known else "",
            "It came after the close, so it is not ranked."
            if moment > found.contest.closes_at
            else "",
        ]
        return journal.done(writer, chances, " ".join(filter(None, sentences)))


def closing_time(closes_at: datetime) -> str:
    day = local_day(closes_at)
    return show_due(day) + (
        "" if closes_at == end_of(day) else f" at {in_local_zone(closes_at):%H:%M}"
    )


def _answered(question: Question, answer: Forecast) -> Question:
    """Return the question with this answer added, unless it repeats the person's latest."""
    kind_of(question).check(question, answer.belief)
    standing = question.latest_by(answer.who)
    is_same = standing and standing.belief == answer.belief
    is_earlier = standing and standing.at and answer.at and answer.at < standing.at
    return question if is_same and not is_earlier else question.adding([answer])


def _closing(typed: str, opened: datetime, now: datetime | None = None) -> datetime:
    """Return the closing time that was typed. A day with no time means the end of that day."""
    if ":" in typed and (written := read_written(typed)).has_year:
        closes_at = in_utc(written.when)
    else:
        closes_at = end_of(parse_due(typed, local_day(now or opened)))
    if closes_at < opened:
        raise JournalError("It would close before it opens; give a later date, or backdate it.")
    return closes_at
