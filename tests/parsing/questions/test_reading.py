"""Lines as people write them. All are invented."""

import csv
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.actions.questions.recording import summary
from journal.model.questions.kinds import kind_of
from journal.parsing.questions.reader import read_line
from tests.support import INPUTS

WEDNESDAY = datetime(2026, 3, 4, 12, tzinfo=UTC)
with (INPUTS / "lines.tsv").open(encoding="utf-8") as file:
    EXAMPLES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read(line):
    return read_line(line, WEDNESDAY)


def belief_of(question):
    return kind_of(question).spell(question, question.forecasts[0].belief)


@pytest.mark.parametrize("row", EXAMPLES, ids=lambda row: row["line"])
def test_example_lines(row):
    reading = read(row["line"])
    if row["belief"] == "asks":
        assert reading.question is None
        return
    question, also = reading.required(), row["also"]
    assert question.claim.lower() == row["claim"].lower()
    assert belief_of(question) == row["belief"]
    assert str(question.due or "") == row["due"]
    assert (question.forecasts[0].who == "Sam") == ("Sam's" in also)
    assert bool(reading.remarks) == ("read no date" in also)
    for reason in re.findall("reason (?:keeps )?“(.+)”", also):
        assert reason in question.forecasts[0].note
    for tags in re.findall(r"tags? ([\w, ]+)", also):
        assert ", ".join(question.tags) == tags


@pytest.mark.parametrize(
    ("line", "claim", "belief"),
    [
        (
            "The offsite, 80% sure, comes in under budget",
            "The offsite comes in under budget",
            "80%",
        ),
        ("I say no to the next project - 45%", "I say no to the next project", "45%"),
        ("not very likely, 15%, the cat takes her pill", "the cat takes her pill", "15%"),
        ("I put the chance that we need a loan at 15%", "we need a loan", "15%"),
        ("It stays dry (forecast: 25%)", "It stays dry", "25%"),
        ("75% YES growth beats 6.5%", "growth beats 6.5%", "75%"),
        ("A good 70% chance we book Greece", "we book Greece", "70%"),
        ("We pick plan A 70% #work", "We pick plan A", "70%"),
        ("Offers by end of April 1-4, best guess 2", "Offers by end of April", "1..2..4 80%"),
        ("Who wins - Sam 45%, me 55%", "Who wins", "Sam 45% | me 55%"),
        ("When? April 1 to June 15, 80% sure", "When?", "2026-04-01..2026-06-15 80%"),
        ("Gold doubles by 2030: 0.4", "Gold doubles by 2030", "40%"),
        ("The root cause is the cache 70%", "The root cause is the cache", "70%"),
        ("Seats if 55% say yes: 2..5 90%", "Seats if 55% say yes", "2..5 90%"),
        ("Hours in March 10-24, most likely 16", "Hours in March", "10..16..24 80%"),
        ("We beat the odds: 30%", "We beat the odds", "30%"),
        ("Rain: 90% because it is grey", "Rain", "90%"),
        ("Insurance claim: 30%", "Insurance claim", "30%"),
        ("We win, insurance claim: 30%", "We win, insurance claim", "30%"),
        ("Signups: 0..2k 90% sure", "Signups", "0..2000 90%"),
        ("Orders in May about 150, anywhere from 90 to 240", "Orders in May", "90..150..240 80%"),
        ("Index close [6200, 7500] 80%", "Index close", "6200..7500 80%"),
        (
            "The drive takes 5-7 hours, 75% sure because of works",
            "The drive takes",
            "5..7 hours 75%",
        ),
        ("Baby comes April 10-24", "Baby comes", "2026-04-10..2026-04-24 80%"),
        ("Keys arrive between November and February", "Keys arrive", "2026-11-01..2027-02-28 80%"),
    ],
)
def test_other_ways_to_say_it(line, claim, belief):
    question = read(line).required()
    assert (question.claim, belief_of(question)) == (claim, belief)


@pytest.mark.parametrize(
    "line",
    [
        "Misha's 80% interval for the goals is 255-310",
        "Anna's at 45% that the office shuts",
        "My wife thinks it will rain, 80%",
        "It rains 65%, according to Anil",
        "Marcus: 20% that it rains",
        "Ana has it at 35% and Ben at 55%, a truce by June",
    ],
)
def test_what_someone_else_believes_is_never_stored_as_mine(line):
    question = read(line).question
    assert question is None or question.forecasts[0].who != "me"


@pytest.mark.parametrize(
    "line",
    [
        "3:1 odds we win the deal #work",
        "60-70% that the board approves",
        "70% yes 60% no, they list this year",
        "It rains by 03/04/2028: 70%",
        "70% we renew the lease, or 40% if the rent goes up",
        "I get the transfer 70% and Amy gets hers 40%",
        "70% 40% the grant is renewed",
        "We get the contract 60% or maybe 30%",
        "60% or maybe 30% I race on Sunday",
        "Tests pass 40% no wait 70%?",
        "I doubt it rains, 80%",
        "Marcus: 20% that it rains",
    ],
)
def test_each_answer_to_a_doubt_is_a_line_that_reads_plainly(line):
    answers = read(line).choices
    questions = [read(answer.line).required() for answer in answers]
    assert len({(belief_of(q), q.due, q.forecasts[0].who) for q in questions}) == len(answers) > 1


@pytest.mark.parametrize(
    ("claim", "due"),
    [
        ("The shed is up by Good Friday", "2026-04-03"),
        ("Q1 revenue is up on last year", "2026-03-31"),
        ("The truce holds for six months", "2026-09-04"),
    ],
)
def test_deadlines(claim, due):
    assert str(read(f"{claim}: 50%").required().due) == due


def test_parts_are_placed_in_the_line_as_typed():
    line = "70%  sure we ship   by Friday because it is small #work @Ana"
    assert [(part.role, line[part.start : part.end].strip()) for part in read(line).highlights] == [
        ("belief", "70%  sure"),
        ("date", "by Friday"),
        ("reason", "it is small"),
        ("tag", "#work"),
        ("person", "@Ana"),
    ]


PLACES = [
    *("{p}% {c}", "{p}% chance that {c}", "I'm {p}% sure {c}", "{p}%: {c}", "p={f} {c}"),
    *("I give it {p}% that {c}", "I think there's a {p}% chance {c}", "{p} percent sure {c}"),
    *("{c} {p}%", "{c}: {p}%.", "{c} ({p}%)", "{c} [{p}%]", "{c} -> {p}%", "{c} — {p}%"),
    *("{c}, {p}% confidence", "{c}. Confidence: {p}%.", "{c}, {f}", "P({c}) = {f}"),
    *("{c}, {p}% because it rose 4% in 2025", "{c} ({p}% likely) if nothing changes"),
]
FIGURES = [
    *("sales rise {n}%", "{n}% of users return", "we score {n}/100", "it is above {n}%"),
    *("the test lifts conversion {n}%", "we raise prices {n}%", "v0.{n} ships", "we win {n}:1"),
    *("we sell {n},000 units", "1 in {n} fails", "it costs ${n}", "the rate is 0.{n}"),
    *("it starts at 10:{n}", "we give a {n}% discount", "churn falls from {n}% to 2%"),
]


@given(
    st.sampled_from(PLACES),
    st.lists(st.tuples(st.sampled_from(FIGURES), st.integers(10, 59)), min_size=1, max_size=3),
    st.integers(2, 99),
)
def test_a_belief_among_figures_comes_back_or_is_asked_about(place, figures, percent):
    claim = " and ".join(figure.format(n=n) for figure, n in figures)
    reading = read(place.format(c=claim, p=percent, f=percent / 100))
    assert reading.choices or reading.needs_belief or reading.question
    if reading.question:
        assert reading.question.forecasts[0].belief == percent / 100


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Who wins? Red 30%, Blue 70% by apr 20", "Red 30% · Blue 70%, due Mon 20 Apr 2026"),
        ("Lead? Mia 30%, Ava 50%, Zoe 20% by dec 20 #school", "Zoe 20%, due Sun 20 Dec 2026"),
        ("Who wins | Red 30% | Blue 70% on friday", "Blue 70%, due Fri 6 Mar 2026"),
        ("Winner: City 40%, Leeds 35%, other", "Leeds 35% · Other 25%, no due date"),
        ("Who? Red 30%, Blue 70% because it is home", "70%, no due date, because “it is home”"),
        ("Tom says 90% we hire by May, I say 40%", "“we hire by May”: 40%, Tom 90%, due Sun 31"),
        ("We hire: me 40%, Tom 90% and Mary Ann 5%", "“We hire”: 40%, Tom 90%, Mary Ann 5%, no"),
        ("I think 30% that it snows, Ana says 60%", "“it snows”: 30%, Ana 60%, no due date"),
        ("I say 30% but Al says 80% that we renew", "“we renew”: 30%, Al 80%, no due date"),
        ("Me 20%, Raj 65%: we hire", "“we hire”: 20%, Raj 65%, no due date"),
        ("Sam's at 90% we win, I'm at 50%", "“we win”: 50%, Sam 90%"),
        (
            "I was at 60% but now 40% that we win",
            "“we win”: 40%, no due date, because “I was at 60%”",
        ),
        (
            "The refund $800–$1,500 90% sure by April 30",
            "by April 30”: $800 to $1500, 90% sure, due",
        ),
        ("every day: I meditate 70%", "“I meditate”: 70%, due Thu 5 Mar 2026, every day"),
        ("My flight on the 14th is late 25%", "due Sat 14 Mar 2026"),
        ("The builders finish 10-24 May, 75%", "due Sun 24 May 2026"),
        ("The visa comes in 4-8 weeks 80%", "due Wed 29 Apr 2026"),
        ("two in three chance it is a girl", "66.7%"),
        ("I swim 50% weekly", "“I swim”: 50%, due Wed 11 Mar 2026, every week"),
        ("I get lunch 40% every monday", "40%, due Mon 9 Mar 2026, every week"),
        ("It rains on firday 65%", "65%, due Fri 6 Mar 2026"),
    ],
)
def test_what_follows_the_belief_is_not_lost(line, told):
    assert told in summary(read(line).required())


@pytest.mark.parametrize("line", ["Sales grow 5% monthly", "Sales grow 5% every month"])
def test_a_rate_is_no_repeat(line):
    assert (read(line).form.claim, read(line).form.every) == (line, "")


def test_a_choice_with_no_question_asks_for_it():
    (answer,) = read("60% boy, 40% girl").choices
    form = read(answer.line).form
    assert (form.kind, form.belief, form.gap) == ("choice", "boy 60% | girl 40%", "claim")


def people_and_beliefs(question):
    return question.claim, {one.who.title(): one.belief for one in question.forecasts}


@pytest.mark.parametrize(
    "line", ["Kate says 40% and Raj says 55% that we hire", "we hire: Kate says 40%, Raj says 55%"]
)
def test_friends_who_say_a_figure_are_no_options(line):
    assert people_and_beliefs(read(line).required()) == ("we hire", {"Kate": 0.4, "Raj": 0.55})


@pytest.mark.parametrize(
    "line",
    [
        "Kate 20%, Raj 65%: we hire",
        "kate 20%, raj 65% - we hire #work",
        "Kate 20% and Raj 65% that we hire",
        "we hire: Kate 20%, Raj 65%",
    ],
)
def test_bare_names_with_figures_are_asked_about(line):
    (answer,) = (one for one in read(line).choices if one.label == "each person's forecast")
    found = people_and_beliefs(read(answer.line).required())
    assert found == ("we hire", {"Kate": 0.2, "Raj": 0.65})


def test_an_answer_about_the_date_keeps_every_forecast():
    answers = read("We hire by 3/4/2027: Tom 90%, me 40%").choices
    assert [len(read(answer.line).required().forecasts) for answer in answers] == [2, 2]


@pytest.mark.parametrize(
    "line", ["Gut says 20%, Head says 65% that we hire", "I say 20%, Maybe 30% that we hire"]
)
def test_second_thoughts_are_not_people(line):
    question = read(line).question
    assert question is None or {one.who for one in question.forecasts} == {"me"}


@pytest.mark.parametrize("line", ["we hire 45% (Mike thinks 20%)", "we hire, 45%, Mike 20% #work"])
def test_your_figure_and_then_a_friends_can_both_be_kept(line):
    found = people_and_beliefs(read(read(line).choices[0].line).required())
    assert found == ("we hire", {"Me": 0.45, "Mike": 0.2})


def test_your_answer_to_your_own_question_stays_out_of_the_claim():
    for ending in ("Probably not, 20%", "Unlikely (20%)"):
        question = read(f"Will the cat eat it? {ending}").required()
        assert people_and_beliefs(question) == ("Will the cat eat it?", {"Me": 0.2})
    answers = read("Will the cat eat it? Probably not, 80%").choices
    assert [one.line for one in answers] == [f"Will the cat eat it?: {p}%" for p in (20, 80)]


@pytest.mark.parametrize("claim", ["Rates 5%, inflation 3%, house sales", "Me 20%, Raj 65%, votes"])
def test_a_plain_range_is_the_belief_whatever_figures_open_the_claim(claim):
    question = read(f"{claim}: 1100..1500").required()
    assert (question.claim, question.kind) == (claim, "number")
