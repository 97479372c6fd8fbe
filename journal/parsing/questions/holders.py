"""Whose belief it is, when the line says that someone else holds it."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from journal.model.text import ME
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, holds, text_of
from journal.parsing.line_ends import name_in
from journal.parsing.phrases import PERSON
from journal.parsing.questions.figures import Figure

# Says whether the journal already has a person of this name.
IsKnown = Callable[[str], bool]


class _Naming(IntEnum):
    # The name may be a person, a topic or an option, or the line may be about what they say.
    MAYBE = auto()
    # The belief is theirs if the words are plainly a name, or one that the journal knows.
    HOLDS = auto()
    # The belief is theirs, even if the name is one word in lower case.
    SAYS = auto()
    # It only looks like a name.
    NOBODY = auto()


_OPENED = "[^|BREAK|but|and]"
_VIEW = "'s (guess|estimate|forecast|prediction|call|bet|odds)"
_THINKS = "(thinks|reckons|believes|predicts|predicted|guesses|bets|insists)"
_NAMES = "who=(NAME NAME?)"

BEFORE = RuleSet(
    Rule("says", _Naming.SAYS, f"{_OPENED} who={PERSON} says :?", "Sam says ¦ but my wife says"),
    Rule(
        "thinks or gives",
        _Naming.HOLDS,
        f"{_OPENED} who={PERSON} ((said|{_THINKS}) that?|(gives|gave|puts|has) (it|this|me|us)"
        "|(gives|puts) [a? PERCENT (chance|to)])",
        "Sam predicted ¦ Dr. Okafor gives it",
        "Migration estimate: ¦ Leeds has a",
    ),
    Rule(
        "their guess",
        _Naming.HOLDS,
        f"{_OPENED} who={PERSON} ({_VIEW} (is|:)?|'s [PERCENT (ci|interval)])",
        "Sam's guess: ¦ Misha's 80% interval",
        "Launch bet:",
    ),
    Rule(
        "is sure",
        _Naming.HOLDS,
        f"{_OPENED} who={PERSON} (is|'s) [at PERCENT (that|PRONOUN)|TERM? PERCENT "
        "(sure|certain|confident)]",
        "Yusuf is 70% sure ¦ Anna's at 45% that",
        "Tom is 70% likely to quit",
    ),
    Rule("signed", _Naming.HOLDS, f"[OPEN] {_NAMES} :", "It rains (Anil: 65%)"),
    Rule(
        "a name as a heading",
        _Naming.MAYBE,
        f"[^] ({_NAMES}|who=TERM) (:|DASH) [PERCENT (WORD|AMOUNT|DATE)]",
        "Marcus: 20% that it rains",
        "Rain: 90%",
    ),
    Rule(
        "a name beside its figure",
        _Naming.MAYBE,
        f"[^|BREAK|and|/] (who=me|{_NAMES}|who=TERM) :? [PERCENT (BREAK|$|and|that|/)]",
        "We hire: Tom 90%, me 40%",
        "Leeds 60% to win",
    ),
    Rule(
        "a topic as a heading",
        _Naming.NOBODY,
        "[^] (work|home|health|money|sport|politics|weather|note|update|prediction|reminder) :",
        "Work: 70% we ship",
    ),
)
AFTER = RuleSet(
    Rule(
        "according to",
        _Naming.HOLDS,
        f",? OPEN? ((according to|per|says) who={PERSON}|who={PERSON} (says|{_THINKS}|{_VIEW})) "
        "CLOSE? .? [$]",
        ", according to Anil ¦ (Sam's guess)",
    )
)
# Whoever the whole line reports.
SPEAKERS = RuleSet(
    Rule(
        "opens with according to",
        _Naming.HOLDS,
        "(according to|acc to|per) who=(NAME NAME?|my? TERM) (,|:)?",
        "According to Farida, it rains",
    ),
    Rule(
        "opens with thinks", _Naming.MAYBE, f"who={PERSON} {_THINKS} that?", "Sam thinks it rains"
    ),
    Rule(
        "opens with says",
        _Naming.MAYBE,
        f"who={PERSON} (says|said) :? [!(yes|no|sorry)]",
        "Sam says it rains",
        "Anna says yes",
    ),
)
QUOTED = RuleSet(
    Rule(
        "quoted anywhere",
        _Naming.MAYBE,
        f"(according to|opinion of) who=TERM|who=NAME ({_THINKS}|{_VIEW}|'s [PERCENT])",
        "it rains, or so Sam thinks",
    )
)


class Holder(NamedTuple):
    name: str
    # The positions of the tokens that name them: "Sam thinks".
    places: frozenset[int]
    # False if the belief may be the writer's own.
    is_plain: bool


class Holders:
    """The people who are named in a line as holding a belief."""

    def __init__(self, tokens: Tokens, is_known: IsKnown) -> None:
        self._tokens, self._is_known = tokens, is_known
        self._before = BEFORE.every(tokens)

    def of(self, figure: Figure) -> Holder | None:
        """Return the person named right beside the figure, if any."""
        if figure.has("own"):
            return None
        beside = [match for match in self._before if figure.start <= match.end <= figure.at]
        beside = [match for match in beside if match.start < figure.start]
        if figure.end == len(self._tokens):  # In "Snow 40%" and "Cup: Leeds 40%" it is the claim.
            beside = [
                match
                for match in beside
                if match.meaning is not _Naming.MAYBE
                or (
                    holds(self._tokens[: match.start][-1:], ",", ";", ".", "DASH", "and", "/")
                    and holds(match.get("who"), "NAME", "me")
                )
            ]
        if beside:
            return self._holder(max(beside, key=lambda match: (match.meaning, -match.start)))
        return self._holder(AFTER.at(self._tokens, figure.end))

    def speaker(self) -> Holder | None:
        return self._holder(SPEAKERS.at(self._tokens))

    def quoted(self, tokens: Tokens) -> Holder | None:
        """Return someone whose view is mentioned in `tokens`. The words stay where they are."""
        holder = self._holder(next(iter(QUOTED.find(tokens)), None))
        return holder and holder._replace(places=frozenset())

    def _holder(self, match: Match[_Naming] | None) -> Holder | None:
        if match is None or match.meaning is _Naming.NOBODY:
            return None
        words, places = match.get("who"), frozenset(range(match.start, match.end))
        if holds(words, "me", "gut", "head", "heart"):
            return Holder(ME, places, True)
        first = words[0]
        is_name = all(word.has("NAME", "MENTION", "MARK", "HYPHEN") for word in words)
        is_name |= first.has("my") or (len(words) == 1 and match.meaning is _Naming.SAYS)
        if first.has("DETERMINER"):  # Of "my brother Tom" the name is Tom.
            words = [word for word in words if word.has("NAME")] or words[1:]
        name = name_in(first) if first.has("MENTION") else text_of(words)
        is_plain = match.meaning is not _Naming.MAYBE and (is_name or self._is_known(name))
        return Holder(name, places, is_plain)
