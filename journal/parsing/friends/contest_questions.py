"""Reading a contest's questions from a list."""

import re
from datetime import datetime

from journal.model.errors import JournalError, quoted
from journal.model.friends.contest import MOST_QUESTIONS
from journal.model.questions.question import Question
from journal.model.text import searchable
from journal.parsing.lexing.tokens import text_of
from journal.parsing.line_ends import read_ends
from journal.parsing.questions.new_question import new_claim


def read_questions(text: str, at: datetime, due: str | None) -> list[Question]:
    """Return a question for each line, skipping headings and dropping the lines' numbers.

    `at` is when they are asked. `due` is the due date for lines with no "due DATE" of their own.
    """
    lines = [line for line in text.splitlines() if not re.fullmatch(r"\W*|#+ .*", line)]
    if not 0 < len(lines) <= MOST_QUESTIONS:
        raise JournalError(f"A contest takes from 1 to {MOST_QUESTIONS} questions, one a line.")
    questions: dict[str, Question] = {}
    for typed in lines:
        line = read_ends(re.sub(r"^\s*(?:[-*] \[ \]|[Qq]\d+[.:)]) ", "", typed))
        question = new_claim(text_of(line.tokens), at, line.tags, next(iter(line.dues), due))
        if questions.setdefault(searchable(question.claim), question) is not question:
            raise JournalError(f"{quoted(question.claim)} is there twice; keep one.")
    return list(questions.values())
