"""Finding each figure in a line that could be a probability, and how plainly it is one."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Token, Tokens, holds, text_of, trimmed
from journal.parsing.phrases import (
    ABOUT,
    BECAUSE,
    DATE_KINDS,
    I_AM,
    I_WOULD,
    MEASURED,
    MEASURING,
)


class Strength(IntEnum):
    # It could be the belief, but that is too unsure to store without asking.
    POSSIBLE = 1
    # Only its place, first or last in the line, makes it the belief.
    BARE = 2
    # Punctuation sets it off, a clause follows, or a word such as "chance" is beside it.
    STATED = 3
    # It ends the line after a colon, so it is the belief whatever else the line holds.
    AFTER_COLON = 4


_BOUND = "(below=(<|≤|(less|no more) than|at most|under|up to)|above=(>|≥|more than|at least|over))"
_BEFORE = f"about={ABOUT}* bound=({_BOUND})? (a good?|an)? about=(~|almost|nearly)?"
_ODDS = "figure=ODDS odds? way=(on|against|in (favor|favour))"
_PERCENT = f"{_BEFORE} figure=(PERCENT|PERCENTS) (HYPHEN? ish|above=PLUS)?"
# With nothing else to show a belief, a bound belongs to the claim: "Sales end under 3%".
_UNBOUNDED = "about=(~|maybe|probably|like)? figure=(PERCENT|PERCENTS) (HYPHEN? ish)?"
_PLAIN = f"({_PERCENT}|{_BEFORE} (figure=(FRACTION|SHARE|SPLIT)|{_ODDS}))"
_ANY = f"({_PLAIN}|about={ABOUT}? figure=(SMALL|ODDS))"
_CHANCE = "(chance~|probability|possibility|likelihood|odds|confidence|conf|credence|certainty)"
_TAIL = (
    "(sure=(sure|certain|confident|confidence|positive|convinced)|likely"
    "|chance=(chance~|probability|likelihood|prob|shot|odds|risk|hunch)|yes"
    "|level=(ci|credible? interval))"
)
_THINK = f"own=({I_WOULD} (think|reckon|guess|say) that?)"
_FRAME = (
    f"(and|but|so)? {_THINK}? (there ('s|is)|theres|it ('s|is)|its|own={I_AM}|has|have|is|are|with)"
)
_SIGN_OFF = "(,? (FILLER|or so|lol|i (think|guess|reckon)|on this one?|that? it happens))"
_OPENED = '[^|BREAK|@|/|"|but|so]'
_CLOSED = f'({_SIGN_OFF}* [BREAK|$|TAG|MENTION|"|{BECAUSE}|every])'
_CLAUSE = "[that|whether|PRONOUN|DETERMINER|no]"

FIGURES = RuleSet(
    Rule(
        "after the last colon",
        Strength.AFTER_COLON,
        f"[:] (figure=(PERCENT|NUMBER|SHARE|RATIO)|{_ODDS}) [$|{BECAUSE}]",
        "It rains: 70 ¦ We win: 3:1 against",
        "Work: 70% we ship ¦ Guests: 40-60",
    ),
    Rule(
        "a word of chance follows",
        Strength.STATED,
        f"({_FRAME} ,?)? {_ANY} {_TAIL}+ {_CLOSED}?",
        "I think there's a 20% chance ¦ 70% sure ¦ 1 in 5 shot",
        "a 20% discount",
    ),
    Rule(
        "a word of chance leads",
        Strength.STATED,
        f"[!(consumer|business)] (with a|my|the)? worded={_CHANCE} level? (is|are|of|at|=|~)? "
        f"{_ANY} ({_CLOSED}|{_CLAUSE})",
        "odds 70 it rains ¦ it rains with a probability of 0.6",
        "consumer confidence 55",
    ),
    Rule("p equals", Strength.STATED, f"worded=(p|prob) = {_ANY}", "p=0.3 Leeds win", "p < 0.05"),
    Rule(
        "a label leads",
        Strength.STATED,
        f"[^|BREAK] worded=(my? ({_CHANCE}|p|prob|forecast|guess|estimate)|gut) : {_ANY} "
        f"({_CLOSED}|{_CLAUSE})",
        "It rains. Confidence: 70%. ¦ (forecast: 25%)",
        "We beat the odds: 30%",
    ),
    Rule(
        "I say",
        Strength.STATED,
        f"(and|but|so|which)? own=({I_WOULD} (only|still)? "
        "(give|giving|put|putting|say|saying|guess|think|rate|make"
        f"|reckon|go with|estimate)|my? gut says|call it|{I_AM} sure? at) (it|this|that|myself)? "
        f"('s|at)? {_PLAIN} {_TAIL}? ({_CLOSED}|[!{MEASURED}])",
        "I give it 15% that it rains ¦ but I'm at 50%",
        "I put 30% of my savings in",
    ),
    Rule(
        "I am",
        Strength.STATED,
        f"own={I_AM} {_PERCENT} ({_CLAUSE}|[on])",
        "I'm 70% that it rains",
        "I'm 70% done",
    ),
    Rule(
        "someone says",
        Strength.STATED,
        f"reported=(says|said|thinks|reckons|guesses|predicts|predicted|(gives|gave|puts|has) "
        f"(it|this|me|us) at?|(is|'s) at|guess is) \"? {_BEFORE} "
        f"figure=(PERCENT|PERCENTS|FRACTION|SHARE) {_TAIL}? "
        f"({_CLOSED}|{_CLAUSE}|[NAME|DATE|and NAME])",
        "Sam says 100% it fails ¦ Ana has it at 35%",
        "Sam says 20% of it fails",
    ),
    Rule(
        "the chance of a claim",
        Strength.STATED,
        f"[^] ({I_WOULD} put)? (the|my)? worded={_CHANCE} claim=(!(:|=))+ (is|are|at|=) "
        f"{_PLAIN} {_CLOSED}",
        "The chance that we ship is 30%",
    ),
    Rule(
        "P of a claim",
        Strength.STATED,
        f"[^] worded=p OPEN claim=(!=)+ CLOSE = {_ANY}",
        "P(we ship) = 0.35",
    ),
    Rule(
        "I give someone a chance",
        Strength.STATED,
        f"[^] own=({I_WOULD} give) claim=(DETERMINER? TERM+) {_PLAIN} chance=chance",
        "I give Leeds a 60% chance of winning",
    ),
    Rule(
        "a coin flip",
        Strength.STATED,
        f"({_FRAME}|at)? (a|an)? figure=(coin (flip|toss)|coinflip|fifty fifty|toss HYPHEN? up"
        "|even "
        "(odds|chance)|evens)",
        "it's a coin flip whether it rains",
    ),
    Rule(
        "set off", Strength.STATED, f"{_OPENED} {_PLAIN} {_CLOSED}", "It rains (70%) ¦ We win, .8"
    ),
    Rule(
        "odds and their way", Strength.STATED, f"at? {_ODDS} {_CLOSED}", "It rains at 3:1 against"
    ),
    Rule(
        "before its clause",
        Strength.STATED,
        f"[^|BREAK|but|and] {_FRAME}? {_PLAIN} {_CLAUSE}",
        "70% we ship ¦ 50/50 that Tom quits",
        "70% of users return",
    ),
    Rule(
        "before that",
        Strength.STATED,
        f"[!{MEASURING}] ({_UNBOUNDED}|figure=(FRACTION|SHARE|SPLIT)) [that|whether]",
        "Tomorrow 70% that it rains",
        "a rise of 5% that surprises us",
    ),
    Rule(
        "after an opening word",
        Strength.STATED,
        f"[^] (FILLER|reckon|calling it now) {_PERCENT} [!{MEASURED}]",
        "tbh 15% we get it back",
    ),
    Rule(
        "a new figure",
        Strength.STATED,
        f"[^|BREAK|DATE|MONTH|but] now=(now|(updated|updating|revised) to) at? {_PERCENT} "
        f"({_CLOSED}|{_CLAUSE})",
        "by Oct 31 now 60%",
        "a year from now 60% ¦ its share is now 60%",
    ),
    Rule(
        "first in its clause",
        Strength.BARE,
        f"[^|BREAK|but] (bound=(below=<|above=>))? {_UNBOUNDED} [!{MEASURED}]",
        "70% Arsenal win",
        "20% tariffs are imposed",
    ),
    Rule(
        "a fraction first",
        Strength.BARE,
        "[^] figure=(FRACTION|SPLIT) [NAME]",
        "0.7 Arsenal win",
        "0.5 kg is lost",
    ),
    Rule(
        "last in its clause",
        Strength.BARE,
        f"[!{MEASURING}] ({_UNBOUNDED} ({_CLOSED}|[if|unless|since|to TERM|(by|on|before)? DATE $])"
        "|figure=SPLIT [$])",
        "It rains 70% ¦ Leeds 60% to win",
        "Sales rise 5%",
    ),
    Rule(
        "after a date",
        Strength.BARE,
        "[DATE|DURATION|MONTH|WEEKDAY|YEAR|ORDINAL] "
        f"({_UNBOUNDED} [!{MEASURED}]|figure=FRACTION [$])",
        "it dies in 2 weeks 92% rip",
        "sales in June 5% higher",
    ),
    Rule(
        "a second thought",
        Strength.BARE,
        f"(second=or|wait|actually|make (it|that)) {_PERCENT} [!{MEASURED}]"
        f"|figure=PERCENT [,? or {ABOUT}? PERCENT]",
        "60% or maybe 30% I race",
        "60% or more",
    ),
    Rule(
        "one figure, or maybe another",
        Strength.BARE,
        "[PERCENT] second=(, maybe) figure=PERCENT",
        "They settle for 4%, maybe 5%",
    ),
    Rule(
        "last, whatever comes before",
        Strength.POSSIBLE,
        "[!(BOUND|above|below|under|than|least|by|to|of)] figure=(PERCENT|FRACTION) [$]",
        "Sales rise 5%",
        "Inflation above 3%",
    ),
    Rule("a range before that", Strength.POSSIBLE, "figure=PERCENTS [that]", "from 20 to 50% that"),
    Rule(
        "a number set off",
        Strength.POSSIBLE,
        "[^|BREAK|DATE] figure=SMALL CLOSE? [$|,|QUESTION]",
        "It rains, 70",
        "I reach level 70",
    ),
    Rule(
        "not plainly a measurement",
        Strength.POSSIBLE,
        f"[!{MEASURING}] figure=PERCENT [!{MEASURED}|and|or]",
        "I get the transfer 70% and Amy gets hers",
    ),
)
# The object of a verb of change is often followed by the size of the change.
SIZES = RuleSet(
    Rule(
        "the size of a change",
        0,
        "(raise~|lift~|cut~|grow~|increase~|reduce~|improve~|drop~) DETERMINER? TERM PERCENT",
        "we raise prices 30%",
        "I get the job 30%",
    )
)


class Figure(NamedTuple):
    strength: Strength
    # The positions of the tokens that state the belief: "I think there's a 20% chance".
    places: frozenset[int]
    at: int
    # The words that the rules captured, by name.
    words: Mapping[str, list[Token]]

    @property
    def start(self) -> int:
        return min(self.places)

    @property
    def end(self) -> int:
        return max(self.places) + 1

    @property
    def token(self) -> Token:
        return self.words["figure"][0]

    def has(self, *names: str) -> bool:
        return not self.words.keys().isdisjoint(names)

    @property
    def chances(self) -> list[str]:
        """Return each probability that the figure could mean, as `parse_probability` takes it."""
        token, way = self.token, self.words.get("way")
        first, last = (token.amounts[0], token.amounts[-1]) if token.amounts else (None, None)
        if first is None or last is None or (token.has("SPLIT") and first == last):
            return ["50%"]
        if token.has("PERCENTS"):
            middle = (first.value + last.value) / 2
            return [f"{value:f}%" for value in (first.value, middle, last.value) if value <= 100]
        if token.has("SPLIT") and not (way and way[0].has("against")):
            is_for = way or (first.value > 50 and self.has("that"))
            return [f"{part.digits}%" for part in ([first] if is_for else [first, last])]
        if token.has("SHARE") and not way and first.value <= last.value:
            return [f"{first.digits} in {last.digits}"]
        if token.has("ODDS"):
            ways = ["on", "against"] if not way else ["against" if way[0].has("against") else "on"]
            return [f"{first.digits}:{last.digits} {one}" for one in ways]
        if token.has("NUMBER") and first.value == 1:
            return ["1%", "100%"]
        return [text_of([token]) if token.has("SHARE") else f"{first.digits}{first.unit}"]


def find_figures(tokens: Tokens, is_in_list: bool = False) -> list[Figure]:
    """Return the figures in order, each with the strength of its strongest rule and all its words.

    In a list of predictions every item has a belief, so a figure's place counts for more.
    """
    by_figure: dict[int, list[Match[Strength]]] = {}
    for match in FIGURES.every(tokens):
        by_figure.setdefault(match.get("figure")[0].start, []).append(match)
    places = {token.start: at for at, token in enumerate(tokens)}
    figures = [_figure(tokens, matches, places) for _, matches in sorted(by_figure.items())]
    return [
        one._replace(strength=Strength.POSSIBLE) if _is_unsure(tokens, one, is_in_list) else one
        for one in figures
    ]


def _figure(tokens: Tokens, matches: list[Match[Strength]], places: Mapping[int, int]) -> Figure:
    words: dict[str, list[Token]] = {}
    for match in sorted(matches, key=lambda match: (match.end - match.start, match.rule.name)):
        words |= match.captured
    taken = {at for match in matches for at in range(match.start, match.end)}
    taken -= {places[token.start] for token in words.get("claim", [])}
    at = places[words["figure"][0].start]
    for following in tokens[max(taken) + 1 : max(taken) + 2]:
        words |= {link: [following] for link in ("that", "on") if following.has(link)}
        if (
            holds(words.get("way", []), "on")
            and following.has("WORD")
            and not following.has("that", "because", "PRONOUN")
        ):
            del words["way"]  # "3:1 on the strike"
    if "below" in words:  # "No more than" holds "more than".
        words.pop("above", None)
    return Figure(max(match.meaning for match in matches), frozenset(taken), at, words)


def _is_unsure(tokens: Tokens, figure: Figure, is_in_list: bool) -> bool:
    """Return whether a figure that only its place makes a belief could well be something else."""
    token, previous = figure.token, tokens[figure.start - 1]
    if figure.strength is Strength.STATED and token.has("SHORT_DATE") and len(figure.places) == 1:
        return token.amounts[1].value != 10 and not figure.has("that")  # "It ships, 4/5"
    if figure.strength is not Strength.BARE or not figure.start or token.has("PERCENTS"):
        return False
    # A belief with decimals is near 0% or 100%. In "Exports ease 2.5%" the figure is a size.
    is_precise = token.amount.value % 1 and 1 < token.amount.value < 90
    subject = trimmed(
        tokens[max(figure.start - 4, 0) : figure.start], (), (*DATE_KINDS, "PREPOSITION")
    )
    is_measure = bool(subject) and subject[-1].text.endswith(("ency", "ancy", "ity", "flation"))
    if not is_in_list and (token.has("SPLIT") or is_precise or is_measure):
        return not previous.has("BREAK")
    return bool(SIZES.every(tokens[max(figure.at - 3, 0) : figure.at + 1]))
