"""The chance that a reply gives one question, or the doubt that the words with it raise."""

from decimal import Decimal
from typing import NamedTuple

from journal.model.errors import JournalError, quoted
from journal.parsing.friends.placing import ENDS_CLAUSE, Found, Said
from journal.parsing.friends.reply_rules import ASIDES, PLEASANTRIES, Part
from journal.parsing.friends.reply_tokens import Claims
from journal.parsing.lexing.tokens import Token, Tokens, holds, position_of, text_of
from journal.parsing.probabilities import parse_probability
from journal.parsing.result import Answer, LineDoubt

_SOMEONE = ("he", "she", "they", "it", "we")


class Item(NamedTuple):
    """What a reply says on one question: a chance, a problem with its figure, or nothing."""

    typed: str = ""
    chance: float | None = None
    problem: JournalError | None = None


class Scale(NamedTuple):
    """What a reply's numbers without "%" count out of, as far as all of them together show."""

    bare: list[Decimal]
    is_out_of_ten: bool

    def chances(self, number: Decimal) -> list[str]:
        top = max(self.bare, default=number)
        of_100, of_10, of_1 = (f"{(number * times).normalize():f}%" for times in (1, 10, 100))
        if self.is_out_of_ten and top <= 10:
            return [of_10]
        if top <= 1 and any(0 < other < 1 for other in self.bare):
            return [of_1]
        if 0 < number < 1 or number == top == 1:
            return [of_100, of_1]
        return [of_100, of_10] if number and top <= 10 and len(self.bare) > 2 else [of_100]


def read_answer(tokens: Tokens, given: list[Said], scale: Scale, claims: Claims) -> Item:
    """Return what the stretches of the reply in `given` say on their question."""
    if not given:
        return Item()
    said = given[-1]
    words = tokens[said.start : said.end]
    typed = " ".join(text_of(words).split())
    figures = [one.found for one in given if one.found and one.found.meaning is not Part.SKIP]
    if not figures:
        return Item(typed, None, None if said.found else _doubt_of_words(words, typed))
    chances = list(dict.fromkeys(chance for one in figures for chance in _chances(one, scale)))
    is_qualified = figures[0].get("bound") or ASIDES.every(words)
    is_a_part = holds(tokens[said.start : figures[0].start][-1:], "DURATION")  # "4 hours 45"
    try:
        if len(chances) > 1 or said.found is not figures[-1] or is_qualified or is_a_part:
            raise _doubt(f"{quoted(typed)} is not one figure. What is meant?", chances)
        chance = parse_probability(chances[0])
        if _may_be_of_something_else(tokens, said, figures[-1], chance, claims):
            either = [f"{round(100 - chance * 100, 6):g}%", chances[0]]
            raise _doubt(f"{quoted(typed)}: what is the chance that it does happen?", either)
    except JournalError as problem:
        return Item(typed, None, problem)
    return Item(typed, chance)


def _doubt_of_words(words: Tokens, typed: str) -> LineDoubt | None:
    """Return the doubt about an answer with no figure, or None if it only quotes its question."""
    if holds(words, "yes", "no"):
        return _doubt(f"{quoted(typed)} does not say how sure; it needs a figure.", [])
    is_blank = all(word.labels == {"TOPIC"} or word.has("BREAK") for word in words)
    return None if is_blank else _doubt(f"{quoted(typed)} gives no figure. What is meant?", [])


def _chances(found: Found, scale: Scale) -> list[str]:
    """Return each probability that a figure could mean."""
    tokens = found.get("figure")
    amounts = [amount for token in tokens for amount in token.amounts]
    if found.get("pair"):  # "change 3 to 10"
        return scale.chances(found.get("pair")[0].amounts[1].value)
    if found.get("even") or (tokens[0].has("SPLIT") and amounts[0] == amounts[1]):
        return ["50%"]
    if len(tokens) == 1 and tokens[0].has("NUMBER"):
        return scale.chances(amounts[0].value)
    if tokens[0].has("PERCENT", "SHARE", "RATIO") or tokens[-1].has("against", "on"):
        return [text_of(tokens)]
    return [f"{amount.digits}%" for amount in amounts]


def _may_be_of_something_else(
    tokens: Tokens, said: Said, figure: Found, chance: float, claims: Claims
) -> bool:
    """Return whether the words with a figure may make it the chance of another event."""
    if figure.meaning is not Part.FIGURE:
        return False
    breaks = (at + 1 for at in range(said.start, figure.start) if _ends_clause(tokens, at))
    start = max(breaks, default=said.start)
    end = position_of(tokens[: said.end], ("BREAK", "and"), figure.end)
    before = _unexplained(tokens[start : figure.start], said.number, claims)
    after = _unexplained(tokens[figure.end : end], said.number, claims)
    # The event is told in other words: "80 he's gone", "80% the Rovers bottle it".
    has_subject = holds(tokens[start:end], "TOPIC", *_SOMEONE)
    if has_subject and holds([*before, *after], "TERM", "NEGATION", "AMOUNT", "under", "below"):
        return True
    if holds(before, "NEGATION", "up", "down") or holds(after, "against"):
        return True
    # One word may be a nickname for the question: "btc 10". More say something: "pints at 8".
    if (
        holds(before, "TERM")
        and sum(not word.has("DETERMINER", "BREAK", "~") for word in before) > 1
    ):
        return True
    is_counted = holds(figure.get("figure"), "NUMBER") and after[:1] == [*tokens[figure.end :][:1]]
    if is_counted and holds(after[:1], "TERM") and after[0].text.endswith("s"):  # "88 goals"
        return True
    if holds(tokens[figure.end : said.end], "QUESTION"):
        return True
    # A remark may go against a high figure: "90, no chance". Beside a low one it only agrees.
    remark = _unexplained(_remark_at(tokens, end), said.number, claims)
    is_denied = holds([*tokens[said.start : start], *after, *remark], "NEGATION", "against")
    return chance > 0.5 and (is_denied or holds(remark[1:2], *_SOMEONE))


def _ends_clause(tokens: Tokens, at: int) -> bool:
    """Return whether a clause ends at a token. A colon ends an introduction to a topic."""
    return tokens[at].has(*ENDS_CLAUSE) or (tokens[at].has(":") and tokens[at + 1].has("TOPIC"))


def _remark_at(tokens: Tokens, at: int) -> Tokens:
    """Return the rest of a sentence, from the mark that sets it off as far as the next answer."""
    return tokens[at : position_of(tokens, ("AMOUNT", "TOPIC", "NEWLINE", "STOP"), at)]


def _unexplained(words: Tokens, number: int, claims: Claims) -> list[Token]:
    """Return the words that are neither the claim's own nor pleasantries."""
    explained = {at for found in PLEASANTRIES.find(words) for at in range(found.start, found.end)}
    for at, word in enumerate(words):
        is_its_topic = word.has("TOPIC") and word.amount.value == number
        if (is_its_topic or number in claims.with_word(word)) and not word.has(*_SOMEONE):
            explained.add(at)
    return [word for at, word in enumerate(words) if at not in explained]


def _doubt(question: str, figures: list[str]) -> LineDoubt:
    return LineDoubt(question, [Answer(figure, figure) for figure in figures[:4]])
