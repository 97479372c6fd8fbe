import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from journal.model.errors import JournalError
from journal.parsing.friends.replies import read_reply

CLAIMS = ["Rent rises over 5%", "We hire 2 people", "It snows"]


def read(text, claims=CLAIMS):
    reply = read_reply(text, claims, "Ben")
    if reply.doubt:
        raise JournalError(reply.doubt)
    return [
        "?" if item.problem else item.chance and round(item.chance * 100, 6) for item in reply.items
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. 70 2. 35% 3. 80", [70, 35, 80]),
        ("70 35 80", [70, 35, 80]),
        ("ok here goes, see you at 7\n70, 35, 1", [70, 35, 1]),
        ("0.7 0.35 1", [70, 35, 100]),
        ("1) 70\n3) 80 (for 2 reasons)", [70, None, 80]),
        ("70 / skip / 80", [70, None, 80]),
        ("1-70 2-35 3-80", [70, 35, 80]),
        ("1. 70 2. 35 3. 80\nwait, make 2 a 60", [70, 60, 80]),
        ("change 3 to 10 please", [None, None, 10]),
        ("1. Rent rises over 5% - 70\n2. We hire 2 people: 12,5 %", [70, 12.5, None]),
        ("[02/01/2027, 10:15] Ben: 1. 70\n[02/01/2027, 10:16] Al: 1. 5", [70, None, None]),
        ("1. 70\n1. 30\n2. 60-70\n3. probably", ["?", "?", "?"]),
        ("1. 70 2. 0.5 3. 50/50", [70, "?", 50]),
        ("1. 90% no\n2. 80% sure we do not\n3. no, 75", ["?", "?", "?"]),
        ("1. 10% no way\n2. 90 no doubt\n3. 70, not sure", [10, 90, 70]),
        ("1. 70 2. same as 1 3. 10", [70, "?", 10]),
        ("1. 70\n2. same as #1\n3. 90% it flops", [70, "?", "?"]),
        ("50/20/6", [50, 20, 6]),
        ("90% no\n20\n60", ["?", 20, 60]),
        ("snow 40\nrent 15\nhire 95!!", [15, 95, 40]),
        ("snow 40, rent 15, new folk 95", [15, "?", 40]),
        ("snow 40, rent 15, staff 95", [15, 95, 40]),
        ("15 on rent, 95 on hire, 40 on snow", [15, 95, 40]),
        ("go snow! 15 rent, hire 95 obviously and 40 brr", [15, 95, 40]),
        ("15 for rent\n95 if we can\n40 brr", [15, 95, 40]),
    ],
)
def test_a_reply_is_read_or_doubted(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("70 35", "2 figures for 3"),
        ("sounds fun!", "No figure"),
        ("1. 70\n4. 20", "number 4"),
        ("1. 70 2. 35 3. 80\nactually make that other one 60", "Which question"),
        ("70 35 80, sorry I meant 60", "Which question"),
    ],
)
def test_a_reply_that_cannot_be_placed_is_refused(text, cause):
    with pytest.raises(JournalError, match=cause):
        read(text)


@given(
    st.lists(st.integers(11, 100) | st.none(), min_size=1, max_size=30).filter(any),
    st.sampled_from(["{}. {}", "{}) {}%", "Q{}: {}", "#{} - {}%", "{} = {}"]),
    st.sampled_from([" ", "\n", ", ", "; "]),
    st.sampled_from(["", "Hi all!\n", "my 2027 picks: "]),
)
def test_numbered_figures_are_kept_as_typed(answers, form, gap, opening):
    text = opening + gap.join(form.format(n, p) for n, p in enumerate(answers, 1) if p)
    assert read(text, ["A claim"] * len(answers)) == answers


PIECES = "1. 2. 3) 70 0.5 35% skip make 2 to wait \n , - ( ) ? first for 1:1 [10:15] Al:"


@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=3), max_size=14))
def test_any_text_gives_chances_or_a_reason(pieces):
    try:
        assert all(one in ("?", None) or 0 <= one <= 100 for one in read(" ".join(pieces)))
    except JournalError as refusal:
        assert str(refusal)


def test_a_long_run_of_slashes_holds_no_date():
    assert read("50/20/65/10/100/40", ["A claim"] * 6) == [50, 20, 65, 10, 100, 40]


TOPICS = ["snow", "bitcoin", "arsenal", "marathon", "rates", "cafe"]


@given(
    st.permutations(range(6)),
    st.lists(st.integers(11, 99), min_size=6, max_size=6),
    st.sampled_from(["{t} {p}", "{p} {t}", "{p}% on {t}", "{t}: {p}%", "{t}, {p}", "{p} for {t}"]),
    st.sampled_from([" ", "\n", ", ", "; ", " and "]),
    st.sampled_from([None, *range(6)]),
)
def test_a_figure_goes_with_its_topic_on_whichever_side_that_is(order, answers, form, gap, vague):
    # Nobody could read "thingy, 40 snow, 15".
    assume((form, gap) != ("{t}, {p}", " ") or vague is None)
    words = ["thingy" if n == vague else topic for n, topic in enumerate(TOPICS)]
    text = gap.join(form.format(t=words[n], p=answers[n]) for n in order)
    try:
        assert read(text, [f"Good news on {topic}" for topic in TOPICS]) == answers
    except JournalError:
        assert vague is not None
