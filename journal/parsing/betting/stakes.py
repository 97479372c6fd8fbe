"""What each bettor risks, from the stakes and the odds in a bet's terms."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from journal.model.betting.money import show_amount, to_hundredths
from journal.model.betting.units import POINTS
from journal.model.errors import JournalError
from journal.parsing.betting.amounts import read_stake, split_unit
from journal.parsing.betting.bettors import Bettors
from journal.parsing.betting.term_rules import Term
from journal.parsing.betting.terms import Terms
from journal.parsing.lexing.rules import Match
from journal.parsing.lexing.tokens import holds, text_of


class Stakes:
    """The two bettors' stakes as text, in their order, and the questions that those raise."""

    def __init__(self, terms: Terms, bettors: Bettors, on_yes: int) -> None:
        self._terms, self._bettors = terms, bettors
        # Every stake that the line gives to each bettor, and those that it gives to both.
        self._own: tuple[list[str], list[str]] = ([], [])
        self._shared = [_as_stake(text_of(words)) for words in terms.all("each")]
        for phrase in terms.phrases:
            first = bettors.place(phrase.get("a")) or 0
            for place, stake in zip((first, 1 - first), _own_stakes(phrase), strict=True):
                self._own[place].extend([_as_stake(stake)] if stake else [])
        self.typed = [next(iter(own or self._shared), "") for own in self._own]
        self.doubts = list(self._doubts())
        odds = next((one for one in terms.phrases if one.get("odds") or one.get("american")), None)
        if odds:
            self._apply_odds(odds, on_yes)
        elif not all(self.typed):
            self.typed = [max(self.typed)] * 2
            self.doubts.append("Is the same owed the other way?")

    def _doubts(self) -> Iterator[str]:
        terms, place_of = self._terms, self._bettors.place
        stakes = [words for name in ("each", "x", "y") for words in terms.all(name)]
        # "A grand" does not say of what, and nor does "one" beside a sum of money.
        is_bare = any(len(words) == 1 and words[0].has("SPELLED") for words in stakes)
        if is_bare and not any(holds(words, "THING") for words in stakes):
            yield "What is the stake in?"
        is_range = any(" to " not in pair.text for (pair,) in terms.all("pair"))
        if is_range or any(holds(words, "few", "couple") for words in stakes):
            yield "How much is the stake?"
        is_twice = any(len(set(given)) > 1 for given in (*self._own, self._shared))
        if is_twice or (all(self._own) and self._shared):
            yield "The line gives more than one stake a side. Are these right?"
        for phrase in terms.phrases:
            first, owner = place_of(phrase.get("a")), phrase.get("owner")[:1]
            is_unowned = phrase.get("loose") or (phrase.get("x") and first is None)
            if is_unowned or (owner and place_of(owner) in (first, None)):
                yield "Whose stake is which?"

    def _apply_odds(self, odds: Match[Term], on_yes: int) -> None:
        """Work out the stake of whoever lays the odds, from that of whoever takes them."""
        taker = on_yes if odds.get("way") else 0
        if odds.meaning is Term.LAYS_ODDS:
            taker = 1 - (self._bettors.place(odds.get("a")) or 0)
        taken = self.typed[taker] or self.typed[1 - taker]
        try:
            ratio, (amount, unit) = _ratio(odds), split_unit(taken)
            laid = to_hundredths(read_stake(amount, unit or POINTS) * ratio, "other stake")
        except (JournalError, ArithmeticError):
            self.doubts.append("Those odds give no stake. What does each risk?")
            return
        implied = show_amount(laid, unit or POINTS)
        if all(self._own):
            if implied != self.typed[1 - taker]:
                self.doubts.append("The odds and the stakes differ. Are these right?")
            return
        self.typed[taker], self.typed[1 - taker] = taken, implied
        if not (odds.get("y") or ratio == 1 or (odds.get("way") and taker == 0)):
            self.doubts.append("Who lays the odds, and so risks more?")


def _own_stakes(phrase: Match[Term]) -> list[str]:
    """Return the stake that a phrase gives its first bettor, and the other's. Either may be ""."""
    for pair in phrase.get("pair"):
        unit = max(amount.unit for amount in pair.amounts)
        return [f"{amount.digits} {unit}" for amount in pair.amounts[:2]]
    return [phrase.text("x") or phrase.text("loose"), phrase.text("y")]


def _ratio(odds: Match[Term]) -> Decimal:
    """Return what whoever takes the odds wins, for each one that they risk."""
    for american in odds.get("american"):
        figure = american.amount.value
        return figure / 100 if figure > 0 else 100 / -figure
    first, second = (amount.value for amount in odds.get("odds")[0].amounts)
    return second / first if holds(odds.get("way"), "on") else first / second


def _as_stake(typed: str) -> str:
    """Return a stake as the slip takes it. A thing with no count, such as "dishes", is one."""
    with suppress(JournalError):
        amount, unit = split_unit(typed)
        if not unit:
            return amount if amount[0].isdigit() else f"1 {typed}"
        return show_amount(read_stake(amount, unit), unit)
    return typed
