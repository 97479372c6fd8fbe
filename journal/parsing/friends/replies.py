"""Reading a friend's reply to a contest. Whatever is not accounted for is a doubt."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from journal.model.errors import JournalError, quoted
from journal.model.text import ME, NOTE_LIMIT, listed
from journal.parsing.friends.answers import Item, Scale, read_answer
from journal.parsing.friends.messages import Message, is_from, read_messages
from journal.parsing.friends.placing import Placing, Said, place
from journal.parsing.friends.reply_rules import ASIDES, CORRECTIONS
from journal.parsing.friends.reply_tokens import Claims, prepared
from journal.parsing.lexing.rules import Match
from journal.parsing.lexing.tokens import Tokens, holds, text_of
from journal.parsing.probabilities import bare_number, parse_probability


class Reply(NamedTuple):
    # One for each claim, in order.
    items: list[Item]
    # What to ask about the reply as a whole, if anything.
    doubt: str = ""
    # The day and the time of its last answer, as a pasted chat wrote them.
    day: str = ""
    time: str = ""


def read_reply(text: str, claims: Sequence[str], sender: str = "") -> Reply:
    if len(text) > NOTE_LIMIT:
        raise JournalError(f"The reply has {len(text):,} characters; shorten it to {NOTE_LIMIT:,}.")
    messages, whose = _own_messages(read_messages(text), sender)
    known, total = Claims(claims), len(claims)
    tokens = prepared([token for message in messages for token in message.tokens], known)
    placing = place(tokens, total)
    by_number: dict[int, list[Said]] = {number: [] for number in range(1, total + 1)}
    for said in placing.said:
        given = by_number.get(said.number, [])
        given[:] = [said] if said.is_correction and said.found else [*given, said]
    figures = [said.found for said in placing.said if said.found]
    bare = [
        token.amount.value for one in figures for token in one.get("figure") if token.has("NUMBER")
    ]
    scale = Scale(bare, placing.is_out_of_ten)
    items = [read_answer(tokens, given, scale, known) for given in by_number.values()]
    if not (figures or placing.unplaced or any(item.problem for item in items)):
        raise JournalError("No figure was found in it; a reply looks like “1. 70 2. 35”.")
    doubt = whose or next(_doubts(tokens, placing, total), "")
    last = next((m for m in reversed(messages) if holds(m.tokens, "AMOUNT", "PAIR")), messages[-1])
    return Reply(items, doubt, last.day, last.time)


def answered(typed: str) -> Item:
    """Read one answer that the contest's organiser types in for a friend. "1" always means 1%."""
    typed = typed.strip()
    try:
        if typed.lower() in ("", "skip", "-"):
            return Item(typed)
        return Item(typed, parse_probability(typed if bare_number(typed) is None else f"{typed}%"))
    except JournalError as problem:
        return Item(typed, None, problem)


def _own_messages(messages: list[Message], sender: str) -> tuple[list[Message], str]:
    """Return the sender's messages. If there are only other people's, return those and a doubt."""
    with_figures = [one for one in messages if holds(one.tokens, "AMOUNT", "PAIR")]
    if any(is_from(one, sender) for one in with_figures):
        return [one for one in messages if is_from(one, sender)], ""
    names = sorted({one.sender for one in with_figures})
    if len(names) > 1:
        raise JournalError(f"That has messages from {listed(names)}; paste one person's.")
    is_other = names and sender not in ("", ME)
    return messages, f"It was sent by {names[0]}. Is it {sender}'s?" if is_other else ""


def _doubts(tokens: Tokens, placing: Placing, total: int) -> Iterator[str]:
    """Yield a question for each thing in the reply that no answer accounts for."""
    for said in placing.said:
        if not 0 < said.number <= total:
            yield f"It answers number {said.number}, but there are {total}."
    if placing.doubt:
        yield placing.doubt
    for figure in placing.unplaced:
        yield f"Which question is {quoted(_around(tokens, figure))} for?"
    numbered = {at for said in placing.said for at in range(said.start, said.end)}
    for aside in ASIDES.find(tokens):
        # Within one answer of a full set, it only puts that answer in doubt.
        is_whole = len({said.number for said in placing.said}) == total
        if aside.meaning or aside.start not in numbered or not is_whole:
            yield f"What does {quoted(_around(tokens, aside))} change?"
    first = min((said.start for said in placing.said), default=0)
    corrected = [said.found.start for said in placing.said if said.is_correction and said.found]
    for word in CORRECTIONS.find(tokens):
        is_used = any(0 <= at - word.start <= 8 for at in corrected) or tokens[word.start].has(
            "wait"
        )
        if word.start > first and not is_used:
            yield f"What does {quoted(_around(tokens, word))} change?"


def _around(tokens: Tokens, found: Match[Any]) -> str:
    nearby = tokens[max(found.start - 2, 0) : found.end + 4]
    return text_of([token for token in nearby if not token.has("NEWLINE")])
