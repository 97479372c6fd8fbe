import pytest

from journal.actions.betting import answering, ledgers, offers, settling
from journal.actions.friends import contests, renaming
from journal.actions.questions import recording, resolving
from journal.actions.sync import sharing
from journal.model.questions.selection import EVERYTHING, Selection
from tests.support import archive, content, delete_one, import_text, refused


@pytest.fixture
def ana(journal):
    renaming.set_owner(journal, "Ana")
    return journal


@pytest.fixture
def ben(other):
    renaming.set_owner(other, "Ben")
    return other


def written(sender, to, selection=EVERYTHING):
    file = sender.path.with_name("shared.json")
    sharing.write(sender, sharing.choose(sender, to, selection), file, force=True)
    return file.read_text(encoding="utf-8")


def send(sender, to, receiver, selection=EVERYTHING, **options):
    return import_text(receiver, written(sender, to, selection), "in.json", **options)


def debts(journal):
    return [tuple(debt) for debt in ledgers.ledger(journal).debts()]


def test_two_journals_exchange_bets_and_agree_on_the_debt(ana, ben):
    recording.add(ana, "It snows: 80%")
    offers.offer(ana, 1, offers.Offer(to="Ben", their_belief="40%", stake="$6"))
    send(ana, "Ben", ben)
    assert {f.who: f.belief for f in archive(ben).questions[0].forecasts} == {"Ana": 0.8, "me": 0.4}
    answering.answer(ben, 1, "accepted")
    recording.add(ben, "It rains: my $1 v Ana's $1, Ana decides")
    resolving.resolve(ben, 1, "yes")
    send(ben, "Ana", ana)
    assert archive(ana).bets[1].arbiter == "me"
    assert (debts(ana), debts(ben)) == ([("Ben", "me", 4, "$")], [("me", "Ana", 4, "$")])
    settling.settle(ana, "Ben")
    settling.settle(ben, "Ana")
    for _ in range(2):
        before = content(ana.path), content(ben.path)
        send(ana, "Ben", ben)
        send(ben, "Ana", ana)
    assert (content(ana.path), content(ben.path)) == before
    assert debts(ana) == debts(ben) == []


def test_the_file_holds_nothing_else(ana):
    recording.add(ana, "It snows 80% because SECRET #secret", note="SECRET")
    recording.update_together(ana, 1, [("Ben", "10%"), ("Secret Cy", "20%")], note="SECRET")
    offers.offer(ana, 1, offers.Offer(to="Secret Cy"))
    recording.add(ana, "A secret: 50%")
    text = written(ana, "Ben")
    assert "It snows" in text and "secret" not in text.lower()


def test_a_payment_counts_only_for_the_bets_that_were_sent(ana, ben):
    for number, stake in enumerate((10, 7), 1):
        recording.add(ana, f"I bet Ben ${stake} that thing {number} happens")
        resolving.resolve(ana, number, "yes")
    settling.settle(ana, "Ben", "12")
    send(ana, "Ben", ben, Selection(ids=(2,)))
    assert debts(ben) == [("me", "Ana", 5, "$")]
    settling.settle(ben, "Ana")
    send(ben, "Ana", ana)
    send(ana, "Ben", ben)
    assert debts(ana) == debts(ben) == []


def test_nothing_is_overwritten_or_brought_back_and_names_may_differ(ana, ben):
    for line in ("I bet Benny $5 that it snows", "It rains: 30% @Benny"):
        recording.add(ana, line)
    with refused("Are you Benny"):
        send(ana, "Benny", ben)
    with refused("that you made"):
        send(ana, "Benny", ana)
    send(ana, "Benny", ben, me="Benny")
    renaming.rename(ben, "Ana", "Sis")
    resolving.resolve(ana, 1, "yes")
    resolving.resolve(ben, 1, "no")
    delete_one(ben, 2)
    with refused("You and Sis have different outcomes"):
        send(ana, "Benny", ben)
    send(ana, "Benny", ben, answers=["1=mine"])
    assert [question.outcome for question in archive(ben).questions] == ["no"]
    renaming.rename(ben, "Sis", "Ana")
    send(ben, "Ana", ana)
    assert archive(ana).names_in_use() == {"me", "Benny"}


def test_an_outcome_with_no_money_on_it_is_only_reported(ana, ben):
    recording.add(ana, "It rains: 30% @Ben")
    send(ana, "Ben", ben)
    resolving.resolve(ana, 1, "yes")
    resolving.resolve(ben, 1, "no")
    assert "Ana has “happened”, and you have “didn't happen”" in send(ana, "Ben", ben).conflicts[0]
    assert archive(ben).questions[0].outcome == "no"


def test_share_says_what_is_in_the_file(cli, tmp_path):
    cli("bet", "add", "I bet Ben $5 that it snows")
    assert "journal owner" in cli.refusal("share", "b.json", "--to", "Ben")
    cli("owner", "Ana")
    assert "1 bet and 0 payments" in cli.text("share", "b.json", "--to", "Ben", "--dry-run")
    assert not (tmp_path / "b.json").exists()
    assert cli("share", "b.json", "--to", "Ben")["claims"] == ["it snows"]
    assert cli("--db", "ben.db", "import", "b.json", "--me", "Ben")["bets"] == 1
    assert cli("--db", "ben.db", "bet", "list")[0]["yes"]["who"] == "Ana"


def test_a_bet_that_both_recorded_counts_once(ana, ben):
    recording.add(ana, "I bet Ben $20 that it snows by March")
    recording.add(ben, "Ana bets me $20 that it snows by March")
    assert "counts once" in send(ana, "Ben", ben).conflicts[0]
    resolving.resolve(ana, 1, "yes")
    send(ana, "Ben", ben)
    assert debts(ben) == [("me", "Ana", 20, "$")]
    settling.settle(ana, "Ben")
    settling.settle(ben, "Ana")
    for _ in range(2):
        send(ben, "Ana", ana)
        send(ana, "Ben", ben)
    assert debts(ana) == debts(ben) == []
    assert [len(archive(one).questions) for one in (ana, ben)] == [1, 1]


def test_answers_to_a_running_contest_go_only_if_chosen(ana):
    recording.add(ana, "I bet Ben $20 that it snows")
    sheet = contests.create(ana, "Cup", "It thaws", "in 2 weeks").value
    for who in ("me", "Ben"):
        contests.enter(ana, "Cup", who, contests.read(sheet, who, "1. 70", ana.now()).items)
    assert "It thaws" not in written(ana, "Ben")
    assert "It thaws" in written(ana, "Ben", Selection(ids=(2,)))
