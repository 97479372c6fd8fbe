"""Without a terminal a doubt is refused, and the command that it gives settles it."""

import re
import shlex
import sys
from datetime import UTC, datetime, timedelta

import pytest

from journal.actions.friends import contests

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="splits commands as sh does")


def suggested(refusal):
    """Return the arguments of the first command in a refusal."""
    return shlex.split(re.search("`journal (.+?)`", refusal)[1])


def sides(bet):
    return [(bet[side]["who"], bet[side]["stake"]) for side in ("yes", "no")]


@pytest.mark.parametrize(
    "line",
    ["I'm not 100% sure it rains", "Probably rains", "30% by March, 60% by June that we ship"],
)
def test_an_unclear_prediction_stores_nothing_until_it_is_rewritten(cli, path, line):
    command = suggested(cli.refusal("add", line))
    assert not path.exists()
    assert len(cli(*command)["forecasts"]) == 1


@pytest.mark.parametrize("command", [["add"], ["bet", "add"]])
def test_a_bet_that_lacks_a_person_is_never_advised_into_a_forecast(cli, command):
    advice = suggested(cli.refusal(*command, "£50 says Dave doesn't finish #run"))
    assert advice == ["bet", "add", "Dave doesn't finish #run", "--yes", "me=£50", "--no", "?=£50"]
    assert "needs a name" in cli.refusal(*advice)
    assert sides(cli(*advice[:-1], "Ana=£50")) == [("me", 50), ("Ana", 50)]
    question = cli("show", 1)
    assert (question["forecasts"], question["tags"]) == ([], ["run"])


def test_the_advice_keeps_the_small_print_and_the_forecast(cli):
    line = "I bet Ben $10 at 3 to 1 that it rains, Ana decides, 70%"
    bet = cli(*suggested(cli.refusal("bet", "add", line, "--at", "2026-03-01", "--terms", "cash")))
    assert sides(bet) == [("me", 10), ("Ben", 30)]
    told = cli.text("bet", "list", "--in-words")
    assert all(words in told for words in ("cash", "Ana is the arbiter", "1 Mar 2026"))
    assert cli("show", 1)["forecasts"][0]["probability"] == 0.7


def test_a_claim_beside_yes_and_no_is_taken_as_it_is(cli):
    claim = "Ben bets me $5 and loses, 70%"
    cli("bet", "add", claim, "--yes", "me=a beer", "--no", "Ana=2 beers")
    assert (cli("show", 1)["claim"], cli("show", 1)["forecasts"]) == (claim, [])


def test_one_against_several_is_a_bet_with_each_and_one_change(cli):
    cli(*suggested(cli.refusal("add", "I bet $5 each with Tom, Dave and Jess that the pub closes")))
    assert [bet["no"]["who"] for bet in cli("bet", "list")].count("me") == 0
    assert len(cli("bet", "list")) == 3
    cli("undo")
    assert cli("bet", "list") == []


def test_a_decided_bet_is_owed_at_once_and_double_or_nothing_stakes_that(cli):
    cli(*suggested(cli.refusal("add", "I won $15 off Tom that the Owls win")))
    assert "Tom owes you $15" in cli.text("ledger")
    again = cli(*suggested(cli.refusal("add", "double or nothing with Tom on the rematch")))
    assert sides(again) == [("me", 15), ("Tom", 15)]


def test_a_pot_is_refused_with_its_own_command(cli):
    line = "closest guess wins $10: baby weight, me 7.5 lb, Jess 8 lb"
    cli(*suggested(cli.refusal("add", line)))
    assert (cli("show", 1)["claim"], cli("show", 1)["unit"]) == ("baby weight", "lb")


def test_your_own_name_in_a_bet_is_you(cli):
    cli("owner", "Robin")
    assert sides(cli("bet", "add", "Robin bets Tom $5 that it rains")) == [("me", 5), ("Tom", 5)]


def test_a_name_in_lower_case_is_asked_about_only_while_it_is_new(cli):
    cli(*suggested(cli.refusal("add", "omar reckons 30% it snows")))
    assert cli("add", "omar reckons 40% it hails")["forecasts"][0]["who"] == "omar"


def test_a_line_that_says_it_is_an_update_makes_no_second_question(cli):
    cli("add", "The migration is done by Oct 31: 80%")
    cli(*suggested(cli.refusal("add", "Update: the migration by Oct 31 now 60%")))
    assert [one["probability"] for one in cli("show", 1)["forecasts"]] == [0.8, 0.6]
    # A script may record the same words twice.
    assert cli("add", "The migration is done by Oct 31: 50%")["id"] == 2


@pytest.fixture
def quiz(cli, tmp_path):
    (tmp_path / "questions.txt").write_text("The Rovers win\nIt snows\nThe mayor stays\n")
    cli("contest", "new", "Quiz", "questions.txt", "--closes", "2026-01-10", "--at", "2026-01-01")


@pytest.mark.usefixtures("quiz")
@pytest.mark.parametrize(
    "reply",
    [
        *("1. 70 2. 30 3. 40 actually swap 1 and 2", "1. 70 2. 30 3. 80 he's gone"),
        *("same as Jess but 90 on 1", "1. 70 2. 30 3. 88 goals", "1 yes 2 no 3 yes"),
        "[02/01/2026, 10:16] Al: 1. 5 2. 6 3. 90",
    ],
)
def test_a_reply_with_anything_left_over_stores_nothing(cli, reply):
    assert "Nothing was stored" in cli.refusal("contest", "enter", "Quiz", "Ben", reply)
    assert cli("show", 1)["forecasts"] == []


@pytest.mark.usefixtures("quiz")
@pytest.mark.parametrize(
    ("reply", "chances"),
    [
        ("1. 70 2. 30 3. 40 actually make Rovers 60", [0.6, 0.3, 0.4]),
        ("out of 10: 7 3 5", [0.7, 0.3, 0.5]),
        ("13/1/26, 9:05 p. m. - Ben: 74, 35, 10", [0.74, 0.35, 0.1]),
    ],
)
def test_replies_that_say_enough_go_straight_in(cli, reply, chances):
    entered = cli("contest", "enter", "Quiz", "Ben", reply)
    assert [one["probability"] for one in entered] == chances


def test_a_pasted_message_counts_from_when_it_was_sent(journal):
    contests.create(journal, "Quiz", "It snows", "10 January", None, "2027-01-01")
    sheet, now = contests.sheet(journal, "Quiz"), datetime(2027, 1, 20, tzinfo=UTC)
    reply = contests.read(sheet, "Ana", "[03/01, 21:05] Ana: 76", now)
    assert (reply.is_plain, reply.sent) == (True, "2027-01-03 21:05")
    assert (
        "day first"
        in contests.read(sheet, "Ana", "[03/01, 21:05] Ana: 76", now + timedelta(60)).doubt
    )
