"""The phrases in which people answer a contest."""

from enum import IntEnum, auto

from journal.parsing.lexing.rules import Rule, RuleSet


class Part(IntEnum):
    FIGURE = auto()
    SKIP = auto()
    # A question's number.
    LABEL = auto()
    # Numbers that are no answer.
    CHATTER = auto()
    # A figure together with the question that it is for.
    ADDRESSED = auto()
    FOR_THE_REST = auto()
    SCALE = auto()


ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ORDINAL = f"n=({'|'.join(ORDINALS)}|last|ORDINAL)"
_WHICH = (
    f"((q|question|number)? n=(INTEGER|REFERENCE|NUMBERED|TOPIC)|the? {_ORDINAL} one?|the n=TOPIC)"
)
_FIGURE = "figure=(PERCENT|NUMBER)"
_MARK = "(.|CLOSE|. CLOSE|:|=|DASH|ARROW|/|is)"

A_FIGURE = Rule(
    "a figure",
    Part.FIGURE,
    "bound=(BOUND|under|over)? (between figure=(NUMBER and AMOUNT)"
    "|figure=(PERCENT|NUMBER|SHARE|RANGE|ODDS (against|on [BREAK|$])?)) ish?",
    "70% ¦ 1 in 5 ¦ under 20",
)
REPLY = RuleSet(
    A_FIGURE,
    Rule("even", Part.FIGURE, "even=(coin (flip|toss)|toss HYPHEN? up|evens)", "coin flip"),
    Rule(
        "skips",
        Part.SKIP,
        "skip~|pass|no (idea|clue)|n / a|idk|dunno|blank",
        "skip ¦ n/a",
    ),
    Rule(
        "a mark in a list",
        Part.SKIP,
        "[^|,|/|BAR|.|CLOSE] (x|DASH|QUESTION) [,|/|BAR|NEWLINE|$]",
        "20, -, 90",
        "Dave - 90",
    ),
    Rule(
        "a marked number",
        Part.LABEL,
        f"(n=(NUMBERED|REFERENCE)|(q|question|number|no .) n=INTEGER) {_MARK}?"
        f"|(n=({'|'.join(ORDINALS)}|ORDINAL) one?|n=last one) [PERCENT|INTEGER]",
        "Q1: ¦ #2 ¦ 3rd 65%",
    ),
    Rule(
        "a number and a mark",
        Part.LABEL,
        f"OPEN? n=INTEGER plain={_MARK} [!($|NEWLINE)]",
        "1. 70 ¦ (2) 35 ¦ 3 - 80",
    ),
    Rule(
        "a count of something",
        Part.CHATTER,
        "YEAR|same as (INTEGER|REFERENCE)|(see (you|ya) at|my) (SMALL|ODDS)"
        "|(the|this|that|other|quick) (one|two)|~ (PERCENT|SMALL) ~"
        "|SMALL of SMALL?",
        "in 2027 ¦ see you at 7 ¦ that one ¦ ~50%~",
    ),
    Rule(
        "makes a change",
        Part.ADDRESSED,
        f"(make|change|bump) ({_WHICH} (to|a|an|at)? {_FIGURE}|pair=RANGE)",
        "make 2 a 60 ¦ change 3 to 10",
    ),
    Rule("should be", Part.ADDRESSED, f"{_WHICH} should be {_FIGURE}", "q2 should be 60"),
    Rule(
        "for a number",
        Part.ADDRESSED,
        f"{_FIGURE} (for|on) ((q|question|number)? n=(INTEGER|REFERENCE|NUMBERED)|the {_ORDINAL})",
        "90 on 1 ¦ 70 for the first",
    ),
    Rule(
        "for the rest",
        Part.FOR_THE_REST,
        f"{_FIGURE} (for|on) (all SPELLED?|everything|the rest)|(the rest|everything else) :? "
        f"{_FIGURE}",
        "50% on all five ¦ the rest 50",
    ),
    Rule("out of ten", Part.SCALE, "[!AMOUNT] out of (10|ten)", "out of 10: 7 3"),
)
CORRECTIONS = RuleSet(
    Rule(
        "a correction",
        0,
        "wait|actually|oops|correction|edit|change|meant|typo|scrap|ignore|second thought~",
        "no wait ¦ oops",
    )
)
# What may make every figure mean something else, or someone else's.
ASIDES = RuleSet(
    Rule(
        "another person's answers",
        0,
        "same (as|for)|copy|whatever|opposite|except|(NAME|my TERM) (said|says|reckons)"
        "|NAME 's [BREAK]",
        "same as Jess ¦ Tom said ¦ these are Ann's:",
    ),
    Rule(
        "not these answers, or not this way round",
        1,
        "chance (!BREAK)* NEGATION|rank~|swap|which way|not mine|last (year|time) i",
        "the chance of it not happening ¦ swap 1 and 3",
    ),
)
# Words beside a figure that do not bear on what it means.
PLEASANTRIES = RuleSet(
    Rule(
        "says nothing",
        0,
        "no doubt|not sure|i ('d|'ll|'m)? (go|going|give|think|guess)|chance|sure"
        "|around|roughly|obviously|say|solid|please|cheers|thanks|reckon|lol|both",
        "90 no doubt ¦ I'd say 30",
    )
)
