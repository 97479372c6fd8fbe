import json
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.model.errors import JournalError
from journal.model.questions.question import Range
from tests.formats.test_tables import read, reading, zipped

LIST = """---
date: 2026-02-02
---
# My year
I was right about 60% of things last time. Updated: 12

## Big Garden
- ✅ The *pear* tree [fruits](https://example.org): **60%**[^1]
- [ ] The pond is dug
  by May: 30%
    - ...by September: 70% #water
- [x] I stay put: >99% ❌
- Rent rises by 5%

🟡 A plain line 20%
"""
FATEBOOK = (
    "Question title,Multiple choice option,Forecast created by,Forecast (scale = 0-1),"
    "Forecast created at,Question created by,Question created at,Question resolve by,Resolution\n"
)
PREDICTIONBOOK = {
    "user": {"name": "Kim", "user_id": 1},
    "predictions": [
        {
            "id": 5,
            "description": "The lift is mended",
            "outcome": True,
            "deadline": "2020-05-01T12:00:00Z",
            "responses": [
                {
                    "user_id": 1,
                    "user_label": "Kim",
                    "confidence": 1,
                    "created_at": "2020-01-01T00:00:00Z",
                },
                {
                    "user_id": 2,
                    "user_label": "Kim",
                    "confidence": 90,
                    "created_at": "2020-01-02T00:00:00Z",
                },
                {"user_id": 1, "user_label": "Kim", "confidence": None, "comment": "Hm"},
            ],
        }
    ],
}
METACULUS = {
    "question_data.csv": "Question ID,Question Title,Question Type,MC Options (All),Resolution\n"
    "1,Which?,multiple_choice,\"['A', 'B']\",B\n"
    "2,How many?,numeric,,12.5\n"
    "3,When?,date,,above_upper_bound\n",
    "forecast_data.csv": "Question ID,Forecaster ID,Forecaster Username,Start Time,"
    "Probability Yes Per Category,5th Percentile,Median,95th Percentile\n"
    '1,7,kim,2026-01-01 00:00:00+00:00,"[0.25, 0.75]"\n'
    "2,,recency_weighted,2026-01-01 00:00:00+00:00,,-1,10,20\n"
    "2,,unweighted,2026-01-01 00:00:00+00:00,,1,2,3\n"
    "3,7,kim,2026-01-01 00:00:00+00:00,,2027-01-01,2028-01-01,2030-01-01\n",
}


def fatebook(*rows):
    """Each row: option, probability, day and minute of the forecast, resolution."""
    return FATEBOOK + "".join(
        f'"Who?","{option}","Kim",{p},2025-02-{at}:5,'
        f'"Kim",2025-02-01 12:00:5,2025-03-01 00:00:0,{result}\n'
        for option, p, at, result in rows
    )


def test_a_markdown_list():
    found = reading(LIST)
    assert read(LIST) == [
        ("The pear tree fruits", [0.6], None, "yes"),
        ("The pond is dug by May", [0.3], date(2026, 5, 31), None),
        ("The pond is dug by May … by September", [0.7], date(2026, 9, 30), None),
        ("I stay put", [0.99], None, "no"),
        ("A plain line", [0.2], None, "void"),
    ]
    assert found.archive.questions[2].tags == ("big-garden", "water")
    assert ">99%" in found.archive.questions[3].notes
    assert [row for row, _ in found.skipped] == [5, 13]


def test_plain_lines_with_commas_are_a_list_and_undated_ones_get_no_due_date():
    assert read("Yes, by Friday: 70%\nNo, later 5%\n") == [
        ("Yes, by Friday", [0.7], None, None),
        ("No, later", [0.05], None, None),
    ]
    with pytest.raises(JournalError, match="Row 2"):
        read("- A: 70%\n- B: 170%\n")


def test_fatebook_options_are_one_choice_only_if_they_exclude_each_other():
    first = [("Red", 0.3, "01 12:00", "NO"), ("Blue", 0.6, "01 12:30", "YES")]
    update = [("Red", 0.7, "05 09:00", "NO"), ("Blue", 0.2, "05 09:01", "YES")]
    assert read(fatebook(*first, *update)) == [
        (
            "Who?",
            [{"Blue": 0.6, "Red": 0.3, "Other": 0.1}, {"Blue": 0.2, "Red": 0.7, "Other": 0.1}],
            date(2025, 3, 1),
            "Blue",
        )
    ]
    separate = read(fatebook(first[1], ("Red", 0.8, "01 12:00", "NO")))
    assert [(row[0], row[3]) for row in separate] == [("Who? — Blue", "yes"), ("Who? — Red", "no")]


def test_fatebook_is_still_known_after_a_spreadsheet_has_had_it():
    text = fatebook(("", 0.3, "01 12:00", "NO"))
    assert read("My export\n" + text.replace("Question ", "Question_")) == read(text)


def test_fatebook_times_are_utc_in_any_zone(zone):
    zone("Pacific/Honolulu")
    question = reading(fatebook(("", 1, "01 12:00", ""))).archive.questions[0]
    assert (question.forecasts[0].at, question.due) == (
        datetime(2025, 2, 1, 12, 0, 5, tzinfo=UTC),
        date(2025, 3, 1),
    )
    assert (question.forecasts[0].who, question.forecasts[0].belief) == ("me", 1)


def test_predictionbook():
    question = reading(json.dumps(PREDICTIONBOOK)).archive.questions[0]
    assert [(f.who, f.belief) for f in question.forecasts] == [("me", 0.01), ("Kim (2)", 0.9)]
    assert (question.outcome, question.notes) == ("yes", "Kim: Hm")
    with pytest.raises(JournalError, match="crowd's mean"):
        read("Resolution,Prediction Statement,Mean Confidence\nright,A,55\n")


def test_metaculus():
    found = reading(zipped(**METACULUS))
    assert [
        (q.forecasts[0].who, q.forecasts[0].belief, q.outcome) for q in found.archive.questions
    ] == [
        ("me", {"A": 0.25, "B": 0.75, "Other": 0}, "B"),
        ("Metaculus", Range(-1, 10, 20, 0.9), "12.5"),
        ("me", Range(*(date(y, 1, 1).toordinal() for y in (2027, 2028, 2030)), 0.9), None),
    ]
    assert len(found.skipped) == 2


junk = st.sampled_from(
    [
        "",
        ",",
        '"',
        "\n",
        "null",
        "[",
        "]",
        "{}",
        "-1",
        "1e999",
        "true",
        "%",
        "\\ud800",
        "|",
        ":",
        "9999",
    ]
)


@given(
    st.sampled_from(["list", "fatebook", "predictionbook", *METACULUS]),
    st.floats(0, 1),
    st.integers(0, 12),
    junk,
)
def test_mangled_exports_are_read_or_refused(name, place, cut, inserted):
    texts = {"list": LIST, "predictionbook": json.dumps(PREDICTIONBOOK), **METACULUS}
    text = texts.get(name) or fatebook(
        ("Red", 0.3, "01 12:00", "NO"), ("Blue", 0.6, "01 12:00", "")
    )
    at = int(place * len(text))
    text = text[:at] + inserted + text[at + cut :]
    with suppress(JournalError):
        found = reading(zipped(**METACULUS | {name: text}) if name in METACULUS else text)
        assert all(question.claim and question.forecasts for question in found.archive.questions)


def test_a_mark_may_judge_the_forecast():
    post = "- We move: 80%\n- **We get a dog: 20%**\n- It floods: 10%\n"
    found = read(post, marks={"bold": "wrong", "none": "right"}, right_means="correct")
    assert [outcome for *_, outcome in found] == ["yes", "yes", "no"]


def test_links_are_a_mark_only_where_the_post_says_so():
    items = "- [We move: 80%](http://example.org)\n- It floods: 10%\n"
    assert [outcome for *_, outcome in read(items)] == [None, None]
    post = f"I turned the ones that did not happen into links.\n\n{items}"
    with pytest.raises(JournalError, match="Linked: 1"):
        read(post)
    assert [outcome for *_, outcome in read(post, marks={"link": "no", "none": "yes"})] == [
        "no",
        "yes",
    ]


def test_no_graded_line_vanishes():
    found = reading("We move 50/50 - yes\nMum visits, 75 percent, no\nIt rains 1 in 5 - no\n")
    assert [question.outcome for question in found.archive.questions] == ["yes", "no"]
    assert [row for row, _ in found.skipped] == [3]


def test_an_org_file_is_refused_by_name():
    with pytest.raises(JournalError, match="Org file"):
        read("* 2026\n** DONE I finish the thesis (80%)\n")
    assert len(read("We win: 70%\n\n** 2. We move: 20%\n")) == 2


@pytest.mark.parametrize("field", ["{}: {}", "- **{}**: {}", "- {}: {}"])
def test_entries_of_labelled_lines_are_all_read(field):
    def entry(day, *values):
        lines = map(field.format, ("Prediction", "Confidence", "Outcome"), values)
        return "\n".join([f"### {day} A choice", *lines])

    log = [
        entry("2026-02-10", "I stay", "85%", "Yes"),
        entry("2026-04-02", "It runs", "70%", "No idea yet"),
    ]
    questions = reading("\n\n".join(log)).archive.questions
    found = [
        (q.claim, q.forecasts[0].belief, q.forecasts[0].at.month, q.outcome) for q in questions
    ]
    assert found == [("I stay", 0.85, 2, "yes"), ("It runs", 0.7, 4, None)]


def test_yaml_that_gives_a_field_twice_loses_neither():
    with pytest.raises(JournalError, match="field twice"):
        read("- question: A\n  probability: 0.5\n  question: B\n  probability: 0.7\n")


def test_a_diarys_headings_date_its_predictions():
    diary = "## Tue 3 March 2026\nPrediction: I run tomorrow, 60%\n"
    diary += "## 2026-03-05\n- I run tomorrow: 60%\n"
    assert [due for _, _, due, _ in read(diary)] == [date(2026, 3, 4), date(2026, 3, 6)]
    dated = reading(f"---\ndate: 2026-01-05\n---\n{diary}").archive.questions
    assert {question.forecasts[0].at.month for question in dated} == {1}


@pytest.mark.parametrize(("title", "month"), [("Guesses", 1), ("Grading 2025", None)])
def test_a_date_under_the_title_is_the_notes_own(title, month):
    (question,) = reading(f"{title}\nJan 3, 2026\n\n• We move (80%) yes!\n").archive.questions
    made = question.forecasts[0].at
    assert (question.claim, question.outcome, made and made.month) == ("We move", "yes", month)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Long shots (20%)\n- [ ] I get a dog", [("I get a dog", [0.2])]),
        ("- I am promoted 30% → 60% (in May) ✅", [("I am promoted", [0.3, 0.6])]),
        (
            "Prediction 1: We win\nOdds: 70%\nPrediction 2: We move\nOdds: 20%",
            [("We win", [0.7]), ("We move", [0.2])],
        ),
        ("- Turnout falls 60% → 55%: 30%", [("Turnout falls 60% → 55%", [0.3])]),
        (
            "- It rains: 70%\n- > 0.25: Bad (worse than 50%)\n\n6.5/8 = 85%. Good year.",
            [("It rains", [0.7])],
        ),
        ("- It rains: 70%\n\n| 2026-06-27 | It hails | 60% |", [("It rains", [0.7])]),
    ],
)
def test_only_the_predictions_are_taken(text, expected):
    assert [(claim, beliefs) for claim, beliefs, *_ in read(text)] == expected


def test_the_first_of_several_dates_is_not_given_to_all():
    log = "2 March 2026\n- We win: 70%\n\n9 March 2026\n- We move: 20%\n"
    assert reading(log).archive.questions[1].forecasts[0].at is None
