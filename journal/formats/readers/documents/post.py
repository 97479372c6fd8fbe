"""Reading a post: its tables and its lists."""

import re
from datetime import datetime

from journal.formats.readers.documents import dating, labelled, tree
from journal.formats.readers.documents.headings import first_year_in
from journal.formats.readers.documents.lists import ListReader, Prediction
from journal.formats.readers.documents.marks import apply_marks
from journal.formats.readers.documents.walker import Passage, walk
from journal.formats.readers.drafts import ForecastDraft, QuestionDraft
from journal.formats.readers.file_content import FileContent
from journal.formats.readers.tables import any_table
from journal.model.errors import Fix, JournalError
from journal.model.moments import in_utc, show_day
from journal.model.questions.kinds.yes_no import YES
from journal.model.sync.importing import Leftover, ParsedFile
from journal.model.text import clean_claim, clean_note, clean_tags
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.kinds import read_outcome
from journal.parsing.sync.list_items import percentages_in
from journal.parsing.sync.verdicts import judgement_doubt

_ORG_HEADLINE = re.compile(r"^\*{2,6} [A-Z]{4,9} [^*\n]*\d%[^*\n]*$", re.M)


def read(text: str, content: FileContent) -> ParsedFile:
    if _ORG_HEADLINE.search(text):
        raise JournalError("This is an Org file; export it as Markdown, or save it as a table.")
    document = tree.parse(text)
    passages, tables = walk(document.body)
    entries, passages = labelled.as_table(passages, content.now)
    tables += [entries] if entries else []
    unread = [table for table in tables if not any_table.add(table, content)]
    from_tables = list(content.questions)
    has_table = len(unread) < len(tables)
    own = dating.date_of(document, content)
    if not own and (own := dating.date_on_top(passages, content.now)):
        document = document._replace(title=document.title or passages[0].text)
    given = content.options.at or dating.date_in_prose(passages)
    at = own or given
    # In a post with a date of its own, a day in a heading may be a deadline.
    is_diary = not own
    found = _read_list(passages, at, has_table, is_diary, content)
    is_graded = any(draft.outcome for draft in from_tables) or any(
        one.verdict for one in found.predictions
    )
    if own and is_graded and dating.is_date_of_grading(own, document, found, content):
        content.graded_at, at = in_utc(own), given
        found = _read_list(passages, at, has_table, is_diary, content)
    if any(one.at for one in found.predictions):
        content.how["Made"] = "on the day that the heading above each gives"
    elif at:
        content.how["Made"] = f"on {show_day(at)}, unless an item has its own date"
    elif own or found.predictions:
        why = f"{show_day(own)} is the day of the grading" if own else "the file gives no date"
        content.advise("Made", f"unknown, since {why}", Fix.SAY_WHEN_MADE)
    content.default_time = at
    year = first_year_in(document.title) or dating.year_in_opening(passages, found)
    for one in found.predictions:
        one.year = one.year or year
    _add_all(found, at, content)
    for table in unread:
        if any(percentages_in(cell) for row in table for cell in row.cells):
            if not found.predictions and not has_table:
                raise any_table.refusal(table, content.options)
            content.skip(table[0].number, "This table has no question and probability columns.")
    if not found.predictions and not has_table:
        raise JournalError(
            "No predictions were found; a table needs question and probability columns, "
            "and a list needs lines like “It rains: 70%”."
        )
    return content.finish("list" if found.predictions else "table")


def _read_list(
    passages: list[Passage],
    at: datetime | None,
    has_table: bool,
    is_diary: bool,
    content: FileContent,
) -> ListReader:
    found = ListReader(passages, at and in_utc(at), has_table, content.now if is_diary else None)
    found.read(content.tracked("Reading", passages, counted=False))
    content.how |= apply_marks(found.predictions, content.options.marks, passages)
    return found


def _add_all(found: ListReader, at: datetime | None, content: FileContent) -> None:
    for row, reason in found.skipped:
        content.skip(row, reason)
    _check_judgements(found.predictions, content)
    for one in content.tracked("Checking", found.predictions):
        try:
            content.questions.append(_draft(one, at, content))
        except JournalError as error:
            outcome, notes = one.verdict.meaning if one.verdict else "", "\n".join(one.notes)
            leftover = Leftover(
                one.lead + one.item.line, outcome, one.at or at, one.tags, notes.strip()
            )
            content.refuse(one.passage.number, error, leftover)


def _check_judgements(predictions: list[Prediction], content: FileContent) -> None:
    """Raise a doubt if a verdict on a claim below 50% could mean "I was right" or "it happened".

    A tick usually means that it happened, but a tick on most such claims probably means "I was
    right".
    """
    if content.options.right_means:
        return
    unlikely = [
        (one.passage.number, one.verdict)
        for one in predictions
        if one.verdict and isinstance(one.belief, float) and one.belief < 0.5
    ]
    signs = [verdict for _, verdict in unlikely if verdict.is_sign]
    ticks = sum(verdict.meaning == YES for verdict in signs)
    for row, verdict in unlikely:
        if verdict.judges():
            raise judgement_doubt(row, verdict.meaning)
        if verdict.is_sign and verdict.meaning == YES and ticks >= max(3, 0.6 * len(signs)):
            raise judgement_doubt(row, "✓")


def _draft(one: Prediction, at: datetime | None, content: FileContent) -> QuestionDraft:
    question = one.item.reading.required()
    forecast, outcome = question.forecasts[0], None
    beliefs = [forecast.belief, *map(parse_probability, one.item.updates)]
    if one.verdict:
        chance = beliefs[-1] if isinstance(beliefs[-1], float) else 1
        outcome = one.verdict.outcome(chance, content.options.right_means, one.verdict.is_sign)
    as_written = re.split(r":? [<>]?[\d.]+ ?%", one.item.line)[0]
    return QuestionDraft(
        clean_claim(one.claim),
        due=question.due,
        outcome=outcome and read_outcome(question, outcome),
        tags=clean_tags(question.tags + one.tags),
        kind=question.kind,
        options=question.options,
        unit=question.unit,
        notes=clean_note("\n".join(filter(None, [forecast.note, *one.notes]))),
        said=[ForecastDraft(forecast.who, belief, one.at or at) for belief in beliefs],
        may_guess_due=False,
        other_claims=tuple({question.claim, as_written} - {one.claim}),
        year=one.year,
    )
