"""Tokens are whole, and every spelling of a number has the same value."""

from datetime import date
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.parsing.deadlines import parse_due
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import text_of
from journal.parsing.lexing.vocabulary import GRAMMAR, MONTHS, WEEKDAYS

ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
ONES = f"{ONES} fifteen sixteen seventeen eighteen nineteen".split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def in_words(n, hyphen="-", link=" and "):
    for size, word in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if n >= size:
            rest = n % size
            joint = link if rest < 100 else " "
            ending = f"{joint}{in_words(rest, hyphen, link)}" if rest else ""
            return f"{in_words(n // size, hyphen, link)} {word}{ending}"
    if n < 20:
        return ONES[n]
    return TENS[n // 10] + (f"{hyphen}{ONES[n % 10]}" if n % 10 else "")


@given(st.integers(0, 120) | st.integers(0, 10**8))
def test_every_spelling_of_a_number_is_one_token_of_the_same_value(n):
    spellings = [str(n), f"{n:,}", f"{n}.0", in_words(n), in_words(n, " ", " ").upper()]
    spellings += [f"{Decimal(n) / 1000:f}k", f"{Decimal(n) / 10**6:f} million", f"{n}e0"]
    spellings += [str(n).translate(str.maketrans("0123456789", "０１２３４５６７８９"))]
    for spelling in spellings:
        for written, kind in (("{}", "NUMBER"), ("{} percent", "PERCENT"), ("{} euros", "MONEY")):
            (token,) = lex(written.format(spelling))
            assert (token.amount.value, token.has(kind)) == (n, True), spelling


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, "MONEY") for text in ("$1.5bn", "5€", "a tenner", "a quid", "€1.200,50")),
        *((text, "PERCENT") for text in ("2.2%", "12,5 %", "ninety-nine point nine per cent")),
        *((text, "DURATION") for text in ("twenty-one days", "1.5 years", "two and a half weeks")),
        *((text, "RANGE") for text in ("60-70%", "3 to 5 days", "$20k–$35k", "-5.5..-1")),
        *((text, "SHARE") for text in ("1 in 1,000", "7/10", "one in a million")),
        *((text, "DATE") for text in ("mid-July", "5 March 2028", "03/04/2028", "end of Q3")),
        *((text, "CLOCK") for text in ("10:30", "9:05 p. m.", "3pm")),
        *((text, "WORD") for text in ("v0.15", "S&P", "1.2.3", "won't", "O'Brien")),
        ("https://example.org/75%25?a=1:2", "LINK"),
        ("€1.000", "UNCLEAR"),
    ],
)
def test_no_rule_can_see_half_of_it(text, kind):
    (token,) = lex(text)
    assert token.has(kind)


@given(st.text() | st.text("0123456789.,:-/% $kaA#@'"))
def test_the_tokens_hold_every_character_but_spaces(text):
    tokens = lex(text)
    assert all(one.end <= other.start for one, other in pairwise(tokens))
    assert len("".join(text_of(tokens).split())) == len("".join(text.split()))


def test_every_month_and_weekday_is_known_in_full_and_in_short():
    monday = date(2027, 1, 4)
    for number, month in enumerate(MONTHS, 1):
        for name in (month, month[:3].title()):
            assert lex(f"9 {name}")[0].has("DATE")
            assert parse_due(f"9 {name}", monday).month == number
    for number, weekday in enumerate(WEEKDAYS):
        for name in (weekday, weekday[:3]):
            assert lex(name)[0].has("WEEKDAY")
            assert parse_due(name, monday).weekday() == number


def test_a_word_of_grammar_is_never_a_name():
    words = {word.capitalize() for listed in GRAMMAR.values() for word in listed.split()}
    assert {word for word in words if word.isalpha() and lex(word)[0].has("NAME")} == {"Will"}
