"""Gathering a bet's terms from the two ends of a line. What lies between them is the claim."""

from dataclasses import dataclass, field

from journal.parsing.betting.term_rules import CONDITIONS, LINKS, TERMS, Term
from journal.parsing.lexing.rules import Match
from journal.parsing.lexing.tokens import Token, Tokens, holds, text_of, trimmed

# The terms after a claim are no longer than this many tokens.
_REACH = 60
_PAYMENTS = (Term.PAYS_IF, Term.PAYS_IF_NOT)


@dataclass
class Terms:
    claim: Tokens = ()
    phrases: list[Match[Term]] = field(default_factory=list)
    # Words such as "If Sam runs,", which come before the terms and belong to the claim.
    condition: Tokens = ()
    # True if a word such as "that" shows where the claim starts.
    is_linked: bool = False
    has_terms_first: bool = False
    # True after "on" or "whether", which do not say who expects it to happen.
    is_open: bool = False

    def all(self, name: str) -> list[list[Token]]:
        """Return what each phrase captured under this name."""
        return [phrase.get(name) for phrase in self.phrases if phrase.get(name)]

    def has(self, *names: str) -> bool:
        return any(self.all(name) for name in names)

    def text(self, name: str) -> str:
        return "; ".join(map(text_of, self.all(name)))


def gather(tokens: Tokens) -> Terms:
    terms = Terms()
    start = condition.end if (condition := CONDITIONS.at(tokens)) else 0
    terms.condition = tokens[:start]
    opening = _phrases(tokens, start, is_opening=True)
    # An amount alone at the start is the claim's: "$5 coffees arrive".
    if any(one.captured.keys() - {"each", "odds"} for one in opening):
        terms.phrases, terms.has_terms_first = opening, True
        start = _past_marks(tokens, terms.phrases[-1].end)
        terms.is_linked = holds(tokens[start - 1 : start], "if", "that", "says")
        if not holds(tokens[start - 1 : start], "if") and (link := LINKS.at(tokens, start)):
            start, terms.is_linked, terms.is_open = link.end, True, bool(link.meaning)
    end = len(tokens)
    for at in range(max(start + 1, end - _REACH), end):
        closing = _phrases(tokens, at, is_opening=False) if _may_end_claim(tokens, at) else []
        is_all = closing and _past_marks(tokens, closing[-1].end) == len(tokens)
        if is_all and (
            tokens[at - 1].has("BREAK") or tokens[at].has("and") or closing[0].meaning in _PAYMENTS
        ):
            terms.phrases += closing
            end = at
            break
    terms.claim = trimmed(tokens[start:end], (":", ","), (*",;:.!", "DASH", "OPEN"))
    if holds(terms.claim[:1], "if") and any(one.meaning is Term.PAYS_IF for one in terms.phrases):
        terms.claim = terms.claim[1:]
    return terms


def _may_end_claim(tokens: Tokens, at: int) -> bool:
    return tokens[at - 1].has("BREAK") or tokens[at].has(
        "PRONOUN", "NAME", "if", "and", "otherwise"
    )


def _past_marks(tokens: Tokens, at: int) -> int:
    while at < len(tokens) and tokens[at].has("BREAK"):
        at += 1
    return at


def _phrases(tokens: Tokens, at: int, is_opening: bool) -> list[Match[Term]]:
    """Return the run of phrases from a position on. One that leads into the claim ends the run."""
    phrases, has_stake = list[Match[Term]](), False
    while len(phrases) < _REACH and (phrase := TERMS.at(tokens, _past_marks(tokens, at))):
        is_set_off = not phrases or phrase.start > at
        is_stake = any(phrase.get(name) for name in ("each", "x", "pair", "loose"))
        # Once the stake is known, the next words are the claim's: "I bet Jo $5 $9 beers arrive".
        if (
            has_stake
            and not is_set_off
            and (is_stake or (phrase.get("a") and phrase.meaning is not Term.DETAIL))
        ):
            break
        if phrase.meaning is Term.HOLDS and not is_opening:
            break
        phrases.append(phrase)
        at, has_stake = phrase.end, has_stake or is_stake
        leads_on = phrase.meaning in (Term.HOLDS, Term.PAYS_IF) or holds(
            tokens[at - 1 : at], "says"
        )
        if is_opening and leads_on:
            break
    return phrases
