"""Finding the open question that a new line says again, and updating that one in its place."""

from journal.actions.journal import Done, Journal
from journal.actions.questions import recording
from journal.model.questions.question import Question
from journal.parsing.questions.resemblance import key_words, likeness
from journal.parsing.result import Reading
from journal.store.questions import selecting


def resembled(journal: Journal, reading: Reading) -> Question | None:
    """Return the open question that the reading's claim is most like, if it is very like one."""
    new = reading.question
    if new is None or reading.bets or new.repeats or not journal.exists():
        return None
    words = sorted(key_words(new.claim), key=lambda word: (-len(word), word))
    with journal.reading() as reader:
        # "It rains tomorrow" is a new question each day, so the due dates must agree.
        is_any_date = reading.is_update or new.due is None
        ids = selecting.open_ids_with(reader, words, new.kind, None if is_any_date else new.due)
        found = [old for old in reader.questions(ids) if old.options == new.options]
    scores = [likeness(new.claim, old.claim, reading.is_update) for old in found]
    return found[scores.index(max(scores))] if any(scores) else None


def update_from(
    journal: Journal, question: Question, reading: Reading, at: str | None = None, note: str = ""
) -> Done[Question]:
    """Add the reading's forecasts to an existing question."""
    form = reading.form
    assert form
    beliefs, reason = [(form.who, form.belief), *form.others], form.reason
    note = "\n".join(filter(None, [reason, note]))
    return recording.update_together(journal, question.key, beliefs, at=at, note=note)
