"""Which question each figure in a reply is for: by its number, by its topic or by its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from journal.model.text import count
from journal.parsing.friends.reply_rules import A_FIGURE, CORRECTIONS, ORDINALS, REPLY, Part
from journal.parsing.lexing.rules import Match
from journal.parsing.lexing.tokens import Token, Tokens, holds, position_of

Found = Match[Part]
# The marks that end one answer's clause. A colon or a dash rather joins a topic to its figure.
ENDS_CLAUSE = (",", ";", "STOP", "BAR", "/", "NEWLINE", "ELLIPSIS", "and")


class Said(NamedTuple):
    """A figure or a skip for one question. With neither, the question's label had only words."""

    number: int
    found: Found | None
    # The stretch of the reply that belongs to this answer.
    start: int
    end: int
    is_correction: bool = False


@dataclass
class Placing:
    said: list[Said] = field(default_factory=list)
    # Figures that were given to no question, and are not plainly chatter.
    unplaced: list[Found] = field(default_factory=list)
    is_out_of_ten: bool = False
    doubt: str = ""


def place(tokens: Tokens, total: int) -> Placing:
    parts = _parts(tokens, total)
    placing = Placing(is_out_of_ten=any(part.meaning is Part.SCALE for part in parts))
    for part in (one for one in parts if one.meaning is Part.ADDRESSED):
        placing.said.append(Said(_number(part, total), part, part.start, part.end, True))
    labels = [part for part in parts if part.meaning is Part.LABEL]
    answers = [part for part in parts if part.meaning <= Part.SKIP]
    loose = _place_numbered(placing, tokens, labels, answers, parts, total)
    if not _place_in_order(placing, tokens, loose, total, bool(labels)):
        _place_by_topic(placing, tokens, loose, total, bool(labels))
    given = {said.number for said in placing.said}
    if rest := next((one for one in parts if one.meaning is Part.FOR_THE_REST), None):
        others = (number for number in range(1, total + 1) if number not in given)
        placing.said += [Said(number, rest, rest.start, rest.end) for number in others]
    # A question that is named, and has no answer, may have one in words.
    for at, token in enumerate(tokens):
        is_named = token.has("TOPIC") and token.has("WORD") and not rest
        if is_named and (number := int(token.amount.value)) not in given:
            given.add(number)
            placing.said.append(Said(number, None, at, position_of(tokens, ENDS_CLAUSE, at + 1)))
    placing.said.sort(key=lambda said: said.start)
    return placing


def _parts(tokens: Tokens, total: int) -> list[Found]:
    """Return the phrases of the reply, in order."""
    parts: list[Found] = []
    at, last_label, is_in_brackets = 0, None, False
    while at < len(tokens):
        part = REPLY.at(tokens, at)
        if (
            part
            and part.get("plain")
            and (is_in_brackets or not _is_label(tokens, part, last_label, total))
        ):
            at += tokens[at].has("OPEN")
            part = Match(A_FIGURE, at, at + 1, {"figure": part.get("n")})
        if part and is_in_brackets and parts and _is_aside(tokens, parts[-1], part):
            part = None
        if part is None or (part.meaning is Part.FIGURE and _is_too_large(part.get("figure"))):
            if tokens[at].has("OPEN", "CLOSE", "NEWLINE"):
                is_in_brackets = tokens[at].has("OPEN")
            at += 1
            continue
        parts.append(part)
        at, last_label = part.end, part if part.meaning is Part.LABEL else last_label
    return parts


def _is_aside(tokens: Tokens, previous: Found, part: Found) -> bool:
    """Return whether a figure is in a bracketed remark on an answer: "60 (she polls at 48%)"."""
    words = tokens[previous.end : part.start]
    is_remark = (
        previous.meaning is Part.FIGURE and holds(words[:1], "OPEN") and holds(words, "TERM")
    )
    return is_remark and not holds(words, "or", "i", "CLOSE") and not CORRECTIONS.every(words)


def _is_label(tokens: Tokens, part: Found, last_label: Found | None, total: int) -> bool:
    """Return whether a number with a mark after it numbers a question, and is not a figure."""
    number = _number(part, total)
    if not part.start or tokens[part.start - 1].has("NEWLINE"):
        return 0 < number < total + 5
    if last_label and last_label.end == part.start:  # "1. 5. 2. 70"
        return False
    is_next = last_label is not None and number == _number(last_label, total) + 1
    return 0 < number <= total and (is_next or not tokens[part.start - 1].has("TOPIC"))


def _is_too_large(figure: Tokens) -> bool:
    return holds(figure, "NUMBER") and figure[0].amount.value > 100


def _number(part: Found, total: int) -> int:
    token = (part.get("n") or part.get("pair"))[0]
    if token.amounts:
        return int(token.amount.value)
    return total if token.has("last") else ORDINALS.index(token.text.lower()) + 1


def _place_numbered(
    placing: Placing,
    tokens: Tokens,
    labels: list[Found],
    answers: list[Found],
    parts: list[Found],
    total: int,
) -> list[Found]:
    """Give each label the figures on the rest of its line, or on the next. Return the others."""
    by_start = {answer.start: answer for answer in answers}
    stops = {
        part.start for part in parts if part.meaning is Part.LABEL or part.meaning >= Part.ADDRESSED
    }
    for label in labels:
        end, inside = label.end, list[Found]()
        while end < len(tokens) and end not in stops:
            if tokens[end].has("NEWLINE") and (inside or end + 1 not in by_start):
                break
            inside += [by_start.pop(end)] if end in by_start else []
            end += 1
        is_correction = bool(CORRECTIONS.every(_line_before(tokens, label.start)))
        number = _number(label, total)
        placing.said += _one_answer(tokens, number, inside, label.end, end, is_correction)
    return list(by_start.values())


def _line_before(tokens: Tokens, at: int) -> Tokens:
    start = max(at - 8, 0)
    breaks = [n + 1 for n in range(start, at) if tokens[n].has("NEWLINE")]
    return tokens[max(breaks, default=start) : at]


def _one_answer(
    tokens: Tokens, number: int, inside: list[Found], start: int, end: int, is_correction: bool
) -> list[Said]:
    """Return what a stretch says on one question. Rival figures are all kept, to ask about."""
    figures = [one for one in inside if one.meaning is Part.FIGURE] or inside[:1]
    opened = position_of(tokens[:end], ("OPEN",), start)
    outside = [one for one in figures if one.start < opened]
    if (
        outside
        and not holds(tokens[opened:end], "or", "maybe")
        and not CORRECTIONS.every(tokens[opened:end])
    ):
        figures = outside
    if len(figures) > 1 and holds(tokens[figures[0].end : figures[-1].start], "wait"):
        figures, start = figures[-1:], figures[-1].start
    said = [Said(number, figure, start, end, is_correction) for figure in figures]
    return said or [Said(number, None, start, end, is_correction)]


def _place_in_order(
    placing: Placing, tokens: Tokens, loose: list[Found], total: int, has_labels: bool
) -> bool:
    """Place one unbroken list of as many answers as there are questions, if there is one."""
    runs: list[list[Found]] = []
    for answer in loose:
        between = tokens[runs[-1][-1].end : answer.start] if runs else ()
        if not runs or any(one.has("WORD") and not one.has("and", "then") for one in between):
            runs.append([])
        runs[-1].append(answer)
    whole = [run for run in runs if len(run) == total]
    if len(whole) != 1 or (total == 1 and has_labels):
        return False
    (run,) = whole
    placing.said += [Said(n, one, one.start, one.end) for n, one in enumerate(run, 1)]
    placing.said[-1] = placing.said[-1]._replace(end=position_of(tokens, ENDS_CLAUSE, run[-1].end))
    # A stray figure ahead of a whole list is chatter. One after it may be a correction.
    placing.unplaced = [
        one for one in loose if one.start > run[-1].start and one.meaning is Part.FIGURE
    ]
    return True


def _place_by_topic(
    placing: Placing, tokens: Tokens, loose: list[Found], total: int, has_labels: bool
) -> None:
    """Place figures by the words beside them: "snow 40, rent 15", or "40 snow, 15 rent"."""
    edges = [0, *(at for one in loose for at in (one.start, one.end)), len(tokens)]
    gaps = [range(start, end) for start, end in list(pairwise(edges))[::2]]
    ways = [_stretches(tokens, gaps, side) for side in ("clause", "before", "after")]
    named = [[_topic(tokens[start:end]) for start, end in way] for way in ways]
    most = max(len(set(numbers) - {None}) for numbers in named)
    best = [at for at, numbers in enumerate(named) if len(set(numbers) - {None}) == most]
    if best[0] and named[best[0]] != named[best[-1]]:
        placing.unplaced = loose
        return
    numbers = named[best[0]]
    if not has_labels and len(loose) == total:
        numbers = _completed(numbers)
    for answer, number, (start, end) in zip(loose, numbers, ways[best[0]], strict=True):
        if number:
            is_correction = bool(CORRECTIONS.every(_line_before(tokens, answer.start)))
            placing.said.append(Said(number, answer, start, end, is_correction))
        elif answer.meaning is Part.FIGURE:
            placing.unplaced.append(answer)
    if placing.unplaced and not (has_labels or most):
        placing.doubt = (
            f"It has {count(len(loose), 'figure')} for {count(total, 'question')}, "
            "so it is unclear which is which."
        )


def _stretches(tokens: Tokens, gaps: list[range], side: str) -> list[tuple[int, int]]:
    """Return the stretch around each answer. `gaps` are the tokens around the answers."""
    stretches = []
    for before, after in pairwise(gaps):
        start = max((at + 1 for at in before if tokens[at].has(*ENDS_CLAUSE)), default=before.start)
        end = next((at for at in after if tokens[at].has(*ENDS_CLAUSE)), after.stop)
        is_shared = (start == before.start > 0, end == after.stop < len(tokens))
        if side == "before":
            # The topic may have a clause of its own: "Snow, 40".
            own = [at for at in before if tokens[at].has("TOPIC")]
            start, end = min([start, *own[-1:]]), after.start if is_shared[1] else end
        elif side == "after":
            start = before.stop if is_shared[0] else start
        elif any(is_shared):
            start, end = before.stop, after.start
        stretches.append((start, end))
    return stretches


def _topic(words: Sequence[Token]) -> int | None:
    numbers = {int(word.amount.value) for word in words if word.has("TOPIC")}
    return numbers.pop() if len(numbers) == 1 else None


def _completed(numbers: list[int | None]) -> list[int | None]:
    """Return the questions of a full set of answers, where those that name none can only be one."""
    if all(number in (None, turn) for turn, number in enumerate(numbers, 1)):
        return list(range(1, len(numbers) + 1))
    left = set(range(1, len(numbers) + 1)) - set(numbers)
    return (
        [number or min(left) for number in numbers]
        if len(left) == numbers.count(None) == 1
        else numbers
    )
