"""The closed classes of English words, and the kinds of punctuation, that the lexer labels."""

import re
from difflib import get_close_matches
from functools import lru_cache

from journal.model.betting.units import USUAL_THINGS

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
# Words that only hold a sentence together. Any other word is a TERM, and a NAME if capitalised.
GRAMMAR = {
    "PRONOUN": "i im ill ive id we it its he she they you there this nobody someone everyone",
    "OBJECT": "me us him them myself",
    "DETERMINER": "a an the my our his her their your any some",
    "AUXILIARY": "is are am was were be will would has have had do does did can could should "
    "'s 'm 'd 'll 've 're",
    "PREPOSITION": "of to in on at by for with from before after until within over under above "
    "below between than about against per during through",
    "CONJUNCTION": "and or but so if unless that whether when because since as",
    "FILLER": "just honestly ok okay tbh imo hmm ngl lowkey omg well maybe probably sadly",
    "NEGATION": "no not never nowhere hardly nope nah cannot wont dont doesnt isnt cant wouldnt",
}
_MARKS = {
    "OPEN": "([{",
    "CLOSE": ")]}",
    "QUESTION": "?",
    "STOP": ".!",
    "BAR": "|",
    "STAR": "*",
    "PLUS": "+",
    "BOUND": "<>≤≥",
    "BULLET": "•◦▪‣",
}
# The marks and kinds at which a clause can end.
BREAKS = frozenset({*"?.!|,;:=([{)]}", "DASH", "ARROW", "ELLIPSIS", "DOTS", "NEWLINE", "EMOJI"})


def _by_word() -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = {}
    for kind, words in GRAMMAR.items():
        for word in words.split():
            kinds.setdefault(word, set()).add(kind)
    for month in MONTHS:
        kinds |= {name: {"MONTH", "TERM"} for name in (month, month[:3], "sept")}
    for day in WEEKDAYS:
        kinds |= {name: {"WEEKDAY", "TERM"} for name in (day[:3], "tues", "weds", "thur", "thurs")}
        kinds[day] = {"WEEKDAY", "DATE"}
    return kinds | {part: {"QUARTER", "DATE"} for part in ("q1", "q2", "q3", "q4", "h1", "h2")}


KINDS_BY_WORD = _by_word()


def word_meant(word: str) -> str:
    """Return the word that a slip of the fingers such as "firday" or "chnace" stands for."""
    if word.endswith("day") and word not in WEEKDAYS:
        return next(iter(get_close_matches(word, WEEKDAYS, 1, 0.8)), word)
    return "chance" if sorted(word) == sorted("chance") else word


@lru_cache(maxsize=20_000)
def word_labels(typed: str) -> frozenset[str]:
    word = word_meant(typed.lower())
    kinds = KINDS_BY_WORD.get(word) or {"NEGATION" if word.endswith("n't") else "TERM"}
    labels = {word, "WORD", *kinds}
    if typed[0].isupper():
        labels |= {"CAPITAL", "NAME"} if "TERM" in kinds or typed == "Will" else {"CAPITAL"}
    if {"MONTH", "NAME"} <= labels:
        labels.add("MONTH_NAME")
    if re.fullmatch(USUAL_THINGS, word):
        labels.add("THING")
    if word.endswith("ed"):
        labels.add("PAST")
    if typed == "BC":  # A place or an era, where "bc" is short for "because".
        labels.remove(word)
    return frozenset(labels)


@lru_cache(maxsize=1000)
def mark_labels(mark: str, kind: str) -> frozenset[str]:
    labels = {kind, *(name for name, marks in _MARKS.items() if mark in marks)}
    if mark not in "^$":  # In a pattern these stand for the start and the end.
        labels.add(mark)
    if not BREAKS.isdisjoint(labels):
        labels.add("BREAK")
    return frozenset(labels)
