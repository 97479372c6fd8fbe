"""Ranges of numbers as people write them: "3-5 days", "$20k to $35k", "about 40 (30–55)"."""

from collections.abc import Iterator
from decimal import Decimal
from enum import IntEnum, auto

from journal.model.betting.units import SYMBOLS, unit_key
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Amount, Tokens, holds, position_of, text_of
from journal.parsing.phrases import ABOUT, BEST_GUESS
from journal.parsing.questions.kinds.ranges import FoundRange


class _Form(IntEnum):
    RANGE = auto()
    # Its second figure may be a belief: "42 - 65%".
    SPACED = auto()
    NO_RANGE = auto()


_ROUGHLY = f"({ABOUT}|somewhere|anywhere)*"
_OWN = "own_unit=TERM?"
_ENDS = f"(ends=RANGE|(between|from) (ends=RANGE|low=AMOUNT {_OWN} (and|to) high=AMOUNT))"
_LOW = "(low|min|at least|p10|best case) :?"
_HIGH = "(high|max|at most|p90|worst case) :?"

NUMBER_RANGES = RuleSet(
    Rule("two ends", _Form.RANGE, f"{_ROUGHLY} ends=RANGE", "about 3-5 days ¦ $20k to $35k"),
    Rule(
        "between",
        _Form.RANGE,
        f"{_ROUGHLY} between low=AMOUNT {_OWN} and high=AMOUNT|(somewhere|anywhere) from "
        "ends=RANGE",
        "between 3 and 5 days",
        "3 and 5",
    ),
    Rule(
        "a unit on each end",
        _Form.RANGE,
        "low=AMOUNT own_unit=TERM (to|HYPHEN|dots=DOTS) high=AMOUNT [TERM]",
        "5 kg to 7 kg",
    ),
    Rule("a spaced dash", _Form.SPACED, "low=AMOUNT (-|–) high=AMOUNT", "40 - 60"),
    Rule("in brackets", _Form.RANGE, "OPEN low=AMOUNT , high=AMOUNT CLOSE", "[6200, 7500]"),
    Rule(
        "a best guess and its range",
        _Form.RANGE,
        f"({BEST_GUESS}|{ABOUT})? best=AMOUNT {_OWN} (OPEN range? {_ENDS} TERM? CLOSE"
        f"|, (range|anywhere|somewhere) {_ENDS})",
        "about £1,200 (800–1,600) ¦ 150, anywhere from 90 to 240",
    ),
    Rule(
        "give or take",
        _Form.RANGE,
        f"{ABOUT}? best=AMOUNT {_OWN} ,? (±|PLUS /? (DASH|HYPHEN)|plus or minus|give or take) "
        "margin=AMOUNT",
        "40 ± 10 ¦ 3 days give or take 1",
    ),
    Rule(
        "low, best and high",
        _Form.RANGE,
        f"{_LOW} low=AMOUNT {_OWN} ,? ({BEST_GUESS} best=AMOUNT TERM? ,?)? {_HIGH} high=AMOUNT",
        "low 30, best 40, high 55",
    ),
    Rule(
        "no low end",
        _Form.RANGE,
        f"{BEST_GUESS} best=AMOUNT {_OWN} ,? {_HIGH} high=AMOUNT",
        "p50 20 days, p90 45 days",
    ),
    Rule(
        "a change, a deadline or a description",
        _Form.NO_RANGE,
        "(a|from|within|chapter~|page~|age~) ends=RANGE",
        "from 3 to 5 ¦ within 3-5 days ¦ chapters 3-5",
        "anywhere 3 to 5",
    ),
)
UNITS = RuleSet(
    Rule("degrees", 0, "° (c|f)?", "°C"),
    Rule("a word or two", 0, "TERM TERM? (/ TERM)?", "outages ¦ story points ¦ km/h"),
)
BEST_GUESSES = RuleSet(
    Rule(
        "a best guess afterwards",
        0,
        f"(,|;|.)? OPEN? {BEST_GUESS} best=AMOUNT TERM? CLOSE? [$|BREAK]",
        ", most likely 16",
    )
)
# How many tokens after its range a best guess may stand.
_REACH = 30
# Units that mean nothing in a claim without their number.
_MEASURES = ("kg", "lb", "lbs", "km", "miles", "m", "cm", "mm", "inches", "degrees", "°", "c")
_NOT_UNITS = ("most", "best", "prob", "likely", "come", "due", "total", "MONTH", "WEEKDAY")


def find_number_ranges(tokens: Tokens) -> Iterator[FoundRange]:
    for match in NUMBER_RANGES.find(tokens):
        if holds(match.get("ends"), "DOTTED") or match.get("dots"):
            yield _dotted(tokens, match)
        elif match.meaning is not _Form.NO_RANGE and (found := _loose(tokens, match)):
            yield found


def _dotted(tokens: Tokens, match: Match[_Form]) -> FoundRange:
    """Return a range in the plain form. After a colon, its unit is all the words that follow."""
    end = match.end + len(_unit_at(tokens, match.end))
    if not match.start or tokens[match.start - 1].has(":"):
        while end < len(tokens) and not tokens[end].has("PERCENT", "OPEN", "DASH", ",", ":"):
            end += 1
    spelled = text_of(tokens[match.start : end]).removesuffix(".")
    return FoundRange(frozenset(range(match.start, end)), spelled, is_dotted=True)


def _unit_at(tokens: Tokens, at: int) -> Tokens:
    match = UNITS.at(tokens, at)
    words = tokens[at : match.end] if match else ()
    if holds(words[:1], *_MEASURES) and holds(words[:1], "TERM") and not holds(words, "/"):
        return words[:1]
    return words[: position_of(words, _NOT_UNITS)]


def _loose(tokens: Tokens, match: Match[_Form]) -> FoundRange | None:
    """Return a range that is not in the plain form, or None if the figures make no range."""
    amounts = _amounts(match)
    units = [amount.unit for amount in amounts.values() if amount.unit]
    words = () if units or tokens[match.end - 1].has("CLOSE") else _unit_at(tokens, match.end)
    units += filter(None, [match.text("own_unit"), text_of(words)])
    if len(set(map(unit_key, units))) > 1:
        return None  # "2 days to 3 weeks" is for the user to put in one unit.
    end = match.end + len(words)
    places = set(range(match.start, end))
    guesses = [] if "best" in amounts else BEST_GUESSES.find(tokens[end : end + _REACH])
    for guess in guesses[:1]:
        amounts["best"] = guess.get("best")[0].amount
        places |= set(range(end + guess.start, end + guess.end))
    values, unit = _values(amounts), units[-1] if units else ""
    if values != sorted(values) or values[0] == values[-1]:
        return None  # A score, such as 2-1.
    spelled = _spelled(values, unit)
    if "low" not in amounts and "margin" not in amounts:
        return FoundRange(frozenset(places), f"..{spelled}", doubt="What is the low end?")
    counted = "" if holds(words[:1], *_MEASURES) else text_of(words)
    doubt = _doubt(tokens, match, values, unit)
    return FoundRange(frozenset(places), spelled, counted=counted, doubt=doubt)


def _amounts(match: Match[_Form]) -> dict[str, Amount]:
    names = ("low", "best", "high", "margin")
    amounts = {name: token.amount for name in names for token in match.get(name)}
    for pair in match.get("ends"):
        amounts["low"], amounts["high"] = pair.amounts
    if "margin" in amounts and amounts["margin"].unit == "%" != amounts["best"].unit:
        amounts["margin"] = Amount(abs(amounts["best"].value) * amounts["margin"].value / 100)
    return amounts


def _doubt(tokens: Tokens, match: Match[_Form], values: list[Decimal], unit: str) -> str:
    """Return what to ask before taking a range as an estimate, or ""."""
    unclear = (token for token in tokens[match.start : match.end] if token.has("UNCLEAR"))
    if any(amount.digits.endswith("0") for token in unclear for amount in token.amounts):
        return "Is the dot a decimal point, or does it group thousands? Check the range."
    # Small, with no unit and in the middle of a sentence, it may be a score: "win 2-3 away".
    is_inside = holds(tokens[match.end : match.end + 1], "WORD", "DATE")
    may_be_score = is_inside and not unit and len(values) == 2 and values[-1] < 10
    if may_be_score or (match.meaning is _Form.SPACED and unit == "%"):
        return "Is that a range that you estimate? If not, add how sure you are."
    return ""


def _values(amounts: dict[str, Amount]) -> list[Decimal]:
    """Return the low end, the best guess and the high end, or those of them that are given."""
    sized = max(amounts.values(), key=lambda amount: amount.size)
    values = {}
    for name, amount in amounts.items():
        # In "20-35k" the k applies to both ends; in "500-2k" it cannot.
        fits = abs(amount.number) < 3 * abs(sized.number)
        shares_size = amount.size == 1 and name != "margin" and fits
        values[name] = amount.number * sized.size if shares_size else amount.value
    if (margin := values.pop("margin", None)) is not None:
        values |= {"low": values["best"] - margin, "high": values["best"] + margin}
    return [values[name] for name in ("low", "best", "high") if name in values]


def _spelled(values: list[Decimal], unit: str) -> str:
    sign, unit = (unit, "") if unit in SYMBOLS else ("", unit)
    ends = "..".join(f"{'-' if v < 0 else ''}{sign}{abs(v).normalize():f}" for v in values)
    return f"{ends}{unit}" if unit in ("", "%") else f"{ends} {unit}"
