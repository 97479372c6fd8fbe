"""The likeliest way to read a line. Whether that is sure enough is for the accounting to say."""

from datetime import date
from typing import NamedTuple

from journal.model.text import ME
from journal.parsing.lexing.tokens import Tokens
from journal.parsing.questions.accounting import denied_by
from journal.parsing.questions.claims import REASONS
from journal.parsing.questions.estimates import find_estimate
from journal.parsing.questions.figures import Figure, Strength
from journal.parsing.questions.holders import Holder, Holders
from journal.parsing.questions.interpretation import BeliefDoubt, Interpretation, Mode, as_yes_no
from journal.parsing.questions.options import Options, find_options

_MOST_PEOPLE = 10


class _Group(NamedTuple):
    """Several people's forecasts in one line."""

    interpretation: Interpretation
    # False if the names may be options or days, or a figure has no owner.
    is_plain: bool


def choose(
    tokens: Tokens, figures: list[Figure], holders: Holders, today: date, mode: Mode
) -> Interpretation:
    end = _end_of_claim(tokens, figures)
    figures = [figure for figure in figures if figure.at < end]
    estimate = find_estimate(tokens[:end], figures, today, mode)
    if estimate and estimate.is_exact:
        return estimate
    options = find_options(tokens)
    group = _group(tokens, figures, holders) if mode is Mode.TYPED else None
    # "Who wins? Sam 45%, me 55%" is a choice, though "me" makes it look like two forecasts.
    if group and group.is_plain and not (options and options.is_plain and tokens[0].has("who")):
        return group.interpretation
    if options and options.is_plain:
        return _as_choice(options)
    strongest = max(figures, key=_precedence, default=None)
    holder = holders.of(strongest) if strongest else None
    is_after_colon = strongest and strongest.strength is Strength.AFTER_COLON
    if (options or group) and not (is_after_colon and not holder):
        raise _doubt_of_list(group, options)
    if strongest and is_after_colon:  # "It rains, Sam says: 30%" names someone.
        return as_yes_no(strongest, holder if holder and holder.is_plain else None)
    if estimate:
        holder = holders.of(estimate.figure) if estimate.figure else None
        return estimate._replace(holder=holder or _speaker(estimate.figure, holders))
    if strongest:
        return as_yes_no(strongest, holder or _speaker(strongest, holders))
    return Interpretation("yes_no", "")


def _doubt_of_list(group: _Group | None, options: Options | None) -> BeliefDoubt:
    ways = [("each person's forecast", group.interpretation)] if group else []
    ways += [("a choice", _as_choice(options))] if options else []
    return BeliefDoubt(f"Is that {' or '.join(label for label, _ in ways)}?", ways)


def without_belief(tokens: Tokens, chosen: Interpretation) -> Interpretation:
    """Return `chosen` as it stands while the user is asked how sure they are."""
    if chosen.figure is None or chosen.figure.strength is Strength.POSSIBLE:
        return Interpretation("yes_no", "")
    return chosen._replace(places=chosen.places | set(denied_by(tokens, chosen.figure)))


def _precedence(figure: Figure) -> tuple[int, bool, int]:
    return figure.strength, figure.has("own", "now"), figure.at


def _speaker(figure: Figure | None, holders: Holders) -> Holder | None:
    return None if figure and figure.has("own") else holders.speaker()


def _end_of_claim(tokens: Tokens, figures: list[Figure]) -> int:
    """Return where "because …" starts, unless the belief can only be after that."""
    likely = [figure for figure in figures if figure.strength > Strength.POSSIBLE]
    for because in REASONS.find(tokens)[:1]:
        is_exact = any(f.strength is Strength.AFTER_COLON and f.at > because.start for f in likely)
        if not (is_exact or (likely and likely[0].at > because.start)):
            return because.start
    return len(tokens)


def _as_choice(options: Options) -> Interpretation:
    places = frozenset(range(options.start, options.end))
    return Interpretation("choice", options.spelled, places, is_exact=options.is_exact)


def _group(tokens: Tokens, figures: list[Figure], holders: Holders) -> _Group | None:
    """Read several people's forecasts, as in "Tom 90%, me 40%"."""
    if len(figures) < 2:
        return None
    held: dict[str, tuple[Figure, Holder | None]] = {}
    for figure in figures[-3 * _MOST_PEOPLE :]:
        holder = holders.of(figure)
        if len(figure.chances) == 1 and (holder or figure.strength > Strength.POSSIBLE):
            if (name := holder.name if holder else ME).casefold() in map(str.casefold, held):
                return None
            held[name] = figure, holder
    if not 1 < len(held) <= _MOST_PEOPLE:
        return None
    places = {
        at
        for figure, holder in held.values()
        for at in (*figure.places, *(holder.places if holder else ()))
    }
    places |= {at - 1 for at in places if at and _is_joint(tokens, at - 1, places)}
    names = sorted(held, key=lambda name: name != ME)
    (name, chance), *others = ((name, held[name][0].chances[0]) for name in names)
    first = Holder(name, frozenset(), True)
    interpretation = Interpretation("yes_no", chance, frozenset(places), None, first, others=others)
    return _Group(interpretation, _are_plainly_people(tokens, list(held.values())))


def _are_plainly_people(tokens: Tokens, held: list[tuple[Figure, Holder | None]]) -> bool:
    for figure, holder in held:
        is_owned = figure.has("own") or (holder and _is_a_name(tokens, holder))
        if not is_owned or figure.has("bound") or denied_by(tokens, figure):
            return False
    # A "me" or a "says" shows that the names are people.
    return any(not holder or holder.is_plain for _, holder in held)


def _is_a_name(tokens: Tokens, holder: Holder) -> bool:
    return (
        holder.name == ME or holder.name[0].isupper() or tokens[min(holder.places)].has("MENTION")
    )


def _is_joint(tokens: Tokens, at: int, places: set[int]) -> bool:
    return tokens[at].has("but", "and") or (tokens[at].has(",", ";", "/") and at - 1 in places)
