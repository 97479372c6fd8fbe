"""Who owes whom. Always derived from bets, outcomes and payments, so it cannot go stale."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from journal.model.bet import Payment, Wager, opposite


class Debt(NamedTuple):
    debtor: str
    creditor: str
    amount: Decimal
    unit: str


@dataclass(frozen=True)
class Ledger:
    wagers: tuple[Wager, ...]
    payments: tuple[Payment, ...]

    def involving(self, who: str) -> "Ledger":
        return Ledger(
            tuple(w for w in self.wagers if who in (w.bet.yes.who, w.bet.no.who)),
            tuple(p for p in self.payments if who in (p.payer, p.payee)),
        )

    def debts(self) -> list[Debt]:
        """What is owed, netted for each pair of people and each unit."""
        # A payment is a debt the other way, which is how an overpayment comes to be owed back.
        owed = [Debt(p.payee, p.payer, p.amount, p.unit) for p in self.payments]
        for wager in self.wagers:
            bet, won = wager.bet, wager.winning_side
            if bet.binding and won:
                loser = bet.side(opposite(won))
                owed.append(Debt(str(loser.who), str(bet.side(won).who), loser.stake, bet.unit))
        net: dict[tuple[str, str, str], Decimal] = defaultdict(Decimal)
        for debt in owed:
            net[debt.debtor, debt.creditor, debt.unit] += debt.amount
            net[debt.creditor, debt.debtor, debt.unit] -= debt.amount
        return sorted(
            Debt(a, b, amount, unit) for (a, b, unit), amount in net.items() if amount > 0
        )

    def balances(self) -> dict[str, dict[str, Decimal]]:
        """For each person and unit, what they are owed less what they owe."""
        moves = defaultdict(list)
        for debt in self.debts():
            moves[debt.creditor].append((debt.unit, debt.amount))
            moves[debt.debtor].append((debt.unit, -debt.amount))
        return {who: _per_unit(amounts) for who, amounts in moves.items()}

    def at_risk(self, who: str) -> dict[str, Decimal]:
        return _per_unit(
            (w.bet.unit, w.bet.side(w.side_of(who)).stake)
            for w in self.involving(who).wagers
            if w.bet.binding and w.outcome is None
        )

    def hypothetical_total(self, who: str, status: str = "accepted") -> dict[str, Decimal]:
        """How the hypothetical bets that `who` took, or refused, would have done."""
        return _per_unit(
            (w.bet.unit, w.gain(w.bet.offered_to))
            for w in self.involving(who).wagers
            if w.bet.hypothetical and w.bet.status == status and w.winning_side
        )


def _per_unit(amounts: Iterable[tuple[str, Decimal]]) -> dict[str, Decimal]:
    totals: dict[str, Decimal] = defaultdict(Decimal)
    for unit, amount in amounts:
        totals[unit] += amount
    return dict(sorted(totals.items()))
