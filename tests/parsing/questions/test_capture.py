import time
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.model.errors import JournalError
from journal.model.questions.kinds import kind_of
from journal.model.questions.probability import exact_percent
from journal.model.questions.question import Range
from journal.parsing.questions.kinds import read_belief, read_outcome
from journal.parsing.questions.reader import read_line

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)


def red_blue_other(*chances):
    return dict(zip(("Red", "Blue", "Other"), chances, strict=True))


def parse(line):
    return read_line(line, NOW).required()


@pytest.mark.parametrize(
    ("line", "claim", "belief"),
    [
        ("The draft is done by Friday 70% #work", "The draft is done by Friday", 0.7),
        ("Inflation above 3% in June: 40%", "Inflation above 3% in June", 0.4),
        ("Inflation above 3% 40%", "Inflation above 3%", 0.4),
        ("Snow on the day: 1 in 20", "Snow on the day", 0.05),
        ("We win 2:1: 3:1 against", "We win 2:1", 0.25),
        ("We meet at 10:30 60 %", "We meet at 10:30", 0.6),
        ("The #1 seed mails @home: 0,7", "The #1 seed mails @home", 0.7),
        ("Rent is due Friday: 0.9", "Rent is due Friday", 0.9),
        ("Prices rise 3% due to oil 55%", "Prices rise 3% due to oil", 0.55),
        ("ls | wc works: 80%", "ls | wc works", 0.8),
        ("Wait... it works - 20%", "Wait... it works", 0.2),
        ("It takes 3..5 days: 60%", "It takes 3..5 days", 0.6),
        (
            "Who wins the quiz? | Red 35% | Blue 60%",
            "Who wins the quiz?",
            red_blue_other(0.35, 0.6, 0.05),
        ),
        ("Who wins? Red 40%, Blue 60%", "Who wins?", red_blue_other(0.4, 0.6, 0)),
        ("Who wins: Red 35% | Blue 65%", "Who wins", red_blue_other(0.35, 0.65, 0)),
        ("Cow: 1100..1250..1500 lb 80%", "Cow", Range(1100, 1250, 1500, 0.8)),
        ("Low tonight: -5.5..-1 °C", "Low tonight", Range(-5.5, None, -1, 0.8)),
        ("Debt: $1.5bn..$2e12 90%", "Debt", Range(1.5e9, None, 2e12, 0.9)),
        ("Visitors: 500..2k", "Visitors", Range(500, None, 2000, 0.8)),
        ("Rates hit 3%, then fall 40 ways 55%", "Rates hit 3%, then fall 40 ways", 0.55),
        ("Inflation: 2..4%", "Inflation", Range(2, None, 4, 0.8)),
        ("Crowd 1,100..1,500 people 50%", "Crowd", Range(1100, None, 1500, 0.5)),
    ],
)
def test_claim_and_belief_come_apart(line, claim, belief):
    question = parse(line)
    assert (question.claim, question.forecasts[0].belief) == (claim, belief)


@pytest.mark.parametrize("markers", ["@Sam #A #b due 2027-06-23", "due 23 June #b @Sam #a"])
@pytest.mark.parametrize("belief", [": 100%", " | A 10% | B 20%", ": 1..2 kg"])
def test_markers_come_in_any_order(belief, markers):
    question = parse(f"It fails{belief} {markers}")
    assert (question.claim, question.forecasts[0].who) == ("It fails", "Sam")
    assert (question.tags, question.due) == (("a", "b"), date(2027, 6, 23))


@pytest.mark.parametrize(
    "line", ["Inflation above 3%", "Sales rise 5% #work", "It rains", "GDP > 2%", "Rated 9/10"]
)
def test_a_missing_probability_can_be_asked_for(line):
    reading = read_line(line, NOW)
    assert reading.needs_belief or reading.choices
    assert parse(reading.form._replace(belief="40").line()).forecasts[0].belief == 0.4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("It rains 170%", "0% to 100%"),
        ("70%", "claim is empty"),
        ("It rains by 03/04/2028: 70%", "day first"),
        ("It rains: 70% @Mary Ann", "quote"),
        ("It rains: 70% @Ana @Ben", "one @person"),
        ("Who? | Red 60% | Blue 60%", "120%"),
        ("Who? | Red 30% | red 30%", "twice"),
        ("Who? | Red 30% | Blue", "Blue"),
        ("Who? | Red 30%", "two options"),
        ("House: 300..350k", "repeat it"),
        ("Guests: 10..20 by Friday", "not a unit"),
        ("Cow: 1500..1100", "reversed"),
        ("Cow: 1100..1600..1500", "outside"),
        ("Cow: 1..2 100%", "below 100%"),
        ("Cow: 1 kg..2 lb", "mixes units"),
        ("x" * 2001 + ": 5%", "2,000"),
    ],
)
def test_refusals_name_their_cause(line, cause):
    with pytest.raises(JournalError, match=cause):
        parse(line)


@pytest.mark.parametrize(
    ("line", "belief", "expected"),
    [
        ("A: 70%", "1..2", "one probability"),
        ("A: 70%", "Red 10% | Blue 20%", "one probability"),
        ("A | Red 10% | Blue 20%", "70%", "Red …% | Blue …%"),
        ("A | Red 10% | Blue 20%", "Red 50%", "Blue as well"),
        ("A | Red 10% | Blue 20%", "Red 5% | Pink 5%", "not an option"),
        ("A: 1..2 lb", "70%", "low..best..high lb"),
        ("A: 1..2 lb", "1..2 kg", "is in lb"),
    ],
)
def test_an_update_of_the_wrong_kind_says_what_is_expected(line, belief, expected):
    with pytest.raises(JournalError) as refusal:
        read_belief(parse(line), belief, NOW.date())
    assert expected in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "answer"),
    [("A: 70%", "12"), ("A: 70%", "right"), ("A | R 1% | B 2%", "yes"), ("A: 1..2", "yes")],
)
def test_an_answer_of_the_wrong_kind_is_refused(line, answer):
    with pytest.raises(JournalError, match=answer):
        read_outcome(parse(line), answer)


def test_an_update_may_leave_out_what_the_question_already_says():
    assert read_belief(parse("Goals: 2..5 90%"), "1..4", NOW.date()) == Range(1, None, 4, 0.9)
    assert read_belief(parse("Who | Red 10% | Blue 20%"), "30 50", NOW.date()) == red_blue_other(
        0.3, 0.5, 0.2
    )


PIECES = [
    *[
        "70%",
        ":",
        "|",
        "..",
        "@x",
        "#y",
        "due",
        "1",
        "in",
        "-",
        "0.5",
        "1e999",
        "Red",
        "above",
        "by",
        "friday",
        "3:1",
        "on",
        ",",
        "$",
        "k",
        '"',
        "東",
        "\x1b",
    ],
    " ",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join)))
def test_any_line_gives_a_sound_question_or_a_refusal(line):
    with suppress(JournalError):
        question = parse(line)
        kind, belief = kind_of(question), question.forecasts[0].belief
        kind.check(question, belief)
        assert "\x1b" not in question.claim
        assert read_belief(question, kind.spell(question, belief), NOW.date()) == belief


@given(
    st.text(st.characters(categories=["L", "N", "P", "Zs"], exclude_characters="|"), min_size=1),
    st.floats(0, 1),
)
def test_after_a_colon_any_claim_keeps_its_words(claim, p):
    question = parse(f"Q {claim}: {exact_percent(p)} due none")
    assert question.forecasts[0].belief == p
    assert len(question.claim.split()) == len(claim.split()) + 1


@pytest.mark.parametrize("unit", ["1", "1 ", ":", "1..", " #a", " due ", "|1 ", "1,", "by ", "."])
def test_repetitive_lines_do_not_stall_the_parser(unit):
    started = time.process_time()
    with suppress(JournalError):
        parse("x " + unit * (5900 // len(unit)))
    # A guard against runaway backtracking, which takes minutes; not a measure of speed.
    assert time.process_time() - started < 5
