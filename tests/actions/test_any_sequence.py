"""Whatever is done in whatever order, the ledger balances, undo is exact and JSON is lossless."""

from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from journal import exports
from journal.actions import history
from journal.actions.betting import agreed_bets, answering, ledgers, offers, settling
from journal.actions.friends import contests, renaming, standings
from journal.actions.journal import Journal
from journal.actions.practice.practising import PracticeRound, deal
from journal.actions.questions import editing, recording, resolving
from journal.actions.sync import sharing
from journal.model.betting.pot import Pot
from journal.model.errors import JournalError
from journal.model.questions.selection import Numbers, Selection
from tests.conftest import TickingClock
from tests.support import (
    AWKWARD,
    archive,
    content,
    delete_one,
    edit_one,
    essence,
    import_text,
    reopen_one,
)

people = st.sampled_from(["me", "Ana", "ana", "Ben", "小林"])
numbers = st.integers(1, 4)
units = st.sampled_from(["$", "coffee"])
texts = st.sampled_from(AWKWARD)
BELIEFS = ["0%", "35%", "100%", "Red 20% | Blue 70%", "-1.5..2e9"]


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.journal = Journal(Path(self.folder.name, "journal.db"), TickingClock())
        self.earlier = []

    def teardown(self):
        self.journal.close()
        self.folder.cleanup()

    def attempt(self, action, *arguments, **keywords):
        before, steps = content(self.journal.path), history.changes(self.journal, 1)
        try:
            done = action(self.journal, *arguments, **keywords)
        except JournalError:
            assert content(self.journal.path) == before
            return None
        if history.changes(self.journal, 1) != steps:
            self.earlier.append(before)
        return done.value

    @initialize()
    def start_with_a_debt(self):
        import_text(self.journal, "question,probability,outcome\nUndated,40%,\n")
        for line in ("Rain 80% #a", "Who? | Red 35% | Blue 60% due 2w", "Cow: 1..2..3 lb"):
            self.attempt(recording.add, line)
        self.offer(2, "me", "Ana", "7.77", "$", "accepted")
        self.resolve(2, "no")

    @rule(
        number=numbers,
        belief=st.sampled_from(BELIEFS),
        who=people,
        note=texts,
        at=st.sampled_from([None, "yesterday"]),
    )
    def forecast(self, number, belief, who, note, at):
        self.attempt(recording.update, number, belief, who=who, note=note, at=at)

    @rule(
        number=st.integers(1, 3),
        by=people,
        to=people,
        stake=st.sampled_from(["0.05", "7.77", "100"]),
        unit=units,
        status=st.sampled_from(["accepted", "accepted", "declined", "cancelled", None]),
    )
    def offer(self, number, by, to, stake, unit, status):
        typed = offers.Offer(
            by, to, price="30%", stake=stake, unit=unit, option="Red" * (number == 3)
        )
        if (made := self.attempt(offers.offer, number, typed)) and status:
            self.attempt(answering.answer, made.bet.id, status)

    @rule(number=numbers, answer=st.sampled_from(["yes", "no", "void", "Red", "Other", "2.5"]))
    def resolve(self, number, answer):
        self.attempt(resolving.resolve, number, answer)

    @rule(
        number=numbers,
        action=st.sampled_from([reopen_one, reopen_one, delete_one]),
    )
    def reopen_or_delete(self, number, action):
        self.attempt(action, number)

    @rule(number=numbers, text=texts, who=people)
    def amend(self, number, text, who):
        self.attempt(edit_one, number, claim=text, notes=text, add_tags=["é"])
        self.attempt(recording.correct, number, who=who)
        self.attempt(recording.remove_forecast, number, 2)

    @rule(number=numbers, text=texts, every=st.sampled_from(["week", "none"]))
    def reflect(self, number, text, every):
        self.attempt(edit_one, number, every=every)
        self.attempt(resolving.add_entry, number, text, "lesson")
        self.attempt(recording.keep, number)

    @rule(first=numbers)
    def change_many(self, first):
        several = Numbers(tuple(range(first, first + 3)))
        self.attempt(editing.edit, several, editing.Edit(due="2w", add_tags=["b"]))
        self.attempt(editing.rename_tag, "b", "a")
        self.attempt(resolving.resolve_all, several, "void")

    @rule(choice=st.integers(0, 9), amount=st.sampled_from([None, "0.01", "5"]))
    def pay(self, choice, amount):
        if debts := ledgers.ledger(self.journal).debts():
            debt = debts[choice % len(debts)]
            self.attempt(settling.settle, debt.debtor, amount, debt.creditor, debt.unit)

    @rule(who=people, unit=units, on=st.sampled_from([4, "Jar"]))
    def make_a_pot_and_a_bet(self, who, unit, on):
        typed = agreed_bets.TypedPot(on, f"1 {unit}", [f"{who}=2", "Cy=3", "Di=9"])
        self.attempt(agreed_bets.add_pot, typed)
        self.attempt(agreed_bets.add_on, 2, f"{who}=3 {unit}", "Cy=1")

    @rule()
    def square_everyone(self):
        self.attempt(settling.settle_all)
        assert not ledgers.ledger(self.journal).debts()

    @rule(who=people, reply=st.sampled_from(["1. 70 2. 35", "2: 0%", "100, 5", "no idea"]))
    def answer_a_contest(self, who, reply):
        self.attempt(contests.create, "Cup", "It snows\nIt thaws", "in 2 weeks")

        def enter(journal):
            answers = contests.read(contests.sheet(journal, "Cup"), who, reply, journal.now()).items
            return contests.enter(journal, "Cup", who, answers)

        self.attempt(enter)

    @rule(answer=st.sampled_from(["yes", "no", "void"]))
    def end_a_contest(self, answer):
        self.attempt(contests.move_close, "Cup", "now")
        for contest in contests.every(self.journal):
            self.attempt(resolving.resolve, contest.questions[0], answer)
            standings.standings(self.journal, contest.name)
        self.attempt(contests.delete, "Cup")

    @rule(seed=st.integers(0, 3))
    def practise(self, seed):
        walk = PracticeRound(self.journal, deal(self.journal, length=1, rng=Random(seed)))
        self.attempt(lambda _: walk.pick(0, 0.8))

    @rule()
    def share_with_a_friend(self):
        debts = ledgers.ledger(self.journal).debts()
        with TemporaryDirectory() as folder, closing(Journal(Path(folder, "ana.db"))) as hers:
            try:
                chosen = sharing.choose(self.journal, "Ana", Selection(), owner="Kim")
            except JournalError:
                return
            sent = sharing.write(self.journal, chosen, Path(folder, "sent.json")).value.read_text()
            import_text(hers, sent, me="Ana")
            once = content(hers.path)
            import_text(hers, sent, me="Ana")
            assert content(hers.path) == once
            assert not once["entry"] + once["tag"]
        assert ledgers.ledger(self.journal).debts() == debts

    @rule(old=people, new=people)
    def merge_people(self, old, new):
        self.attempt(renaming.rename, old, new)

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        history.undo(self.journal)
        assert content(self.journal.path) == self.earlier.pop()

    @rule()
    def round_trip(self):
        data = exports.render(self.journal, "json").value
        with TemporaryDirectory() as folder, closing(Journal(Path(folder, "copy.db"))) as copy:
            import_text(copy, data)
            assert essence(copy) == essence(self.journal)
            assert archive(copy).questions == archive(self.journal).questions
            once = content(copy.path)
            import_text(copy, data)
            assert content(copy.path) == once

    @invariant()
    def balances_match_a_plain_tally_and_sum_to_zero(self):
        whole, tally = archive(self.journal), Counter()
        outcomes = {question.id: question.outcome for question in whole.questions}
        moves = [(p.payee, p.payer, p.amount, p.unit) for p in whole.payments if p.how != "set_off"]
        for placed in whole.ledger().placed_bets:
            if isinstance(bet := placed.bet, Pot):
                moves += placed.debts()
            elif (
                bet.status == "accepted"
                and bet.yes.who
                and bet.no.who
                and outcomes[bet.question_id] not in (None, "void")
            ):
                winner, loser = (
                    (bet.yes, bet.no)
                    if outcomes[bet.question_id] == bet.backs
                    else (bet.no, bet.yes)
                )
                moves.append((loser.who, winner.who, loser.stake, bet.unit))
        for debtor, creditor, amount, unit in moves:
            tally[debtor, unit] -= amount
            tally[creditor, unit] += amount
        balances = ledgers.ledger(self.journal).balances()
        found = {
            (who, unit): n for who, units in balances.items() for unit, n in units.items() if n
        }
        assert found == {key: amount for key, amount in tally.items() if amount}
        for unit in ("$", "coffee"):
            assert sum(units.get(unit, Decimal(0)) for units in balances.values()) == 0


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(
    max_examples=max(settings().max_examples // 3, 1), stateful_step_count=25
)
