"""Reading a choice's options and their chances: “Red 35% | Blue 60%”."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from journal.model.errors import JournalError, quoted
from journal.model.questions.kinds.choice import option_chances, option_names
from journal.model.questions.option_chances import OptionChances
from journal.model.questions.question import VOID, Question
from journal.model.text import pick
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import text_of
from journal.parsing.probabilities import is_probability, looks_like_probability, parse_probability
from journal.parsing.questions.kinds.base import KindReader


def split_option(part: str) -> tuple[str, str] | None:
    """Return the name and the chance in "Red 35%", or None unless it has both."""
    name, _, figure = part.strip().rpartition(" ")
    tokens = lex(part)
    for size in (2, 1):
        if len(tokens) > size and is_probability(tokens[-size:]):
            return text_of(tokens[:-size]).removesuffix(":"), text_of(tokens[-size:])
    # In "5 March 20" the last figure was read as a part of the date.
    return (name, figure) if name and looks_like_probability(figure) else None


def _bare_chances(text: str) -> list[str]:
    """Return the chances if `text` gives them without names, as in "30 50 20"."""
    parts = [part.strip() for part in text.split("|")] if "|" in text else text.split()
    return parts if all(map(looks_like_probability, parts)) else []


def _named_chances(text: str) -> list[tuple[str, float]]:
    named = []
    for part in filter(str.strip, text.split("|")):
        option = split_option(part)
        if not option:
            raise JournalError(
                f"The option {quoted(part)} needs a name and a probability, as in “Red 35%”."
            )
        named.append((option[0], parse_probability(option[1])))
    return named


class ChoiceReader(KindReader[OptionChances]):
    def recognises(self, text: str) -> bool:
        return "|" in text

    def accepts_loosely(self, text: str) -> bool:
        return split_option(text) is not None or len(_bare_chances(text)) > 1

    def shape(self, question: Question, text: str) -> Question:
        return replace(question, options=option_names(name for name, _ in _named_chances(text)))

    def read(self, question: Question, text: str) -> OptionChances:
        bare = _bare_chances(text)
        if len(bare) > 1 and len(bare) in (len(question.options) - 1, len(question.options)):
            in_order = zip(question.options, map(parse_probability, bare), strict=False)
            return option_chances(question.options, in_order)
        return option_chances(question.options, _named_chances(text))

    def from_cells(self, cells: Mapping[str, str], chance: Callable[[str], float]) -> str | None:
        return cells["choices"] or None

    def read_outcome(self, question: Question, text: str) -> str:
        return pick(text, (*question.options, VOID), "one of this question's options")
