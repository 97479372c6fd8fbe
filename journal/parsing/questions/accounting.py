"""The accounting: whatever an interpretation leaves unexplained in a line becomes a doubt."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from journal.model.errors import JournalError, quoted
from journal.model.questions.probability import exact_percent, percent
from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, holds, text_of
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.claims import CONTENT, ONLY_WHEN, Sentence
from journal.parsing.questions.figures import Figure, Strength
from journal.parsing.questions.holders import Holders
from journal.parsing.questions.interpretation import (
    MOST_ANSWERS,
    BeliefDoubt,
    Interpretation,
    as_yes_no,
)

HOW_SURE = "How sure are you?"

# Words just before a belief that deny or limit it.
LIMITS = RuleSet(
    Rule(
        "denied",
        0,
        "(i AUXILIARY?|im|it 's|there 's|but)? NEGATION "
        "(even|quite|really|exactly|near|say|AUXILIARY|at)* [$]",
        "I'm not ¦ I wouldn't say",
        "it does not rain",
    ),
    Rule(
        "compared",
        0,
        "(than|as|non HYPHEN|was|were|give or take) [$]",
        "way better than ¦ I was",
    ),
)
# Words just after a belief that may turn it round, and ones that take it back.
REVERSALS = RuleSet(
    Rule(
        "the other way",
        0,
        "BREAK* (that? PRONOUN AUXILIARY? NEGATION|NEGATION|against|unlikely) [$|BREAK]"
        "|(NEGATION|against|unlikely) [that]",
        "no ¦ that it won't",
        "no layoffs happen",
    )
)
TAKING_BACK = RuleSet(
    Rule(
        "taken back",
        0,
        "BREAK* (or|no? ,? wait|scrap|scratch|jk|just kidding|more like)",
        ", no wait ¦ (or not)",
    ),
)
FRAGMENTS = RuleSet(
    Rule(
        "no start",
        0,
        "[^] (and|of|PREPOSITION WORD WORD? that)",
        "and Ben ¦ per year that it falls",
    ),
    Rule("no end", 0, "(and|but|NAME on) [$]", "It rains and ¦ Polls have Lee on", "It is on"),
    Rule("either way", 0, "or not QUESTION? [$]", "Will it rain or not?", "or not quite"),
)


def account_for(
    tokens: Tokens,
    chosen: Interpretation,
    sentence: Sentence,
    figures: Sequence[Figure],
    holders: Holders,
) -> BeliefDoubt | None:
    """Return the first doubt about reading the tokens as `chosen` and `sentence`, if any."""
    if not chosen.belief:
        return BeliefDoubt(f"No probability was found. {HOW_SURE}")
    doubts = (
        _second_belief(tokens, chosen, sentence, figures, holders),
        _limit(tokens, chosen, sentence),
        _direction(tokens, chosen, sentence),
        _unclear_figure(chosen),
        _person(tokens, chosen, sentence, holders),
        _fragment(chosen, sentence),
    )
    return next((doubt for found in doubts for doubt in found), None)


def denied_by(tokens: Tokens, figure: Figure) -> range:
    """Return the positions of the words that deny or limit the figure, such as "I'm not"."""
    if figure.strength is Strength.AFTER_COLON:
        return range(0)
    start = max(figure.start - 6, 0)
    found = LIMITS.find(tokens[start : figure.start])
    return range(start + found[0].start, figure.start) if found else range(0)


def _limit(tokens: Tokens, chosen: Interpretation, sentence: Sentence) -> Iterator[BeliefDoubt]:
    """Doubt a belief that the words beside it deny, limit or contradict."""
    figure = chosen.figure
    if figure is None and any(holds(remark[:1], "or") for remark in sentence.remarks):
        yield BeliefDoubt("The line seems to give a second estimate. Which is it?")
    if figure is None or chosen.is_exact:
        return
    chance, denial = _chance(figure), denied_by(tokens, figure)
    said = quoted(text_of(tokens[min(denial, default=figure.start) : figure.end]))
    # "<5%" and ">95%" are near enough. "Less than 80%" could be anything, and nothing else is 100%.
    is_wide = (figure.has("below") and chance >= 0.5) or (figure.has("above") and chance <= 0.5)
    is_near_certain = figure.has("bound", "above", "about") and chance in (0, 1)
    is_denied = denial or holds(sentence.cut_clause, "NEGATION")
    if is_denied or is_wide or is_near_certain or figure.has("second"):
        yield BeliefDoubt(f"{said} is not one figure. {HOW_SURE}")
    if sentence.is_assured and chance < 0.5:
        yield BeliefDoubt(f"The words say that it is likely, and {said} that it is not. {HOW_SURE}")
    if TAKING_BACK.at(tokens, figure.end):
        yield BeliefDoubt(f"The line seems to take back {said}. {HOW_SURE}")


def _direction(tokens: Tokens, chosen: Interpretation, sentence: Sentence) -> Iterator[BeliefDoubt]:
    """Doubt a figure that may be the chance that the claim is false."""
    figure = chosen.figure
    if figure is None or chosen.is_exact or chosen.kind != "yes_no":
        return
    chance, reversal = _chance(figure), REVERSALS.at(tokens, figure.end)
    # "I doubt it, 20%" agrees with itself. In "I don't think it rains, 20%" either could be meant.
    is_denied = sentence.denial and (chance >= 0.5 or holds(sentence.denial, "think", "sure"))
    if (reversal or is_denied) and not math.isnan(chance):
        places = chosen.places | set(range(figure.end, reversal.end if reversal else 0))
        either = [exact_percent(round(1 - chance, 12)), chosen.belief]
        yield BeliefDoubt(
            f"Is {percent(chance)} the chance that it happens, or that it does not?",
            [(f"{p} that it happens", chosen._replace(belief=p, places=places)) for p in either],
        )


def _second_belief(
    tokens: Tokens,
    chosen: Interpretation,
    sentence: Sentence,
    figures: Sequence[Figure],
    holders: Holders,
) -> Iterator[BeliefDoubt]:
    """Doubt a figure left in the claim or the notes, unless it is plainly a part of them."""
    if chosen.is_exact or chosen.kind == "choice":
        return
    explained = {token.start for reason in sentence.reasons for token in reason}
    others = (figure for figure in figures if figure.at not in chosen.places)
    rivals = (
        figure
        for figure in others
        if (
            figure.has("own", "now")
            if figure.token.start in explained
            else _is_rival(tokens, chosen, figure, holders)
        )
    )
    ways = [as_yes_no(figure, holders.of(figure)) for figure in islice(rivals, MOST_ANSWERS - 1)]
    if ways:
        ways = sorted([chosen, *ways], key=lambda way: min(way.places))
        if any(way.figure and way.figure.has("second") for way in ways):
            # In "60% or maybe 70%" neither figure is a part of the claim.
            places = frozenset(at for way in ways for at in way.places)
            ways = [way._replace(places=places) for way in ways]
        yield BeliefDoubt("Which figure is the forecast?", [(way.belief, way) for way in ways])


def _is_rival(tokens: Tokens, chosen: Interpretation, figure: Figure, holders: Holders) -> bool:
    """Return whether a figure outside the belief and its reason may be a belief too."""
    main = chosen.figure
    if main and main.has("own", "now") and figure.at < main.at and not figure.has("own"):
        # "Base rate is 30%, but I say 50%" sets the writer's figure against the other.
        return figure.strength is Strength.BARE and not holders.of(figure)
    if _is_size_at_end(tokens, chosen, figure):
        return False
    is_stated = (main.strength >= Strength.STATED or not main.start) if main else chosen.others
    is_beside = figure.start - 1 in chosen.places or figure.token.has("SPELLED")
    return figure.strength > Strength.POSSIBLE or is_beside or not is_stated


def _is_size_at_end(tokens: Tokens, chosen: Interpretation, figure: Figure) -> bool:
    """Return whether a figure ends a claim that follows its belief: "70% the index sheds 30%"."""
    is_after_word = tokens[figure.start - 1].has("TERM") and figure.start == figure.at
    is_after_word &= not tokens[figure.start - 1].has("MONTH", "WEEKDAY")
    is_first = not min(chosen.places) and not holds(tokens[: figure.start], "BREAK", "and", "but")
    return figure.strength is Strength.BARE and is_after_word and is_first


def _unclear_figure(chosen: Interpretation) -> Iterator[BeliefDoubt]:
    """Doubt a figure that has several values, or that may not be a belief at all."""
    figure = chosen.figure
    if figure is None or chosen.kind != "yes_no":
        return
    token, ways = figure.token, [(p, chosen._replace(belief=p)) for p in figure.chances]
    if figure.has("level"):
        yield BeliefDoubt("No range was found for that interval; write one like “3 to 5 days”.")
    if figure.strength is Strength.POSSIBLE:
        yield BeliefDoubt(f"Is {token.text} how sure you are?", [("yes", chosen)])
    if token.has("PERCENTS"):
        ends = "..".join(amount.digits for amount in token.amounts)
        estimate = chosen._replace(kind="number", belief=f"{ends}%", range_at=figure.at)
        ways.append(("the range", estimate))
    if len(ways) > 1:
        kinds = {
            "PERCENTS": "is a range, and a forecast is one figure",
            "SPLIT": "could be a fraction or a split",
            "ODDS": "could be odds on or odds against",
            "NUMBER": "could mean 1% or 100%",
        }
        why = next(words for kind, words in kinds.items() if token.has(kind))
        yield BeliefDoubt(f"{quoted(token.text)} {why}. Which?", ways)


def _person(
    tokens: Tokens, chosen: Interpretation, sentence: Sentence, holders: Holders
) -> Iterator[BeliefDoubt]:
    """Doubt a belief that may be someone else's, when the line does not plainly say whose."""
    figure, holder = chosen.figure, chosen.holder
    if len(tokens) - 3 in chosen.places and tokens[-2].has("MENTION") and tokens[-1].has("NAME"):
        yield BeliefDoubt('Put a long name in quotes, as in @"Mary Ann".', (), "who")
    if chosen.is_exact or chosen.others or (figure and figure.has("own")):
        return
    left = [*sentence.words, *(token for remark in sentence.remarks for token in remark)]
    holder = holder or holders.quoted(left)
    mine = ("mine", chosen._replace(holder=None))
    if holder and not holder.is_plain:
        theirs = (holder.name, chosen._replace(holder=holder))
        yield BeliefDoubt("Whose forecast is this?", [theirs, mine], "who")
    if not holder and figure and figure.has("reported"):
        yield BeliefDoubt("Whose forecast is this?", [mine], "who")


def _fragment(chosen: Interpretation, sentence: Sentence) -> Iterator[BeliefDoubt]:
    """Doubt a claim that is not a whole thing that could happen."""
    words = sentence.words
    if chosen.is_exact or chosen.kind != "yes_no" or not words:
        return
    if ONLY_WHEN.whole(words):
        yield BeliefDoubt("The line says when and how sure, but not what will happen.", (), "claim")
    # "70% on the final" may be a mark.
    is_a_mark = (
        chosen.figure and chosen.figure.has("on") and chosen.figure.strength is Strength.BARE
    )
    if FRAGMENTS.every(words) or sentence.cut_clause or is_a_mark or not holds(words, *CONTENT):
        yield BeliefDoubt(f"Is {quoted(sentence.claim)} the claim?", [("yes", chosen)], "claim")


def _chance(figure: Figure) -> float:
    """Return the figure's value, or NaN if it has none; that is refused later, with its cause."""
    try:
        return parse_probability(figure.chances[0])
    except JournalError:
        return math.nan
