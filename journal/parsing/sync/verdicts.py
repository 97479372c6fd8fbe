"""How people write down whether a prediction came true."""

from typing import Literal, NamedTuple

from journal.model.errors import Doubt, Fix, quoted
from journal.model.questions.kinds.yes_no import NO, YES
from journal.model.questions.question import VOID
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, holds, text_of, trimmed

RightMeans = Literal["happened", "correct"] | None

_SIGNS = {
    YES: "✅✓✔☑🟢🟩👍",
    NO: "❌✗✘✕✖☒❎🔴🟥🚫👎",
    VOID: "🟡🟨➖",
    "open": "❓❔⏳⬜☐",
}
# Each word is captured under its meaning. "Wrong" and "right" judge the forecaster, who may have
# expected the claim to be false.
_WORD = (
    "(no=(false|no|(it|this)? (did not|didn't) (happen|occur|come true)?|not true|has? not "
    "happened)"
    "|yes=(true|yes|(it|this)? (happened|did happen|came true|occurred))"
    "|void=(void|annulled|ambiguous|undefined|n / a|cancelled|canceled|invalid|invalidated|unclear"
    "|unresolvable|indeterminate|inconclusive|moot|withdrawn)"
    "|open=(open|pending|unresolved|unknown|tbd|too (early|soon) to (tell|say)|not yet|no idea yet)"
    "|wrong=(wrong|incorrect|miss|missed|fail|failed|failure)"
    "|right=(right|correct|hit|yep|pass|success))"
)
_MEANINGS = (NO, YES, VOID, "open", "wrong", "right")
_LABEL = (
    "((result|outcome|verdict|resolution|resolved|status|grade|actual|reality|answer) :?|i was)"
)
# What must follow a verdict's word, so that "No layoffs" and "true believers" are not verdicts.
_VERDICT = f"({_LABEL} {_WORD}|{_WORD} [$|STOP|,|;|:|OPEN|CLOSE|DASH|CAPITAL]|wrong=nope|right=yup)"
_GLUE = (*".,;:!", "DASH")

SIGNS = RuleSet(
    Rule("an emoji", 0, f"{_LABEL}? sign=EMOJI", "Result: ✅"),
    Rule("an emoji's name", 0, ": (yes=(white_check_mark|heavy_check_mark)|no=x) :", ":x:"),
)
OPENINGS = RuleSet(
    Rule("a verdict first", 0, f"OPEN? {_VERDICT}", "(No) ¦ Result: yes it did", "No layoffs"),
    Rule(
        "a verdict and its evidence",
        0,
        f"{_WORD} [MONEY|LINK]|(yes=true|no=false) [~? AMOUNT|see]",
        "Yes $5 was enough ¦ false 3 came",
    ),
)
BEFORE_CLAIM = RuleSet(
    Rule("set off", 0, f"{_WORD} (:|DASH|STOP)", "Wrong: it rains", "No layoffs"),
    Rule(
        "in capitals", 1, "yes=true|no=false|right=correct|wrong=(incorrect|wrong)", "TRUE It rains"
    ),
)
LATER = RuleSet(
    Rule(
        "after a mark",
        0,
        f"(bracket=OPEN|STOP|,|;|:|QUESTION|BAR|DASH|ARROW) {_VERDICT}",
        "70% - wrong ¦ It rains (true): 70%",
        "70% - true believers come",
    ),
    Rule("straight after the belief", 1, f"[PERCENT|CLOSE] {_VERDICT}", "70% TRUE ¦ (70%) no"),
)


class Verdict(NamedTuple):
    # An outcome, "open", "right" or "wrong".
    meaning: str
    # Any other words written with the verdict.
    remark: str = ""
    # True for a tick or a cross with no word, which may be about the event or the forecast.
    is_sign: bool = False

    def judges(self, is_about_forecast: bool = False) -> bool:
        """Return whether the verdict grades the forecast ("right", "wrong") and not the event.

        With `is_about_forecast`, "yes" and "no" grade the forecast too.
        """
        return self.meaning in ("right", "wrong") or (
            is_about_forecast and self.meaning in (YES, NO)
        )

    def outcome(
        self, chance: float, right_means: RightMeans, is_about_forecast: bool = False
    ) -> str | None:
        if not self.judges(is_about_forecast):
            return None if self.meaning == "open" else self.meaning
        was_right = self.meaning in ("right", YES)
        expected_no = right_means == "correct" and chance < 0.5
        return YES if was_right != expected_no else NO


def judgement_doubt(row: int, written: str) -> Doubt:
    return Doubt(
        f"Row {row}: {quoted(written)} for a claim below 50% could mean that it happened or "
        "that the forecast was correct",
        Fix.SAY_WHAT_RIGHT_MEANS,
    )


def verdict_opening(text: str) -> Verdict | None:
    """Return the verdict that a cell, a sub-item or a paragraph starts with, if any."""
    tokens = lex(text)
    sign = next((one for one in _signs(tokens) if not one.start), None)
    word = OPENINGS.at(tokens, sign.end if sign else 0)
    last = word or sign
    remark = _remark(text, tokens, last.end) if last else ""
    said = Verdict(_meaning(word), remark) if word else None
    return _together(sign, said, remark) if sign else said


def _signs(tokens: Tokens) -> list[Match[int]]:
    return [one for one in SIGNS.find(tokens) if _meaning(one)]


def _together(sign: Match[int], word: Verdict | None, remark: str) -> Verdict:
    """Return the verdict of an item that has a sign, such as ✅, and perhaps a word too.

    The word wins: in "FALSE ✅" the tick praises the forecaster.
    """
    if word and not word.judges():
        return Verdict(word.meaning, remark)
    return Verdict(word.meaning if word else _meaning(sign), remark, is_sign=not word)


def take_verdict(text: str, belief_end: int) -> tuple[str, Verdict | None]:
    """Return a prediction's text without its verdict, such as "✅" or "WRONG", and the verdict.

    `belief_end` is where the text's first figure ends. Before that, a word is a verdict only if
    it opens the text or is in brackets.
    """
    tokens = lex(text)
    sign = next(iter(_signs(tokens)), None)
    if not sign:
        return _without_word(text, belief_end)
    start, end = tokens[sign.start].start, tokens[sign.end - 1].end
    is_last = 0 < belief_end <= start and holds(tokens[: sign.start], "WORD")
    if is_last and not holds(tokens[sign.end : sign.end + 1], "TAG", "MENTION", "due"):
        told = verdict_opening(text[start:])
        assert told
        claim = trimmed(tokens[: sign.start], (), (*_GLUE, "BAR", "ARROW", "OPEN", "="))
        before, word = _without_word(text_of(claim), belief_end)
        return before, _together(
            sign, word, f"{word.remark} {told.remark}".strip()
        ) if word else told
    before, after = text[:start].rstrip(), text[end:]
    if before.endswith(("(", "[")) and after.lstrip().startswith((")", "]")):
        before, after = before[:-1].rstrip(), after.lstrip()[1:]
    joined = f"{before}{after}".strip() if before else after.lstrip(" :—–-")
    rest, word = _without_word(joined, max(belief_end - len(text) + len(joined), 1))
    return rest, _together(sign, word, word.remark if word else "")


def _without_word(text: str, belief_end: int) -> tuple[str, Verdict | None]:
    tokens = lex(text)
    first = BEFORE_CLAIM.at(tokens)
    # "Open: 70%" and "True north is found" are claims.
    if (
        first
        and holds(tokens[first.end :], "WORD")
        and (not first.meaning or tokens[0].text.isupper())
    ):
        return text[trimmed(tokens[first.end :], _GLUE, ())[0].start :], Verdict(_meaning(first))
    for found in LATER.find(tokens):
        start, word = tokens[found.start].start, tokens[found.start]
        # In "70% no, 30% yes" the word goes with the figure.
        is_a_side = (
            found.meaning and word.text in (YES, NO) and tokens[found.start - 1].has("PERCENT")
        )
        if start >= belief_end > 0 and not is_a_side:
            return text[:start].rstrip(), Verdict(_meaning(found), _remark(text, tokens, found.end))
        if found.get("bracket") and holds(tokens[found.end : found.end + 1], "CLOSE"):
            return text[:start].rstrip() + text[tokens[found.end].end :], Verdict(_meaning(found))
    return text, None


def _meaning(match: Match[int]) -> str:
    """Return what a verdict's word or sign means, or "" for an emoji that is no verdict."""
    sign = match.text("sign")[:1]
    by_sign = (meaning for meaning, signs in _SIGNS.items() if sign and sign in signs)
    return next((meaning for meaning in _MEANINGS if match.get(meaning)), next(by_sign, ""))


def _remark(text: str, tokens: Tokens, start: int) -> str:
    """Return the text from a token on, without the punctuation that joined it to a verdict."""
    words = trimmed(tokens[start:], (*_GLUE, "CLOSE"), ())
    remark = text[words[0].start :].rstrip() if words else ""
    if remark.count(")") > remark.count("("):
        remark = remark.replace(")", "", 1)
    is_bracketed = remark.startswith("(") and remark.find(")") == len(remark) - 1
    return remark[1:-1] if is_bracketed else remark
