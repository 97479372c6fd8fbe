"""Reading a paragraph or list item of a post as a prediction, a verdict and a note."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from journal.model.errors import JournalError
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, holds, text_of, trimmed
from journal.parsing.phrases import BECAUSE, MEASURED, MEASURING
from journal.parsing.questions.interpretation import Mode
from journal.parsing.questions.reader import read_line
from journal.parsing.result import Reading
from journal.parsing.sync.verdicts import Verdict, take_verdict


class _Place(IntEnum):
    """Where an item's belief stands. Of several, the highest is the one."""

    BEFORE_A_REMARK = 1
    IN_BRACKETS = 2
    AFTER_A_MARK = 3


_SURE = "(confidence level?|confident|probability|chance|likely|sure|certain)"
_PERCENT = "belief=((BOUND|~)? PERCENT)"
_LONGEST_PLAIN = 300

SET_OFF = RuleSet(
    Rule(
        "after a mark",
        _Place.AFTER_A_MARK,
        f"(:|ARROW|DASH|=) {_PERCENT} {_SURE}? [!{MEASURED}]",
        "It rains: 70%. It did.",
        "Sales: 5% higher",
    ),
    Rule(
        "in brackets",
        _Place.IN_BRACKETS,
        f"OPEN ({_SURE} :?|p =)? ({_PERCENT}|belief=FRACTION) {_SURE}? CLOSE "
        "[$|CAPITAL|BREAK|TAG|MARK|due|because]",
        "It rains (70%) Wrong",
        "Tax (20%) rises",
    ),
    Rule(
        "before a remark",
        _Place.BEFORE_A_REMARK,
        f"[!{MEASURING}] {_PERCENT} [OPEN]",
        "It rains 70% (it did)",
        "Prices rise 5% (or more)",
    ),
)
OPENING = RuleSet(
    Rule(
        "opens with its belief",
        0,
        f"OPEN? {_PERCENT} {_SURE}? (mark=(CLOSE? (:|DASH)|CLOSE)|,|[that])",
        "80%: it rains ¦ (80%) It rains",
        "80% of us come",
    )
)
ONLY_BELIEF = RuleSet(
    Rule(
        "only a belief",
        0,
        f"OPEN? (label=(my? ({_SURE}|prediction|odds|p) (:|=)?) ({_PERCENT}|belief=FRACTION)"
        f"|(things i 'm|predictions at)? {_PERCENT}) {_SURE}? (of|about|predictions)? CLOSE? "
        "(.|:)?",
        "Confidence: 70% ¦ 90% sure:",
    )
)
TALLIES = RuleSet(
    Rule(
        "how many at a level were right",
        0,
        f"[^] ((of|at) my?)? PERCENT ({_SURE}|predictions|level)* (:|,|DASH)? (i got)? "
        "((SHARE|INTEGER of INTEGER) [$|BREAK|right|correct|were]|AMOUNT were? "
        "(right|wrong|correct))",
        "60%: 4/5 ¦ At 70%, 8 of 10 were right",
        "60%: 4/5 of us come",
    ),
    Rule("of my predictions", 0, "[^] (of|at) my? PERCENT predictions", "Of my 70% predictions"),
    Rule(
        "a score",
        0,
        "[^] (my|overall)? ((brier|log) (score|loss)?|score|accuracy|total|overall|right|wrong) "
        "(:|=) (AMOUNT|PAIR)",
        "Brier score: 0.15",
    ),
    Rule(
        "a sum or a scale",
        0,
        "[^] (SHARE = AMOUNT|BOUND? (FRACTION|RANGE) : (bad|good|excellent))",
        "7/10 = 70% ¦ <0.1: excellent",
    ),
    Rule(
        "right and wrong",
        0,
        "INTEGER were? (right|correct|true) (!AMOUNT)? (!AMOUNT)? AMOUNT|right :? INTEGER , wrong",
        "I got 7 right and 3 wrong",
    ),
)
UPDATES = RuleSet(
    Rule(
        "one figure after another",
        0,
        f"[!({MEASURING}|^)] first=PERCENT (ARROW later=PERCENT)+",
        "It rains 30% → 60%",
        "Turnout falls 60% → 55%",
    )
)
# What may follow a belief without being a remark on it.
SEQUELS = RuleSet(
    Rule(
        "more of the prediction",
        0,
        f"(,|.|DASH|OPEN)? {BECAUSE}|TAG|MENTION|due|ci|interval"
        "|((,|WORD|AMOUNT|DATE) (!(:|.|OPEN|DASH))*)? : PERCENT [$]",
        "because it is grey ¦ #work ¦ , Blue: 60%",
        ". It did",
    )
)
LEADS = RuleSet(
    Rule("a box", 0, "OPEN tick=x? CLOSE", "[x] It rains ¦ [ ] It rains"),
    Rule("a label", 0, "my? label=prediction : [WORD WORD]", "Prediction: it rains"),
    Rule("dots that continue", 0, "dots=ELLIPSIS", "...by June"),
)


class Item(NamedTuple):
    line: str
    reading: Reading
    verdict: Verdict | None
    note: str
    is_ticked: bool
    # Whether the item starts with "...", and so continues the claim above.
    continues: bool
    # Whether the belief is set off from the claim, as it seldom is in prose.
    is_set_off: bool
    # Later figures, as in "30% → 60%".
    updates: tuple[str, ...] = ()


def percentages_in(text: str) -> int:
    """Return how many percentages the text has."""
    return (
        sum(one.has("PERCENT", "PERCENTS") for one in lex(text))
        if "%" in text or "％" in text
        else 0
    )


def only_belief(text: str) -> tuple[str, bool] | None:
    """If the text is only a belief, return it and whether a label such as "Odds:" leads it."""
    found = ONLY_BELIEF.whole(lex(text))
    return (found.text("belief"), bool(found.get("label"))) if found else None


def ends_in_belief(text: str) -> bool:
    found = _belief_in(lex(text))
    return bool(found and not trimmed(lex(text)[found.end :], (".",), ()))


def is_tally(text: str) -> bool:
    return bool(TALLIES.every(lex(text)))


def read_item(text: str, at: datetime | None) -> Item:
    leads: dict[str, object] = {}
    text, updates = _without_updates(_without_leads(text, leads))
    tokens = lex(text)
    found = _belief_in(tokens) or OPENING.at(tokens)
    figures = (one for one in tokens if one.has("PERCENT", "PERCENTS", "FRACTION", "SHARE"))
    figure = tokens[found.end - 1] if found else next(figures, None)
    text, verdict = take_verdict(text, figure.end if figure else 0)
    text = _without_leads(text, leads)
    line, note = _cut_after_belief(text)
    reading = read_line(line, at, mode=Mode.DOCUMENT)
    opening = OPENING.at(lex(line))
    if reading.choices and opening and opening.get("mark"):  # "80%: it stays below (6.7%)"
        line = f"{text_of(lex(line)[opening.end :]).rstrip('.')}: {opening.text('belief')}"
        reading = read_line(line, at, mode=Mode.DOCUMENT)
    if note and "|" in text and (whole := read_line(text, at, mode=Mode.DOCUMENT)).question:
        line, note, reading = (text, "", whole) if whole.question.options else (line, note, reading)
    if note.startswith("/") and holds(lex(note)[1:3], "PERCENT"):
        problem = JournalError("It holds several predictions; give each a line of its own.")
        line, note, reading = text, "", Reading(None, problem, [], [])
    is_set_off = bool("label" in leads or opening or _belief_in(lex(line)))
    if not is_set_off and reading.question and len(line) < _LONGEST_PLAIN:
        is_set_off = holds(lex(line), ":", "BAR") and not percentages_in(line)
    note = "\n".join(filter(None, [note, verdict.remark if verdict else ""]))
    return Item(line, reading, verdict, note, "tick" in leads, "dots" in leads, is_set_off, updates)


def _without_leads(text: str, leads: dict[str, object]) -> str:
    """Return the text without a box, a label or dots at its start, and note those in `leads`."""
    while found := LEADS.at(lex(text)):
        leads |= found.captured
        text = text[lex(text)[found.end - 1].end :].lstrip()
    return text


def _without_updates(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the text with "30% → 60%" cut to its first figure, and the later figures."""
    tokens = lex(text)
    for found in UPDATES.find(tokens)[:1]:
        if not holds([*tokens[: found.start], *tokens[found.end :]], "PERCENT"):
            claim = text[: tokens[found.start].start].rstrip(" :—–-")
            lead = claim if claim.endswith("(") else f"{claim}: "
            rest = text[tokens[found.end - 1].end :]
            return f"{lead}{found.text('first')}{rest}", tuple(
                one.text for one in found.get("later")
            )
    return text, ()


def _belief_in(tokens: Tokens) -> Match[_Place] | None:
    """Find the belief that follows the claim: the first after a mark, or the last in brackets."""
    return max(
        SET_OFF.every(tokens),
        key=lambda one: (
            one.meaning,
            one.start if one.meaning is _Place.IN_BRACKETS else -one.start,
        ),
        default=None,
    )


def _cut_after_belief(text: str) -> tuple[str, str]:
    """Split the text into the prediction, up to its belief, and the remark that follows.

    This keeps figures in the remark from being read as the belief.
    """
    tokens = lex(text)
    found = _belief_in(tokens)
    if not found or not found.start or OPENING.at(tokens):
        return text, ""
    rest = tokens[found.end :]
    is_heading = found.start < 3 and len(rest) > 1 and rest[0].text.islower()
    is_list = (
        holds(tokens[: found.start], "QUESTION")
        and holds(rest[:8], "PERCENT")
        and holds(rest[:8], ":")
    )
    if is_heading or is_list or SEQUELS.at(rest):
        return text, ""
    note = trimmed(rest, (*".,;:", "DASH"), ("TAG", "MENTION"))
    markers = text[note[-1].end :] if note else ""
    is_bracketed = holds(note[:1], "OPEN") and sum(one.has("OPEN", "CLOSE") for one in note) == 2
    if is_bracketed and holds(trimmed(note, (), (".",))[-1:], "CLOSE"):
        note = trimmed(note, ("OPEN",), (".", "CLOSE"))
    return text[: tokens[found.end - 1].end] + markers, text_of(note)
