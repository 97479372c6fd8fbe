"""Who is in a bet, and which of them says that it happens."""

from journal.model.text import ME, fold
from journal.parsing.betting.term_rules import Term
from journal.parsing.betting.terms import Terms
from journal.parsing.lexing.rules import Match
from journal.parsing.lexing.tokens import Tokens, holds, text_of
from journal.parsing.line_ends import name_in

# Whoever is meant by "he", "her" or "your", until the line names them.
_OTHER = ""
_SIDES = ("yes", "no", "echo", "denial", "differs")


class Bettors:
    """The people in a bet's terms. Each has a place: 0 for the first named, and 1 for the next."""

    def __init__(self, terms: Terms, mentioned: list[str]) -> None:
        self._terms = terms
        self.people = _people(terms, mentioned)
        # "Chen bets $10 that it rains" does not say that the bet is with the writer.
        self.is_me_assumed = ME not in self.people and len(self.people) == 1 and not mentioned
        if ME not in self.people and len(self.people) < 2:
            self.people.insert(0, ME)
        self.people += [""] * (2 - len(self.people))
        # The place of whoever most likely says that it happens, and whether that is plain.
        self.on_yes, self.are_sides_plain = self._sides()

    def place(self, words: Tokens) -> int | None:
        """Return the place of whoever the words name, or None. No words mean the writer."""
        name, pair = _name(words) if words else ME, [fold(one) for one in self.people[:2]]
        if name == _OTHER:
            return 1 - pair.index(ME) if ME in pair else None
        return pair.index(fold(name)) if fold(name) in pair else None

    def _sides(self) -> tuple[int, bool]:
        terms = self._terms
        stated = [self._put_on_yes(one) for one in terms.phrases if self._states_side(one)]
        if stated:
            known = [place for place in stated if place is not None]
            return next(iter(known), 0), len(set(stated)) == 1 and bool(known)
        # Otherwise it is whoever was named first, unless the terms only name people or odds.
        leading = [
            one for one in terms.phrases if one.meaning is Term.FIRST_ON_YES or one.get("offer")
        ]
        neutral = (Term.BETTORS, Term.LAYS_ODDS)
        is_neutral = any(one.meaning in neutral and one not in leading for one in terms.phrases)
        first = self.place(leading[0].get("a")) if leading and leading[0].get("a") else 0
        return first or 0, bool(leading) and not (terms.is_open or is_neutral)

    def _states_side(self, phrase: Match[Term]) -> bool:
        if phrase.meaning is not Term.BETS:
            is_of_sides = phrase.meaning in (Term.HOLDS, Term.PAYS_IF, Term.PAYS_IF_NOT)
            return is_of_sides or not phrase.captured.keys().isdisjoint(_SIDES)
        # In "I bet him $5 they won't", the last words give the side.
        is_denied = any(one.get("denial") and not one.get("a") for one in self._terms.phrases)
        is_mine = self.place(phrase.get("a")) == self.place(())
        return not (self._terms.is_open or (is_denied and is_mine))

    def _put_on_yes(self, phrase: Match[Term]) -> int | None:
        """Return the place of whoever a phrase puts on yes, or None if that is unclear."""
        place = self.place(phrase.get("a"))
        negations = sum(word.has("NEGATION", "nobody", "neither") for word in self._terms.claim)
        if phrase.get("echo") or phrase.get("denial"):
            # After "they won't win", "he says they will" is the no side.
            is_yes, is_clear = bool(phrase.get("denial")) == bool(negations), negations < 2
        elif phrase.get("yes") or phrase.get("no"):
            is_yes, is_clear = bool(phrase.get("yes")), not negations
        else:
            is_yes, is_clear = not (phrase.get("differs") or phrase.meaning is Term.PAYS_IF), True
        if place is None or not is_clear:
            return None
        return place if is_yes else 1 - place


def _people(terms: Terms, mentioned: list[str]) -> list[str]:
    named: list[str] = []
    for phrase in terms.phrases:
        # In "with Ben" and "bet Ben" the writer comes first, though unnamed.
        if phrase.get("b") and not phrase.get("a") and set(named) <= {ME, _OTHER}:
            named.append(ME)
        named += [_name(phrase.get(role)) for role in ("a", "b") if phrase.get(role)]
    named += mentioned
    in_condition = [token.text for token in terms.condition if token.has("NAME")]
    if set(named) == {ME, _OTHER} and len(in_condition) == 1:  # "If Sam runs, I bet him…"
        named += in_condition
    spellings: dict[str, str] = {}
    for name in filter(None, named):
        spellings.setdefault(fold(name), name)
    return list(spellings.values())


def _name(words: Tokens) -> str:
    first = words[0]
    if len(words) == 1 and first.has("i", "me", "my"):
        return ME
    if len(words) == 1 and first.has("he", "she", "him", "her", "his", "you", "your"):
        return _OTHER
    if holds(words, "and"):
        return ", ".join(word.text for word in words if word.has("NAME"))
    if first.has("DETERMINER"):  # Of "my sister Jo" the name is Jo.
        return words[-1].text if words[-1].has("NAME") else words[-1].text.title()
    return name_in(first) if first.has("MENTION") else text_of(words)
