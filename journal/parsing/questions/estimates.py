"""Whether a range in a line is the forecast, or part of a claim."""

from datetime import date

from journal.model.questions.question import KindName
from journal.parsing.lexing.tokens import Tokens, holds
from journal.parsing.questions.figures import Figure, Strength
from journal.parsing.questions.interpretation import BeliefDoubt, Interpretation, Mode, as_yes_no
from journal.parsing.questions.kinds import READERS
from journal.parsing.questions.kinds.ranges import FoundRange, RangeReader


def find_estimate(
    tokens: Tokens, figures: list[Figure], today: date, mode: Mode
) -> Interpretation | None:
    """Return the line read as an estimate, or None if it has no range that is the forecast."""
    last = figures[-1] if figures else None
    if last and last.strength is Strength.AFTER_COLON and last.end == len(tokens):
        return None
    ranges = [one for one in _ranges(tokens, today) if not _is_a_chance(tokens, one[1], figures)]
    if not ranges:
        return None
    ranges = [one for one in ranges if _is_set_off(tokens, one[1]) or one[1].is_dotted] or ranges
    kind, found = ranges[-1]
    estimate = _as_estimate(kind, found)
    is_exact = found.is_dotted and found.start > 0 and tokens[found.start - 1].has(":")
    outside = [figure for figure in figures if figure.at not in found.places]
    levels = [f for f in outside if f.strength > Strength.POSSIBLE or f.start == found.end]
    if is_exact:
        levels = [f for f in levels if f.at >= found.end]
    if levels:
        level = max(levels, key=lambda f: (f.has("level"), f.strength, f.at))
        if not _is_confidence(tokens, found, level):
            return None
        belief, places = (
            f"{found.spelled} {level.token.amount.digits}%",
            found.places | level.places,
        )
        estimate = estimate._replace(belief=belief, places=places, figure=level)
    elif mode is Mode.DOCUMENT and not found.is_dotted:
        return None
    elif len(ranges) > 1 and not is_exact:
        ways = [(one.spelled, _as_estimate(name, one)) for name, one in ranges]
        raise BeliefDoubt("Which range is your estimate?", ways)
    elif doubt := found.doubt or _doubt_of_percentages(tokens, found):
        ways = [(f"a range, {found.spelled}", estimate)] if found.is_whole else []
        ways += [
            (f"{f.chances[0]} sure", as_yes_no(f)) for f in figures[-1:] if not f.token.has("PAIR")
        ]
        raise BeliefDoubt(doubt, ways, partial=estimate)
    is_last = max(estimate.places) == len(tokens) - 1
    return estimate._replace(is_exact=is_exact and is_last)


def _doubt_of_percentages(tokens: Tokens, found: FoundRange) -> str:
    """Return what to ask about a range of whole percentages that no word shows to be a size."""
    is_vague = found.spelled.endswith("%") and found.spelled.count(".") == 2 and not found.is_dotted
    is_size = holds(tokens[: found.start][-1:], "AUXILIARY", "PREPOSITION", ":")
    return (
        "Is that a range that you estimate? If not, give one figure."
        if is_vague and not is_size
        else ""
    )


def _as_estimate(kind: KindName, found: FoundRange) -> Interpretation:
    return Interpretation(
        kind, found.spelled, found.places, range_at=found.start, counted=found.counted
    )


def _ranges(tokens: Tokens, today: date) -> list[tuple[KindName, FoundRange]]:
    """Return each range in order. Of two that overlap, the kind that is later in READERS wins."""
    taken, ranges = set[int](), []
    for name, reader in reversed(READERS.items()):
        for found in reader.find(tokens, today) if isinstance(reader, RangeReader) else ():
            if taken.isdisjoint(found.places):
                taken |= found.places
                ranges.append((name, found))
    return sorted(ranges, key=lambda entry: entry[1].start)


def _is_set_off(tokens: Tokens, found: FoundRange) -> bool:
    marks = (":", "QUESTION", "=", "DASH", "ARROW")
    return tokens[found.start].has("[") or (found.start > 0 and tokens[found.start - 1].has(*marks))


def _is_a_chance(tokens: Tokens, found: FoundRange, figures: list[Figure]) -> bool:
    """Return whether a range is a vague belief, such as "60-70%", and not an estimate."""
    inside = [f for f in figures if f.at in found.places and f.token.has("PAIR")]
    if not inside or found.is_dotted or found.has_best_guess:
        return False
    has_level = any(f.strength > Strength.POSSIBLE for f in figures if f not in inside)
    is_precise = any(amount.value % 1 for amount in inside[0].token.amounts)
    return not (has_level or is_precise) or inside[0].has("sure", "chance", "way", "that")


def _is_confidence(tokens: Tokens, found: FoundRange, level: Figure) -> bool:
    """Return whether `level` is the confidence in the range, and not the chance of a claim."""
    if not level.token.has("PERCENT") or level.has("chance"):
        return False
    if level.has("level") or found.is_dotted:
        return True
    if found.doubt or not 50 <= level.token.amount.value < 100:
        return False
    # A range that is followed by more of the claim is a detail: "the 3-5 day course sells out".
    rest = tokens[found.end : level.start if level.start >= found.end else len(tokens)]
    is_detail = holds(rest, "TERM", "AUXILIARY") and not holds(rest[:1], "PREPOSITION", "BREAK")
    is_set_off = _is_set_off(tokens, found) and level.at > found.start
    return not is_detail and (is_set_off or found.has_best_guess or level.has("sure"))
