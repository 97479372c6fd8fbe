"""In a terminal, a line that is not understood is asked about until it is stored."""

import pytest

from tests.support import PROGRAM
from tests.terminal import Terminal


def converse(arguments, *exchanges, status=0):
    with Terminal([*PROGRAM, *arguments]) as terminal:
        for prompt, keys in exchanges:
            terminal.wait_for(prompt)
            terminal.settle(0.3)  # A single key is only read once the prompt is waiting.
            terminal.send(keys)
        assert terminal.finish() == status


def first_forecast(cli):
    question = cli("show", 1)
    return question["claim"], question["forecasts"][0].get("probability")


@pytest.mark.parametrize(
    ("exchanges", "chance"),
    [
        ([("Press 1", "4")], 0.4),
        ([("Press 1", "75")], 0.75),
        ([("Press 1", "\r"), ("How likely", "45\n")], 0.45),
    ],
)
def test_one_key_says_how_sure(cli, exchanges, chance):
    converse(["add", "Inflation above 3% #money"], *exchanges)
    assert first_forecast(cli) == ("Inflation above 3%", chance)
    assert cli("show", 1)["tags"] == ["money"]


def test_only_the_gap_is_asked_for(cli):
    converse(["add", "It rains 70% due someday"], ("Due", "2031-05-01\n"))
    assert (first_forecast(cli), cli("show", 1)["due"]) == (("It rains", 0.7), "2031-05-01")


def test_a_bet_is_agreed_on_its_slip(cli):
    steps = [("Wins if not", "Ana\n"), ("If it happens, Ana pays me £50", "s")]
    converse(["add", "£50 says Dave finishes"], *steps, ("If it happens, I pay Ana £50", "\r"))
    assert cli("bet", "list")[0]["yes"]["who"] == "Ana"


def test_a_slip_that_is_left_stores_nothing(path):
    converse(["bet", "add", "I bet Ana €10 that it rains"], ("enter to agree", "q"), status=130)
    assert not path.exists()


def test_a_pot_is_offered_filled_in(cli):
    steps = [("On [baby weight]", "\n"), ("[$10]", "\n"), ("Jess=8 lb", "\n")]
    converse(["add", "closest guess wins $10: baby weight, me 7 lb, Jess 8 lb"], *steps)
    assert cli("bet", "list")[0]["kind"] == "pot"


def test_a_line_like_an_open_question_offers_to_update_it(cli):
    cli("add", "We ship the beta by June 2031: 70%")
    converse(["add", "40% we ship beta by June 2031"], ("update #1", "1\n"))
    assert [one["probability"] for one in cli("show", 1)["forecasts"]] == [0.7, 0.4]


def test_a_reply_in_doubt_is_shown_as_a_table_and_mended_row_by_row(cli, tmp_path):
    (tmp_path / "questions.txt").write_text("The Rovers win\nIt snows\n")
    cli("contest", "new", "Quiz", "questions.txt", "--closes", "2w")
    steps = [("Is the table right", "n\n"), ("[70%]", "30\n"), ("[30%]", "70\n")]
    converse(["contest", "enter", "Quiz", "Ben", "1. 70 2. 30\noops, swap them"], *steps)
    cli("contest", "close", "Quiz")
    assert first_forecast(cli) == ("The Rovers win", 0.3)
