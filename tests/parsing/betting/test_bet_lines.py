from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.parsing.betting.new_bet import read_slip
from journal.parsing.betting.slip import Slip
from journal.parsing.typed import read_as_bet, read_typed

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)


def gist(bet):
    sides = (f"{side.who} {side.stake.normalize():f}" for side in (bet.yes, bet.no))
    return " | ".join([bet.claim, *sides, bet.unit])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Rents fall by June: my $100 v Ben's $20", "Rents fall by June | me 100 | Ben 20 | $"),
        ("Ben bets me a beer that it snows", "it snows | Ben 1 | me 1 | beer"),
        ("I bet Ana €10 that the ferry runs", "the ferry runs | me 10 | Ana 10 | €"),
        ("Ana bets Ben 5 euros at evens that X wins", "X wins | Ana 5 | Ben 5 | €"),
        ("It snows, loser buys dinner, with Ben", "It snows | me 1 | Ben 1 | dinner"),
        ("i bet ana 10 bucks 5 people come", "5 people come | me 10 | ana 10 | $"),
        ("I bet Jo $5 that CPI tops 5%", "CPI tops 5% | me 5 | Jo 5 | $"),
        ("I bet Jo $5 to $15 that BTC hits $100k", "BTC hits $100k | me 5 | Jo 15 | $"),
        ("I bet Jo $10 at 3 to 1 against that it rains", "it rains | me 10 | Jo 30 | $"),
        ("Jo gives me 3 to 1 on my $10 that it rains, I say no", "it rains | Jo 30 | me 10 | $"),
        ("$20 with Jo, o/u 45.5 goals, I take the under", "over 45.5 goals | Jo 20 | me 20 | $"),
        ("Jo and I bet $2, I say over 4 goals, he says under", "over 4 goals | me 2 | Jo 2 | $"),
        ("I bet Jo $5 that the war is over", "the war is over | me 5 | Jo 5 | $"),
        ("Al owes me $9 if it ships and I owe him $5 if it doesn't", "it ships | me 5 | Al 9 | $"),
        ("It ships. I say no, Raj says yes. $10 each", "It ships | Raj 10 | me 10 | $"),
        ("If it ships, Al pays me $60. If not I pay him $30.", "it ships | me 30 | Al 60 | $"),
        ("Al owes me $15 if it ships, otherwise I owe him $5", "it ships | me 5 | Al 15 | $"),
        ("Took Al's bet: he says it ships, I say no. $9 evens", "it ships | Al 9 | me 9 | $"),
        ("Al owes me a pint if we win, otherwise I owe him one", "we win | me 1 | Al 1 | pint"),
        ("bet Will $15 that May moves", "May moves | me 15 | Will 15 | $"),
        ("omg bet Kay a boba that they split", "they split | me 1 | Kay 1 | boba"),
        ("bet my dad a tenner that Leeds stay up", "Leeds stay up | me 10 | Dad 10 | £"),
    ],
)
def test_a_bet_is_read_and_invents_no_forecast(line, expected):
    reading = read_typed(line, NOW)
    assert gist(reading.bet) == expected
    assert reading.question.forecasts == ()


@pytest.mark.parametrize(
    "line",
    [
        "I bet Ben $10 at 3 to 1 that it rains",
        "I bet Ben $6 at 4/6 that City win",
        "Ana and Ben bet $10 on whether it rains #home",
        "$10 vs $40 with Mary Ann, it rains",
        "Jo gives me 3 to 1 on my $10 that it rains",
        "$20 with Ben, over/under 45.5 goals",
        "Took Al's bet, $9 that it ships",
    ],
)
def test_a_line_that_leaves_a_term_open_fills_in_a_whole_slip_and_asks(line):
    reading = read_typed(line, NOW)
    assert reading.question is None
    assert str(reading.problem).endswith("?")
    assert read_slip(reading.slip, NOW).bet


@pytest.mark.parametrize(
    "line",
    [
        "I bet it rains tomorrow, 70%",
        "I bet Ana €10 that it rains: 70%",
        "Harold loses his $10 bet with Walt, 75% sure",
        "Ben owes me $5 if it rains, 70%",
        "City v United ends in a draw 30%",
    ],
)
def test_a_prediction_stays_one(line):
    reading = read_typed(line, NOW)
    assert reading.bet is None
    assert len(reading.question.forecasts) == 1


def test_a_line_may_give_the_date_a_forecast_and_the_small_print():
    line = "Yesterday I bet Jo $5 that it rains by Friday, Ana decides, void if we cancel, 70%"
    reading = read_typed(line, NOW)
    question, bet = reading.question, reading.bet
    assert (bet.offered_at.day, bet.due) == (1, date(2027, 1, 8))
    assert (bet.arbiter, bet.conditions) == ("Ana", "void if we cancel")
    assert question.forecasts[0].belief == 0.7


WORDS = (
    "I me my Ben Ben's bet bets $10 €5 20 a beer v that at 3 to 1 4/6 evens , : loser buys 0 with"
)


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=14))
def test_any_line_gives_a_sound_bet_or_a_reason(words):
    reading = read_as_bet(" ".join(words), NOW, Slip(), bool)
    assert (reading.bet is None) == (reading.problem is not None)
    assert not reading.bet or (reading.bet.binding and 0 < reading.bet.price < 1)


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.sampled_from("$€£"))
def test_stakes_are_kept_as_typed(mine, theirs, sign):
    bet = read_typed(f"It tops $50 by May: my {sign}{mine:,} v Jo's {theirs}{sign}", NOW).bet
    assert (bet.yes.stake, bet.no.stake, bet.unit) == (mine, theirs, sign)


@pytest.mark.parametrize(
    "ending",
    [", he only pays $5", ". Actually make it $20", ", double if it snows", ", I say no lol"],
)
def test_terms_after_the_claim_are_never_taken_for_part_of_it(ending):
    assert "a part of the claim, or of the terms?" in str(
        read_typed(f"I bet Ben $10 that City win{ending}", NOW).problem
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ben owes me a pint if Spurs lose", "Spurs lose | me 1 | Ben 1 | pint"),
        ("If Spurs lose I owe Ben £5 #football", "Spurs lose | Ben 5 | me 5 | £"),
    ],
)
def test_a_stake_for_one_side_is_never_assumed_for_the_other(line, expected):
    reading = read_typed(line, NOW)
    assert "owed the other way" in str(reading.problem)
    assert gist(read_slip(reading.slip, NOW).bet) == expected


def test_the_under_is_not_the_no_side_of_a_claim_about_under():
    reading = read_typed("$20 with Ben, under 45.5 goals, I take the under", NOW)
    assert reading.question is None and reading.slip.gap == "claim"
