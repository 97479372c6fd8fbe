"""Joining another copy of the same person's journal to this one."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from journal.model.archive import (
    Archive,
    Deletion,
    differences,
    merge_question,
    newest_fields,
    outlives,
)
from journal.model.bet import Bet, Payment
from journal.model.errors import quoted
from journal.model.money import show_amount
from journal.model.question import Question
from journal.model.text import fold, listed
from journal.store.reader import Reader


@dataclass
class Plan:
    """What an import would change. It is worked out in full before anything is written."""

    added: list[Question] = field(default_factory=list)
    revised: list[tuple[Question, Question]] = field(default_factory=list)
    removed: list[Question] = field(default_factory=list)
    added_bets: list[Bet] = field(default_factory=list)
    revised_bets: list[Bet] = field(default_factory=list)
    added_payments: list[Payment] = field(default_factory=list)
    revised_payments: list[Payment] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    revived: list[str] = field(default_factory=list)
    # The file's question numbers, for questions that have another here.
    numbers: dict[int, int] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)

    def revise(self, old: Question, new: Question) -> None:
        if old != new:
            self.revised.append((old, new))

    @property
    def forecasts(self) -> int:
        return sum(len(question.forecasts) for question in self.added) + sum(
            len({f.key for f in new.forecasts} - {f.key for f in old.forecasts})
            for old, new in self.revised
        )

    @property
    def resolutions(self) -> int:
        return sum(old.outcome != new.outcome for old, new in self.revised)

    @property
    def edits(self) -> int:
        reworded = sum(
            (old.claim, old.due, old.tags, old.notes) != (new.claim, new.due, new.tags, new.notes)
            for old, new in self.revised
        )
        return reworded + len(self.revised_bets) + len(self.revised_payments)


def plan_merge(reader: Reader, theirs: Archive) -> Plan:
    ours, plan = reader.archive(), Plan()
    present = {question.key: question for question in ours.questions}
    deleted_here = {deletion.key: deletion for deletion in ours.deletions}
    deleted = {deletion.key: deletion for deletion in theirs.deletions} | deleted_here
    their_bets, our_bets = _by_question(theirs), _by_question(ours)
    arriving = set()
    for question in theirs.questions:
        if here := present.get(question.key):
            if (here.kind, here.options) != (question.kind, question.options):
                plan.conflicts.append(f"#{here.id} has other options there; it was left alone.")
                continue
            plan.numbers[question.id] = here.id
            merged = merge_question(here, question, deleted)
            plan.revise(here, merged)
            plan.conflicts += _disputes(here, question, merged)
        elif gone := deleted_here.get(question.key):
            if not outlives(question, their_bets[question.id], gone):
                continue
            plan.revived.append(question.key)
            plan.added.append(question)
            plan.conflicts.append(f"{quoted(question.claim)} is back: it was still in use there.")
        else:
            plan.added.append(question)
        arriving.add(question.id)
    _plan_deletions(plan, theirs, present, deleted_here, our_bets)
    _plan_money(plan, ours, theirs, arriving)
    return plan


def _disputes(ours: Question, theirs: Question, merged: Question) -> list[str]:
    """Where both sides say something, and one side's word has to go."""
    lost = {*differences(merged, ours), *differences(merged, theirs)}
    edited = sorted(lost & ours.stamps.keys() & theirs.stamps.keys())
    imported = sorted(lost - merged.stamps.keys())
    beliefs = {f.key: f.belief for f in merged.forecasts if not f.corrected}
    if any(beliefs.get(f.key, f.belief) != f.belief for f in theirs.forecasts):
        imported.append("a forecast")
    return [
        f"#{ours.id} differs in {listed(names)} on the two sides; {winner} was kept."
        for names, winner in ((edited, "the later change"), (imported, "this side's"))
        if names
    ]


def _plan_deletions(
    plan: Plan,
    theirs: Archive,
    present: dict[str, Question],
    deleted_here: dict[str, Deletion],
    our_bets: dict[int, list[Bet]],
) -> None:
    for deletion in theirs.deletions:
        here = present.get(deletion.key)
        if here and outlives(here, our_bets[here.id], deletion):
            plan.conflicts.append(f"#{here.id} was deleted there, but is in use here; it stays.")
        elif deletion.key not in deleted_here:
            plan.deletions.append(replace(deletion, question_id=here.id) if here else deletion)
            if here:
                plan.removed.append(here)
                plan.conflicts.append(
                    f"#{here.id} {quoted(here.claim)} was deleted there, and so here."
                )


def _plan_money(plan: Plan, ours: Archive, theirs: Archive, arriving: set[int]) -> None:
    bets, units = {bet.key: bet for bet in ours.bets}, {fold(b.unit): b.unit for b in ours.bets}
    for bet in theirs.bets:
        if (here := bets.get(bet.key)) is None:
            if bet.question_id in arriving:
                plan.added_bets.append(replace(bet, unit=units.get(fold(bet.unit), bet.unit)))
        elif (merged := newest_fields(here, bet)) != here:
            plan.revised_bets.append(merged)
            if here.binding and merged.status != here.status:
                plan.conflicts.append(
                    f"Bet {here.id} was accepted here but later {merged.status} there, "
                    "so nothing is owed on it now."
                )
    payments = {payment.key: payment for payment in ours.payments}
    their_keys = {payment.key for payment in theirs.payments}
    only_here = {_gist(payment) for payment in ours.payments if payment.key not in their_keys}
    for payment in theirs.payments:
        if (paid := payments.get(payment.key)) is None:
            unit = units.get(fold(payment.unit), payment.unit)
            plan.added_payments.append(replace(payment, unit=unit))
            if _gist(payment) in only_here:
                plan.conflicts.append(
                    f"Each side recorded {payment.payer} paying {payment.payee} "
                    f"{show_amount(payment.amount, unit)}; if it was one payment, "
                    "settle the amount now shown as owed back."
                )
        elif (renamed := newest_fields(paid, payment)) != paid:
            plan.revised_payments.append(renamed)


def _gist(payment: Payment) -> tuple[object, ...]:
    return payment.amount, *map(fold, (payment.payer, payment.payee, payment.unit))


def _by_question(archive: Archive) -> dict[int, list[Bet]]:
    bets = defaultdict(list)
    for bet in archive.bets:
        bets[bet.question_id].append(bet)
    return bets
