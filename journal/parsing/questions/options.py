"""Finding a choice's options: after bars, or listed after a question."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Token, Tokens, holds, text_of, trimmed
from journal.parsing.phrases import BECAUSE

_HEADS = ("QUESTION", ":", "DASH", "ARROW")
_IN_NAME = "!(,|;|:|QUESTION|DASH|ARROW|/|because)"
_NAME = f'name=((WORD|AMOUNT|PAIR|DATE|ORDINAL|BOUND|CLOCK|") {_IN_NAME}{{}})'
_NEXT = "((,|;|/|vs .?) (and|or)?)"
_ENDED = f"({_NEXT}|[$|.|DASH|OPEN|PREPOSITION|{BECAUSE}])"
_NAME_FIRST, _FIGURE_FIRST = 0, 1

OPTIONS = RuleSet(
    Rule(
        "a name and its chance",
        _NAME_FIRST,
        f"{_NAME.format('*')} (:|DASH)? OPEN? ~? figure=(PERCENT|SMALL|FRACTION) CLOSE? {_ENDED}",
        "Red 35%, ¦ under 3% (40%)",
        "Red, Blue",
    ),
    Rule(
        "a short name and its chance",
        _NAME_FIRST,
        "name=(WORD WORD? WORD?) figure=PERCENT (and|or|[TERM])",
        "noodles 50% pizza ¦ Red 40% or Blue",
    ),
    Rule(
        "a chance and its name",
        _FIGURE_FIRST,
        f"figure=PERCENT {_NAME.format('*')} ({_NEXT}|[$|.])",
        "60% boy, 40% girl",
    ),
)


class Options(NamedTuple):
    # The positions of the first token of the options, and of the first after them.
    start: int
    end: int
    # The options in the form "Red 35% | Blue 60%".
    spelled: str
    # False if the figures may be separate forecasts, or part of a claim.
    is_plain: bool = True
    # True if bars part the options, and they end the line. All before them is then the claim.
    is_exact: bool = False


def find_options(tokens: Tokens) -> Options | None:
    if holds(tokens, "BAR"):
        return _after_bars(tokens)
    if sum(token.has("PERCENT", "SMALL", "FRACTION") for token in tokens) < 2:
        return None
    heads = [at + 1 for at, token in enumerate(tokens) if token.has(*_HEADS)][:3]
    starts = [at for at in heads if at > 1 and not tokens[at - 2].has("PERCENT")]
    return next((found for at in [*starts, 0] for found in _listed(tokens, at)), None)


def _after_bars(tokens: Tokens) -> Options | None:
    bar = next(at for at, token in enumerate(tokens) if token.has("BAR"))
    heads = [at + 1 for at, token in enumerate(tokens[: bar - 2]) if token.has(*_HEADS)]
    start = heads[-1] if heads and tokens[bar - 1].has("PERCENT") else bar
    last = max(at for at, token in enumerate(tokens) if token.has("BAR"))
    end = next((at + 1 for at in range(last, len(tokens)) if _ends_list(tokens, at)), len(tokens))
    grouped = groupby(tokens[start:end], key=lambda token: token.has("BAR"))
    parts = [list(part) for is_bar, part in grouped if not is_bar]
    priced = [part for part in parts if len(part) > 1 and _ends_in_chance(part)]
    # One probability after a colon makes any bar part of a yes/no claim.
    has_percent = any(part[-1].has("PERCENT") and not part[-2].has(":") for part in priced)
    if len(priced) < 2 and (not has_percent or holds(parts[-1], ":")):
        return None
    return Options(start, end, " | ".join(map(text_of, parts)), True, end == len(tokens))


def _ends_list(tokens: Tokens, at: int) -> bool:
    """Return whether the last option ends at a position, and a date or a reason follows."""
    following = tokens[at + 1 : at + 2]
    return tokens[at].has("PERCENT") and holds(
        following, "because", "PREPOSITION", "DASH", ".", ","
    )


def _ends_in_chance(part: Tokens) -> bool:
    figure = part[-2] if len(part) > 1 and part[-1].has("on", "against") else part[-1]
    return figure.has("PERCENT", "NUMBER", "SHARE", "RATIO")


def _listed(tokens: Tokens, start: int) -> Iterator[Options]:
    entries: list[Match[int]] = []
    while entry := _entry(tokens, entries[-1].end if entries else start, entries):
        entries.append(entry)
    figures = [entry.get("figure")[0] for entry in entries]
    names = [token for entry in entries for token in entry.get("name")]
    if len(entries) < 2 or holds(names, "sure", "confident", "likely", "chance", "ci", "says"):
        return
    total = _total(figures)
    if not all(figure.has("PERCENT") for figure in figures) and not 95 <= total <= 100:
        return
    end = entries[-1].end
    if end == len(tokens) - 1 and tokens[end].has("other~"):
        end += 1  # Every choice has that option.
    asks_which = holds(tokens[:start], "who", "which", "what", "where", "when", "winner", "how")
    is_ladder = all(one.get("name")[0].has("by", "before", "over", "at") for one in entries)
    is_plain = (total >= 90 or asks_which) and total <= 100.001 and not is_ladder
    is_plain &= start > 0 and not holds(tokens[end : end + 3], "PERCENT", "that")
    if not start and (total != 100 or not holds(tokens[: entries[0].end], ",", "/")):
        return
    spelled = " | ".join(
        f"{text_of(trimmed(one.get('name'), (), ('at', '=')))} {one.text('figure')}"
        for one in entries
    )
    yield Options(start, end, spelled, is_plain)


def _entry(tokens: Tokens, at: int, earlier: list[Match[int]]) -> Match[int] | None:
    """Return the shortest option at a position, in the same form as the earlier ones."""
    if holds(tokens[at : at + 1], "because"):
        return None
    found = [one for one in OPTIONS.every(tokens[at : at + 16]) if not one.start]
    found = [one for one in found if not earlier or one.meaning == earlier[0].meaning]
    best = min(
        found,
        key=lambda one: (one.get("figure")[0].start, -one.end, one.meaning, one.rule.name),
        default=None,
    )
    return best and best._replace(start=at, end=at + best.end)


def _total(figures: list[Token]) -> float:
    total = float(sum(figure.amount.value for figure in figures))
    return round(total * 100, 6) if all(figure.has("FRACTION") for figure in figures) else total
