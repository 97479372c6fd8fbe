"""Reading a pot's guesses, and telling from them the kind of the pot's question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from journal.model.errors import JournalError, quoted
from journal.model.questions.kinds.choice import option_names
from journal.model.questions.question import VOID, Question
from journal.model.text import fold, one_line
from journal.parsing.deadlines import parse_span
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import holds
from journal.parsing.questions.kinds import READERS, read_outcome
from journal.parsing.questions.kinds.number import read_quantity


def split_guesses(text: str) -> list[str]:
    """Split text such as "me=3 Ana=4 May, Mary Ann=5" into its NAME=GUESS pairs."""
    if "=" not in text:  # "me 12, Mary Ann 8"
        parts = re.split(r"[,;] (?=\D)", text.strip())
        return [re.sub(r":? (?=[-$€£]?\d)|: ", "=", part, count=1) for part in parts]
    if re.search(r"[,;] ", text):
        return [part.strip() for part in re.split(r"[,;] (?=[^=,;]+=)", text)]
    return re.split(r" +(?=[^\s=]+ ?=)", text.strip())


def shaped_by(question: Question, guesses: Sequence[str], today: date) -> Question:
    kinds = {_kind_of(guess, today): guess for guess in guesses}
    if kinds.keys() == {"yes_no"} or kinds.keys() == {"date"}:
        return replace(question, kind=next(iter(kinds)))
    if kinds.keys() == {"number"}:
        unit = max((read_quantity(guess)[1] for guess in guesses), key=len)
        return replace(question, kind="number", unit=unit and one_line(unit, "unit"))
    if kinds.keys() & {"number", "date"}:
        one, other, *_ = map(quoted, kinds.values())
        raise JournalError(f"{one} and {other} are not alike; give all numbers, days or options.")
    options = {fold(guess): guess for guess in reversed(guesses)}
    if len(options) < 2:
        raise JournalError("Everyone guesses the same, so there is nothing to win.")
    return replace(question, kind="choice", options=option_names(reversed(options.values())))


def read_guess(question: Question, typed: str, today: date) -> str:
    if question.kind == "date":
        first, last = parse_span(typed, today)
        typed = str(last) if first == last else typed
    guess = read_outcome(question, typed, today)
    if guess == VOID:
        raise JournalError("“void” is no guess: a void pot is returned.")
    return guess


def _kind_of(guess: str, today: date) -> str:
    tokens = lex(guess)
    if holds(tokens, "CLOCK") or re.fullmatch(r"\d+:\d\d|\d+ ?h\w* ?\d+.*", guess, re.I):
        raise JournalError(f"{quoted(guess)} is a time; give each guess in minutes, as a number.")
    if len(tokens) == 1 and tokens[0].has("DATE", "MONTH", "WEEKDAY", "ORDINAL", "SHORT_DATE"):
        first, last = parse_span(guess, today)
        return "date" if first == last else "choice"
    with suppress(JournalError):
        if not re.search(r"\d", read_quantity(guess)[1]):  # "2-1" is a score.
            return "number"
    with suppress(JournalError):
        READERS["yes_no"].read_outcome(Question(""), guess)
        return "yes_no"
    return "choice"
