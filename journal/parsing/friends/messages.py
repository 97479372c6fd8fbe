"""A pasted chat, cut into messages with their senders and times."""

from contextlib import suppress
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from journal.model.errors import JournalError
from journal.model.moments import in_utc
from journal.model.text import fold
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.lexing.tokens import Token, Tokens, holds
from journal.parsing.written_dates import read_written

_DAY = "(day=(DATE|SHORT_DATE|SERIES|yesterday)|WEEKDAY)"
_STAMP = f"(({_DAY} ,? at?)? time=CLOCK (, {_DAY})?)"
_SENDER = "who=(WORD WORD? WORD?)"

HEADERS = RuleSet(
    Rule(
        "a time in brackets",
        0,
        f"OPEN {_STAMP} CLOSE ({_SENDER} :|< {_SENDER} >)?",
        "[02/01/2026, 10:16] Al: ¦ [03/01, 21:05] Ana:",
        "[20, 65]",
    ),
    Rule("a time and a dash", 0, f"{_STAMP} DASH {_SENDER} :", "3/1/26, 9:05 p. m. - Ana:"),
    Rule("a time alone", 1, f"{_STAMP} [$]", "Yesterday 23:41"),
    Rule(
        "a name over the message",
        0,
        f"who=(NAME NAME?) (,|DASH)? OPEN? {_STAMP} CLOSE? [$]",
        "Ben — Today at 12:07",
    ),
)
_QUOTING = RuleSet(Rule("an email's reply", 0, "on (!wrote)+ wrote : [$]", "On Tue, Jo wrote:"))


class Message(NamedTuple):
    sender: str
    # The day and the time as the chat wrote them, or "".
    day: str
    time: str
    tokens: list[Token]


def read_messages(text: str) -> list[Message]:
    """Return the messages in order. Text before any header is one with no sender."""
    messages = [Message("", "", "", [])]
    tokens = lex(text.replace("\u200e", " ").replace("\ufe0f\u20e3", ") ").replace("\u20e3", ")"))
    for is_break, grouped in groupby(tokens, key=lambda token: token.has("NEWLINE")):
        line: Tokens = list(grouped)
        if not is_break and _QUOTING.whole(line):
            break
        if not is_break and (header := HEADERS.at(line)):
            sender = header.text("who") or messages[-1].sender
            messages.append(Message(sender, header.text("day"), header.text("time"), []))
            line = line[header.end :]
        messages[-1].tokens.extend(line)
    return [message for message in messages if holds(message.tokens, "WORD", "AMOUNT", "PAIR")]


def is_from(message: Message, name: str) -> bool:
    """Return whether the message's sender has a name in common with `name`, or is not given."""
    return not message.sender or not set(fold(message.sender).split()).isdisjoint(
        fold(name).split()
    )


def times_of(day: str, time: str, now: datetime) -> list[datetime]:
    """Return each moment that a chat's day and time could be, in order: 03/01 is two days."""
    times = set()
    for day_first in (True, False) if day else ():
        with suppress(JournalError, ValueError):
            written = read_written(f"{day} {time.replace('. ', '.')}", day_first)
            years = [written.when.year] if written.has_year else [now.year - 1, now.year]
            times |= {in_utc(written.when.replace(year=year)) for year in years}
    return sorted(times)
