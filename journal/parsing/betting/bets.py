"""Reading a line into a bet's slip."""

from datetime import datetime

from journal.model.errors import Fix, JournalError
from journal.parsing.betting.accounting import SlipDoubt, account_for_bet
from journal.parsing.betting.bettors import Bettors
from journal.parsing.betting.new_bet import read_slip
from journal.parsing.betting.slip import Slip, SlipSide
from journal.parsing.betting.stakes import Stakes
from journal.parsing.betting.term_rules import OVER_UNDER, SIGNS, Term
from journal.parsing.betting.terms import Terms, gather
from journal.parsing.lexing.tokens import Tokens, holds, text_of, trimmed
from journal.parsing.line_ends import Line, take_markers
from journal.parsing.questions.holders import IsKnown
from journal.parsing.result import Reading

EXAMPLE = "I bet Ana €10 that the ferry runs"


def read_bet(line: Line, at: datetime, given: Slip, is_known: IsKnown) -> Reading:
    """Read a line as a bet. The reading has a slip, filled in as far as the line was understood.

    `given` holds the dates and the small print that were typed apart from the line.
    """
    terms = gather(line.tokens)
    terms.claim = take_markers(line, terms.claim)
    for phrase in terms.phrases:
        line.mark("belief", line.tokens[phrase.start : phrase.end])
    bettors = Bettors(terms, line.people)
    stakes = Stakes(terms, bettors, bettors.on_yes)
    sides = [SlipSide(*side) for side in zip(bettors.people[:2], stakes.typed, strict=True)]
    slip = Slip(
        claim=_claim(terms),
        yes=sides[bettors.on_yes],
        no=sides[1 - bettors.on_yes],
        due=given.due or next(iter(line.dues), ""),
        outcome=_outcome(terms, bettors),
        made=given.made or terms.text("made"),
        conditions=given.conditions or _conditions(line.tokens, terms),
        arbiter=given.arbiter or terms.text("arbiter"),
        tags=line.tags,
        belief=terms.text("belief"),
        doubles_debt=terms.has("doubles"),
    )
    reading = read_slip(slip, at)
    doubt = account_for_bet(line, terms, bettors, stakes, is_known)
    if reading.problem and reading.slip:
        doubt = SlipDoubt(str(reading.problem), reading.slip.gap)
    if doubt is None:
        return reading._replace(highlights=line.highlights)
    problem = JournalError(doubt.question, Fix.FILL_SLIP, slip.arguments())
    return Reading(None, problem, line.highlights, [], slip=slip._replace(gap=doubt.gap))


def is_staked(tokens: Tokens, slip: Slip) -> bool:
    """Return whether a line speaks of a bet for a stake, even though it may hold a probability."""
    is_whole = all(slip.yes) and all(slip.no) and not holds(tokens, "PERCENT")
    return is_whole or any(sign.meaning for sign in SIGNS.every(tokens))


def looks_like_bet(tokens: Tokens, slip: Slip) -> bool:
    """Return whether a line with no belief is more likely an unfinished bet than a prediction."""
    if slip.doubles_debt or SIGNS.every(tokens):
        return True
    if holds(tokens[:1], "MONEY") and holds(tokens[1:2], "on", "that", "to"):
        return True
    is_personal = holds(tokens, "i", "me", "my", "that") and holds(tokens[1:], "NAME")
    has_terms = is_personal and holds(tokens, "if", "that", "against", "put", "on", "odds", "ODDS")
    return holds(tokens, "MONEY", "THING") and (has_terms or holds(tokens, "bet", "bets"))


def _outcome(terms: Terms, bettors: Bettors) -> str:
    for role in ("winner", "loser"):
        for words in terms.all(role):
            is_on_yes = bettors.place(words) == bettors.on_yes
            return "yes" if is_on_yes == (role == "winner") else "no"
    return "yes" if terms.has("won") else "no" if terms.has("lost") else ""


def _claim(terms: Terms) -> str:
    claim = terms.claim
    for found in OVER_UNDER.find(claim)[:1]:
        return f"{text_of(claim[: found.start])} over {text_of(claim[found.end :])}".strip()
    return f"{text_of(terms.condition)} {text_of(claim)}".strip()


def _conditions(tokens: Tokens, terms: Terms) -> str:
    """Return the words of the terms that no other field of the slip can hold."""
    kept = []
    for phrase in terms.phrases:
        is_second_case = phrase.meaning is Term.PAYS_IF_NOT and phrase.get("terms")
        if is_second_case or phrase.meaning is Term.SMALL_PRINT:
            kept.append(trimmed(tokens[phrase.start : phrase.end], ("and", "but"), ()))
        elif phrase.get("terms"):
            kept.append(phrase.get("terms"))
    return "; ".join(text_of(words).rstrip(").") for words in kept)
