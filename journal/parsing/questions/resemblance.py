"""Whether a new claim is an open question over again."""

from journal.model.text import searchable
from journal.parsing.lexing.lexer import lex

# The share of their words that two claims must have in common.
_ALIKE = 0.7


def key_words(claim: str) -> set[str]:
    """Return the words that carry a claim's meaning, without their endings or its dates."""
    tokens = (one for one in lex(claim) if one.has("TERM", "AMOUNT", "PAIR", "LINK", "NEGATION"))
    return {searchable(one.text).removesuffix("s") for one in tokens if not one.has("MONTH")}


def likeness(new: str, old: str, is_update: bool) -> float:
    """Return how alike two claims are, from 0 to 1, or 0 if that is too little to ask about.

    A line that says it is an update may name its question in fewer words.
    """
    new_words, old_words = key_words(new), key_words(old)
    shared, in_either = len(new_words & old_words), len(new_words | old_words)
    is_alike = shared and shared >= _ALIKE * (len(new_words) if is_update else in_either)
    return shared / in_either if is_alike else 0
