"""The accounting for a bet: whatever its terms leave open, or leave in the claim, is a doubt."""

from collections.abc import Iterator
from typing import NamedTuple

from journal.model.errors import quoted
from journal.model.text import ME
from journal.parsing.betting.bettors import Bettors
from journal.parsing.betting.stakes import Stakes
from journal.parsing.betting.term_rules import OVER_UNDER, Term
from journal.parsing.betting.terms import Terms
from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.lexing.tokens import holds, text_of, trimmed
from journal.parsing.line_ends import Line
from journal.parsing.questions.holders import IsKnown

# What a claim cannot hold, because it may be about the terms.
LEFTOVERS = RuleSet(
    Rule(
        "a later clause",
        0,
        "(,|;|STOP|OPEN|DASH|ELLIPSIS|QUESTION) (!BREAK)* (TERM|AMOUNT|NEGATION)",
        "City win, he only pays $5 ¦ City win. Make it 20",
        "City win!",
    ),
    Rule(
        "terms at the start",
        0,
        "[^] (or|and|but|to|v|vs|against|with|at [!(most|least)]|each|of|from|for|who|which|by|per"
        "|AUXILIARY|OPEN|PAIR|SIGNED)",
        "or $20 that it rains",
    ),
    Rule(
        "a side",
        0,
        "(i|we|she|he) (bet~|say~|reckon~|('m|'s) (on|against|backing))|but (he|she)",
        "it rains so I bet",
        "Ben loses his bet",
    ),
    Rule("a payment", 0, "loser|(pay~|owe~) me if|for MONEY [$]", "he pays me if it rains"),
    Rule("a result", 0, "and PRONOUN (won|lost|did|was)", "it rains and it did"),
    Rule(
        "no side", 0, "or not|NAME (v|vs|or) NAME [$|DATE $]", "Leeds v Hull", "Leeds v Hull ends"
    ),
)


class SlipDoubt(NamedTuple):
    question: str
    # The field of the slip that the question is about.
    gap: str


def account_for_bet(
    line: Line, terms: Terms, bettors: Bettors, stakes: Stakes, is_known: IsKnown
) -> SlipDoubt | None:
    """Return the first question that a whole slip still raises, if any."""
    doubts = [*_claim_doubts(terms), *_people_doubts(line, terms, bettors, is_known)]
    doubts += [SlipDoubt(question, "no_stake") for question in stakes.doubts]
    if terms.has("doubles"):
        doubts.append(SlipDoubt("Are these the stakes for double or nothing?", "yes_stake"))
    if terms.has("won", "lost", "winner", "loser"):
        doubts.append(SlipDoubt("Is that how it turned out?", "outcome"))
    if len(line.dues) > 1 or line.every:
        doubts.append(SlipDoubt("A bet takes one due date, and does not repeat.", "due"))
    return next(iter(doubts), None)


def _claim_doubts(terms: Terms) -> Iterator[SlipDoubt]:
    claim = terms.claim
    for found in LEFTOVERS.find(claim):
        closing = ("CLOSE",) if claim[found.start].has("OPEN") else ()
        words = text_of(trimmed(claim[found.start :], ("BREAK",), closing))
        yield SlipDoubt(f"Is {quoted(words)} a part of the claim, or of the terms?", "claim")
    # In "Bet Rob $5 a goal that Spurs win" the terms go on further than they were read.
    if terms.has_terms_first and not terms.is_linked and holds(claim[1:6], "that", ":"):
        yield SlipDoubt("Where do the terms end, and the claim begin?", "claim")
    is_one_word = len(claim) < 2 and not terms.is_linked
    if is_one_word or (terms.has("over") and not holds(claim, "over", "o")):
        yield SlipDoubt(f"Is {quoted(text_of(claim))} all of the claim?", "claim")


def _people_doubts(
    line: Line, terms: Terms, bettors: Bettors, is_known: IsKnown
) -> Iterator[SlipDoubt]:
    people = bettors.people
    if len(people) > 2 or any("," in name for name in people):
        yield SlipDoubt("Is there one bet with each of them?", "no")
    for phrase in terms.phrases:
        # In "Finally bet Ben $5" the first word is no person, and in "Tom bet Ben $5" it is.
        is_between_others = phrase.meaning is Term.BETS and ME not in people
        has_subject = holds(line.tokens[phrase.start : phrase.end], "bets", "has", "'s")
        if is_between_others and not has_subject and not is_known(people[0]):
            yield SlipDoubt(f"Is {quoted(people[0])} a person?", "yes")
    if bettors.is_me_assumed:
        yield SlipDoubt("Is the bet with you?", "no")
    is_over_or_under = OVER_UNDER.find(terms.claim) and not terms.has("over")
    if is_over_or_under or not bettors.are_sides_plain:
        yield SlipDoubt("Who wins if it happens?", "yes")
