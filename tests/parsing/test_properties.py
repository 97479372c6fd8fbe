"""What must hold for any claim in any frame. All lines are generated."""

from hypothesis import given
from hypothesis import strategies as st

from journal.parsing.typed import read_typed
from tests.parsing.judging import WEDNESDAY, described
from tests.parsing.test_lexer import in_words

SUBJECTS = ("the launch", "Priya's team", "GPT-6", "the BC ferry", "my plan B", "our v2.5 build")
EVENTS = (
    *("slips", "grows 2.{n}%", "stays under {n}%", "costs ${n}.50", "scores {n}/100", "wins 2-1"),
    *("takes a {n}% share", "sells {n},000 units", "starts at 10:{n}", "reaches #1", "hits 0.{n}"),
    *("loses 1 in {n} users", "dates from 500 BC", "is renamed Dune: Part Two", "does not slip"),
    *("is listed at https://example.org/{n}%25?a=1:2", "falls from {n}% to 2%"),
    "runs a 3-{n} day course again",
)
WHENS = ("", " by Friday", " on 5 May 2027", " in Q3", " before mid-July", " within {n} days")
OWN_FRAMES = (
    *("{p}% {c}", "{p}% chance that {c}", "I'm {p}% sure {c}", "I give it {p}% that {c}"),
    *("p={f} {c}", "{w} percent likely that {c}", "{c}: {p}%", "{c} ({p}%)", "{c}, {p}%"),
    *("{c} — {p}% #work", "{c}. Confidence: {p}%.", "{c}, {p}% because it rose 4% in 2025"),
)
SAMS_FRAMES = ("Sam says {p}% that {c}", "{c}: {p}% @Sam", "{c}, {p}%, according to Sam")
BET_FRAMES = (
    *(
        "{a} bet{s} {b} ${x} that {c}",
        "{c}: {a_s} ${x} v {b_s} ${y}",
        "{a_s} €{x} against {b_s} €{y} that {c}",
    ),
    *(
        "{c}. {a} say{s} yes, {b_i} say{t} no, £{x} each",
        "{b_i} pay{t} {a_o} ${y} if {c}, otherwise {a} pay{s} {b} ${x}",
    ),
)

claims = st.builds(
    lambda subject, event, when, n: f"{subject} {event}{when}".format(n=n),
    *map(st.sampled_from, (SUBJECTS, EVENTS, WHENS)),
    st.integers(10, 59),
)
percents = st.integers(2, 98)


def framed(frame, claim, percent):
    return frame.format(c=claim, p=percent, f=percent / 100, w=in_words(percent))


def read(line):
    return read_typed(line, WEDNESDAY)


@given(st.sampled_from(OWN_FRAMES + SAMS_FRAMES), claims, percents)
def test_a_claim_keeps_its_words_its_figure_and_its_owner(frame, claim, percent):
    question = read(framed(frame, claim, percent)).required()
    (forecast,) = question.forecasts
    owner = "Sam" if "Sam" in frame else "me"
    assert (question.claim, forecast.belief, forecast.who) == (claim, percent / 100, owner)


@given(st.sampled_from(OWN_FRAMES), claims, percents, st.sampled_from(["not", "never", "hardly"]))
def test_a_negation_beside_the_figure_never_leaves_the_reading_the_same(frame, claim, p, word):
    figure = next(name for name in ("{p}%", "p={f}", "{w} percent") if name in frame)
    plain = described({"line": framed(frame, claim, p)})
    for changed in (f"{word} {figure}", f"{figure} {word}"):
        assert described({"line": framed(frame.replace(figure, changed), claim, p)}) != plain
    assert read(framed(frame.replace(figure, f"{word} {figure}"), claim, p)).question is None


@given(
    st.sampled_from(OWN_FRAMES),
    claims,
    percents,
    st.sampled_from([" or ", " or maybe ", ", no wait, "]),
)
def test_a_second_figure_beside_the_first_is_always_asked_about(frame, claim, percent, joint):
    frame = frame.replace("p={f}", "{p}%").replace("{w} percent", "{p}%")
    assert read(framed(frame.replace("{p}%", f"{{p}}%{joint}99%"), claim, percent)).question is None


def bet_line(frame, claim, a, b, stakes):
    def forms(name):
        return ("I", "me", "my", "") if name == "me" else (name, name, f"{name}'s", "s")

    words = dict(zip(("a", "a_o", "a_s", "s"), forms(a), strict=True))
    words |= dict(zip(("b_i", "b", "b_s", "t"), forms(b), strict=True))
    return frame.format(c=claim, x=stakes[0], y=stakes[1], **words)


@given(
    st.sampled_from(BET_FRAMES),
    claims.filter(lambda claim: " not " not in claim),
    st.permutations(["me", "Ana", "Ben"]),
    st.tuples(st.integers(1, 500), st.integers(1, 500)),
)
def test_swapping_the_bettors_swaps_the_sides(frame, claim, people, stakes):
    for first, second in (people[:2], people[1::-1]):
        reading = read(bet_line(frame, claim, first, second, stakes))
        bet = reading.bet
        assert bet, reading.problem
        assert (bet.claim, bet.yes.who, bet.no.who) == (claim, first, second)
        assert (bet.yes.stake, bet.no.stake) == (stakes[0], stakes["{y}" in frame])
