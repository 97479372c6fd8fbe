"""What is left of a line around its belief: the claim, and the reasons."""

from dataclasses import dataclass, field
from enum import IntEnum, auto

from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.lexing.tokens import Token, Tokens, holds, text_of, trimmed
from journal.parsing.line_ends import Line, take_markers
from journal.parsing.phrases import ANY_DATE, BECAUSE, DATE_KINDS, GAP, I_AM, I_WOULD
from journal.parsing.questions.figures import Strength
from journal.parsing.questions.interpretation import Interpretation

# Marks that only join the claim to its belief.
_GLUE = (",", ";", ":", ".", "!", "=", "/", "@", "~", "BAR", "DASH", "HYPHEN", "ARROW", "ELLIPSIS")
# The kinds of token that say something, and do not only hold a sentence together.
CONTENT = ("TERM", "AMOUNT", "DATE", "PAIR", "LINK", "NEGATION", "because")


class _Aside(IntEnum):
    """Words that say how the writer feels about the claim, and are no part of it."""

    HEDGE = auto()
    ASSURANCE = auto()
    DENIAL = auto()


_SURE = f"{I_AM}? (pretty|fairly|quite|almost|very)? (sure|confident|certain)"
_UNLIKELY = "(very|pretty|highly)? unlikely|not very? likely|no (way|chance)"
_DOUBT = f"i? (really|seriously)? doubt|i? (don't|dont) think|{_UNLIKELY}"

OPENINGS = RuleSet(
    Rule(
        "I think",
        _Aside.HEDGE,
        f"({I_WOULD} (really|honestly)? (think|reckon|bet|predict|suspect)) that? "
        f"[!(of|on|about)]|{I_WOULD} (say|guess|believe|expect) (that|[PRONOUN|the|$])",
        "I think it rains",
        "I think of a name ¦ I say no to it",
    ),
    Rule("I am sure", _Aside.ASSURANCE, f"{_SURE} that? [!(of|on|about)]", "pretty sure it rains"),
    Rule(
        "a guess follows",
        _Aside.HEDGE,
        "(my? (prediction|guess|bet|forecast|hunch)|update|hot take) (is|:)|calling it now? :?"
        "|(FILLER|so|in my (judgement|view|opinion)) ,?",
        "Prediction: it rains ¦ tbh it rains",
    ),
    Rule(
        "I doubt",
        _Aside.DENIAL,
        f"({_DOUBT}|{I_AM}? not sure) that? [WORD|AMOUNT]",
        "I doubt it rains ¦ no way he quits",
        "No layoffs",
    ),
)
CLOSINGS = RuleSet(
    Rule(
        "a feeling",
        _Aside.HEDGE,
        f"[^|BREAK] (probably|maybe|likely|honestly|hmm|idk|not sure|{_SURE}|i think so?|yes) [$]",
        "It rains, probably ¦ Will it rain? Yes",
        "Anna says yes",
    ),
    Rule(
        "a feeling against",
        _Aside.DENIAL,
        f"[^|BREAK] (({_DOUBT}) (it|so)?|probably not|long shot|no|nope|nah) [$]",
        "Will it rain? Probably not ¦ It rains. I doubt it",
    ),
)
REASONS = RuleSet(
    Rule("because", 0, BECAUSE, "because it is grey ¦ bc rain", "because of rain ¦ BC votes")
)
ONLY_WHEN = RuleSet(
    Rule(
        "only a date",
        0,
        f"PREPOSITION? the? ({ANY_DATE}|{GAP}) .? [$]",
        "by Friday ¦ in 3 days",
        "by Friday we ship",
    )
)


class _Sequel(IntEnum):
    """What the words after a belief are."""

    REMARK = auto()
    MORE_CLAIM = auto()
    LINK = auto()


SEQUELS = RuleSet(
    Rule(
        "a remark",
        _Sequel.REMARK,
        "(BREAK|since|as|given|due|based|but|though|because) [!:]",
        ", the team is strong ¦ since it is grey",
    ),
    Rule(
        "a condition",
        _Sequel.MORE_CLAIM,
        "BREAK [if|unless]|if|unless",
        ", if nothing changes",
    ),
    Rule(
        "the verb after an interruption",
        _Sequel.MORE_CLAIM,
        ", [will|won't|comes|gets|wins|ships]",
        ", comes in under budget",
    ),
    Rule(
        "a link to the claim",
        _Sequel.LINK,
        "(, i think)? ,? (that|whether|of|for|on [!(DATE|WEEKDAY)])",
        "that it rains ¦ of rain",
        "on Friday",
    ),
)


@dataclass
class Sentence:
    # The stretches of the line that make the claim, in order.
    parts: list[Tokens] = field(default_factory=list)
    # What the writer gave as a reason after "because", and whatever else they added.
    reasons: list[Tokens] = field(default_factory=list)
    remarks: list[Tokens] = field(default_factory=list)
    # Words such as "I doubt", which leave it open what a high figure is the chance of.
    denial: Tokens = ()
    # True after words such as "almost certain".
    is_assured: bool = False
    # The words of the clause that the belief interrupts, if it does.
    cut_clause: Tokens = ()

    @property
    def claim(self) -> str:
        return " ".join(map(text_of, self.parts))

    @property
    def words(self) -> list[Token]:
        return [token for part in self.parts for token in part]

    @property
    def notes(self) -> list[Tokens]:
        found = filter(None, [self.denial, *self.remarks, *self.reasons])
        return sorted(found, key=lambda note: note[0].start)


def sentence_around(line: Line, chosen: Interpretation) -> Sentence:
    """Divide what `chosen` leaves of the line. Markers found beside the belief go into `line`."""
    taken = chosen.places | (chosen.holder.places if chosen.holder else frozenset())
    first, *others = _pieces(line.tokens, taken)
    sentence = Sentence()
    if chosen.is_exact:
        sentence.parts = [first[:-1] if first and first[-1].has(":", "DASH", "ARROW") else first]
        _add_reason(sentence, others[-1] if others else ())
        return sentence
    before, is_after_date = (
        _opening(line, sentence, first),
        bool(first) and first[-1].has(*DATE_KINDS),
    )
    for piece in others:
        while piece and piece[0].has("TAG", "MENTION") and _is_claim(before):
            take_markers(line, [piece[0], piece[0]])
            piece = piece[1:]
        piece = _add_reason(sentence, piece)
        if not holds(piece, "WORD", "AMOUNT", "PAIR", "DATE", "LINK"):
            continue
        starts_afresh = _is_earlier_view(before, chosen) and piece[0].has(":")
        is_remark = _is_remark(before, piece, is_after_date and chosen.kind == "yes_no")
        if _is_claim(before) and is_remark and not starts_afresh:
            sentence.remarks += [_unwrapped(piece)] if holds(piece, *CONTENT) else []
        else:
            before = _continued(line, sentence, before, piece, chosen)
    if before := trimmed(before, (), _GLUE):
        sentence.parts.append(before)
    if chosen.kind == "number":
        _leave_gap(sentence.parts, line.tokens[chosen.range_at], chosen.counted)
    return sentence


def _pieces(tokens: Tokens, taken: frozenset[int]) -> list[Tokens]:
    """Return the stretches outside `taken`, less the brackets around a taken one."""
    pieces: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if at in taken:
            pieces += [[]] if at - 1 not in taken else []
        elif not (token.has("OPEN") and at + 1 in taken):
            is_after_taken = at - 1 in taken and token.has("CLOSE")
            pieces[-1] += [] if is_after_taken else [token]
    return list(pieces)


def _add_reason(sentence: Sentence, piece: Tokens) -> Tokens:
    """Move "because …" from the piece's end to the reasons, and return the rest."""
    for match in REASONS.find(piece)[:1]:
        sentence.reasons.append(_unwrapped(piece[match.end :]))
        return trimmed(piece[: match.start], (), ("OPEN",))
    return piece


def _opening(line: Line, sentence: Sentence, piece: Tokens) -> Tokens:
    """Return the claim's words in a piece, without the hedges and tags at its ends."""
    piece = trimmed(_add_reason(sentence, piece), (*_GLUE, '"'), ()) if piece[1:] else piece
    while match := OPENINGS.at(piece):
        if match.meaning is _Aside.DENIAL:
            sentence.denial = piece[: match.end]
        sentence.is_assured |= match.meaning is _Aside.ASSURANCE
        piece = piece[match.end :]
    if holds(piece[-2:-1], ",") and piece[-1].has("but", "so"):
        piece = piece[:-1]
    words = trimmed(piece, (), _GLUE)
    if len(words) > 1 and words[-1].has("TAG") and not words[-2].has("PREPOSITION", "DETERMINER"):
        return _opening(line, sentence, take_markers(line, words))
    for match in CLOSINGS.find(words[-8:] if len(words) < 9 else [words[0], *words[-8:]]):
        size = match.end - match.start
        if match.meaning is _Aside.DENIAL:
            sentence.denial = words[-size:]
        return words[:-size]
    return piece if words else ()


def _is_claim(words: Tokens) -> bool:
    """Return whether the words so far are more than a heading, a date or half a sentence."""
    words = trimmed(words, (), _GLUE)
    return bool(words) and not (words[-1].has("will", "would", "are") or ONLY_WHEN.whole(words))


def _is_remark(before: Tokens, piece: Tokens, is_after_date: bool) -> bool:
    if ONLY_WHEN.whole(trimmed(piece, (*_GLUE, "OPEN"), ("CLOSE",))):
        return False
    is_heading = len(before) == 2 and before[-1].has(":", "DASH") and piece[0].has(":", "DASH")
    sequel = SEQUELS.at(piece)
    if holds(before[-1:], "BREAK") and not holds(piece, *CONTENT):
        return True  # "It rains, and I am 70% sure of it."
    if sequel is None:
        return is_after_date and not piece[0].has("PRONOUN", "DETERMINER", "PREPOSITION")
    return sequel.meaning is _Sequel.REMARK and not is_heading


def _continued(
    line: Line, sentence: Sentence, before: Tokens, piece: Tokens, chosen: Interpretation
) -> Tokens:
    """Take `piece` as more of the claim. Return it, with `before` moved into the sentence."""
    sequel = SEQUELS.at(piece)
    is_linked = (
        sequel
        and sequel.meaning is _Sequel.LINK
        and (chosen.kind == "yes_no" or not (before or chosen.counted))
    )
    if sequel and is_linked:
        piece = piece[sequel.end :]
    if not before:
        return _opening(line, sentence, piece)
    if _is_earlier_view(before, chosen):
        sentence.remarks.append(trimmed(before, (), (*_GLUE, "but")))
        return _opening(line, sentence, piece)
    if _cuts_clause(line, before, piece, chosen) and not (
        sequel and sequel.meaning is _Sequel.MORE_CLAIM
    ):
        sentence.cut_clause = before
    if piece and piece[0].has(",") and before[-1].has(","):
        before = before[:-1]
    sentence.parts.append(before)
    return trimmed(piece, _GLUE, ())


def _is_earlier_view(before: Tokens, chosen: Interpretation) -> bool:
    """Return whether the words are what the belief replaces: "Base rate is 30%, but I say 50%"."""
    is_set_against = chosen.figure is not None and chosen.figure.has("own", "now")
    return is_set_against and holds(before, "PERCENT") and not holds(before[:1], "if")


def _cuts_clause(line: Line, before: Tokens, piece: Tokens, chosen: Interpretation) -> bool:
    """Return whether a probability stands inside a clause that means something else without it."""
    figure = chosen.figure
    if chosen.kind != "yes_no" or figure is None or not _is_claim(before):
        return False
    if before[-1].has("BREAK"):
        return before[-1].has(",") and figure.strength is Strength.BARE
    # "Leeds have a 60% chance of winning", "Leeds 60% to win" and "It rains 60% sure by May".
    is_subject = line.tokens[figure.start].has("has", "have", "is", "are") or figure.has("claim")
    is_subject |= before[-1].has("NAME") and holds(piece[:1], "to")
    is_subject &= chosen.holder is None
    is_whole = is_subject or ONLY_WHEN.whole(piece)
    return not is_whole or (is_subject and holds(before, "NEGATION", "says", "said"))


def _leave_gap(parts: list[Tokens], first_of_range: Token, counted: str) -> None:
    """Show where a range was cut out of the claim: "The commute takes … tomorrow"."""
    place = sum(part[0].start < first_of_range.start for part in parts if part)
    previous = parts[place - 1][-1] if place else None
    if previous is None:
        gap = counted
    elif place < len(parts):
        gap = "" if previous.has("BREAK") else f"… {counted}"
    else:
        gap = f"… {counted}" if counted and previous.has("AUXILIARY", "get", "gets") else ""
    if gap:
        parts.insert(place, [first_of_range._replace(text=gap.strip(), labels=frozenset({"TERM"}))])


def _unwrapped(note: Tokens) -> Tokens:
    """Return a reason without the punctuation and the brackets that joined it to the line."""
    note = trimmed(note, (*_GLUE, "since", "as"), (",", ";", ":", "DASH"))
    inner = trimmed(note, (), (".",))
    opened, closed = (sum(token.has(kind) for token in inner) for kind in ("OPEN", "CLOSE"))
    if (
        inner
        and inner[-1].has("CLOSE")
        and (closed > opened or inner[0].has("OPEN"))
        and closed == 1
    ):
        return inner[opened:-1]
    return note
