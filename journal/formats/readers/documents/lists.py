"""Which passages of a post are predictions, and what the passages around them add."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from journal.formats.readers.documents.headings import day_opening, first_year_in
from journal.formats.readers.documents.walker import Passage
from journal.model.errors import quoted
from journal.model.moments import in_utc
from journal.model.questions.probability import exact_percent
from journal.model.sync.importing import Skipped
from journal.model.text import fold
from journal.parsing.sync.list_items import (
    Item,
    ends_in_belief,
    is_tally,
    only_belief,
    percentages_in,
    read_item,
)
from journal.parsing.sync.verdicts import Verdict, verdict_opening

# A parent item longer than this is a remark, and too long to put before each claim.
_LONGEST_SUBJECT = 150
# A verdict that cannot be the start of a claim, as in "TRUE. It was close" or "Result: no".
_ONLY_GRADES = re.compile(r"(?i)(?:result|outcome|verdict|resolution):|[a-z]+(?:[.!]|$)")
_BOXED_CLAIM = re.compile(r"\[[ xX]\] \w+ \w")
_MANY_SENTENCES = re.compile(r"[a-z]{3}[.!?] [A-Z]|^(?:and|or|but) ")


@dataclass
class Prediction:
    """A paragraph, heading or list item taken for a prediction, with what those around it add.

    Reading its text may have given a doubt and not a question.
    """

    passage: Passage
    item: Item
    # Text from the items above, which is put before the claim.
    lead: str
    tags: tuple[str, ...]
    verdict: Verdict | None
    notes: list[str] = field(default_factory=list)
    # The year in the nearest heading above that has one.
    year: int | None = None
    # The day given by a heading above, as in a diary.
    at: datetime | None = None

    @property
    def claim(self) -> str:
        question = self.item.reading.question
        return self.lead + (question.claim if question else self.item.line)

    @property
    def belief(self) -> object:
        question = self.item.reading.question
        return question and question.forecasts[0].belief


@dataclass
class _Context:
    """A heading, parent item or lead-in, and what it implies for the passages under it."""

    passage: Passage
    prediction: Prediction | None = None
    belief: str = ""
    verdict: Verdict | None = None
    subject: str = ""
    tag: str = ""
    day: datetime | None = None


class ListReader:
    def __init__(
        self, passages: list[Passage], at: datetime | None, has_table: bool, now: datetime | None
    ) -> None:
        """If `now` is given, a heading that names a day up to then dates the items under it."""
        self.predictions: list[Prediction] = []
        self.skipped: list[Skipped] = []
        self._file_at, self._has_table, self._now = at, has_table, now
        levels = [passage.depth for passage in passages if passage.kind == "heading"]
        # A lone top heading over others is the document's title, which would tag everything.
        self._title_level = 1 if levels.count(1) == 1 and len(levels) > 1 else 0
        self._has_items = any(p.kind == "item" and percentages_in(p.text) for p in passages)
        self._above: list[_Context] = []
        # The last claim that a "..." item would continue, at each rank.
        self._stems: dict[int, str] = {}
        # The prediction that a verdict on its own would be about.
        self._ungraded: Prediction | None = None
        self._previous: _Context | None = None

    def read(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            rank = _rank(passage)
            self._above = [above for above in self._above if _rank(above.passage) < rank]
            self._stems = {above: stem for above, stem in self._stems.items() if above <= rank}
            self._previous = self._take(passage)
            self._above.append(self._previous)
        self.predictions = _without_repeats(self.predictions)

    @property
    def _day_above(self) -> datetime | None:
        return next((above.day for above in reversed(self._above) if above.day), None)

    @property
    def _at(self) -> datetime | None:
        return in_utc(day) if (day := self._day_above) else self._file_at

    def _take(self, passage: Passage) -> _Context:
        text, parent = passage.text, self._parent()
        if text.startswith("| ") and text.endswith("|"):
            self._skip(passage, "is a table's row with no header above it; join it to its table")
            return _Context(passage)
        if is_tally(text):
            self._skip(passage, "sums up scores, and is no prediction")
            return _Context(passage)
        if belief := only_belief(text):
            return self._take_belief(passage, *belief)
        if _ONLY_GRADES.match(text) and not ends_in_belief(text) and self._take_verdict(passage):
            return _Context(passage)
        item = read_item(text, self._at) if re.search(r"\d", text) else None
        if item and self._is_prediction(passage, item):
            return self._add(passage, item)
        self._take_heading_as_group(passage)
        if shared := self._shared_belief(passage):
            return self._add(passage, _with_belief(text, shared, self._at))
        if self._take_verdict(passage):
            return _Context(passage)
        if (owner := parent or self._heading_prediction()) and passage.kind == "item":
            owner.notes.append(text)
            return _Context(passage)
        if item:
            self._report(passage, item)
        return self._context(passage)

    def _parent(self) -> Prediction | None:
        """Return the prediction that the current passage is a sub-item of."""
        items = (above for above in reversed(self._above) if above.passage.kind == "item")
        return next((above.prediction for above in items if above.prediction), None)

    def _heading_prediction(self) -> Prediction | None:
        nearest = self._above[-1] if self._above else None
        return nearest.prediction if nearest and nearest.passage.kind == "heading" else None

    def _take_heading_as_group(self, passage: Passage) -> None:
        """Turn a heading that was read as a prediction into the belief for the checkboxes under it.

        Above "[ ] I get a dog", the heading "Long shots (20%)" is not a claim.
        """
        heading = self._heading_prediction()
        is_graded_claim = passage.kind == "item" and _BOXED_CLAIM.match(passage.text)
        if (
            heading
            and is_graded_claim
            and isinstance(heading.belief, float)
            and heading is self.predictions[-1]
        ):
            self.predictions.pop()
            self._ungraded = None
            self._above[-1] = _Context(heading.passage, belief=exact_percent(heading.belief))

    def _is_prediction(self, passage: Passage, item: Item) -> bool:
        reading, has_percent = item.reading, bool(percentages_in(item.line))
        has_weak_figure = (
            len(reading.choices) == 1 and reading.form and reading.form.gap == "belief"
        )
        lacks_belief = reading.needs_belief or has_weak_figure
        if lacks_belief or not (reading.question or has_percent):
            return False
        if self._parent() and passage.kind == "item":
            is_remark = verdict_opening(passage.text) and not re.search(r"[^\W\d]+ .*%$", item.line)
            return bool(reading.question and (item.continues or item.is_set_off) and not is_remark)
        if passage.kind == "item" and not self._has_table:
            is_short = len(item.line) < _LONGEST_SUBJECT
            if reading.question:
                return item.is_set_off or is_short or self._is_plain(item)
            return is_short or (item.is_set_off and not _MANY_SENTENCES.search(item.line))
        if reading.question is None:
            return item.is_set_off and len(item.line) < _LONGEST_SUBJECT and not self._has_items
        # Between lists, a whole number after a colon is seldom a probability: "Updated: 12".
        if self._has_items and re.search(r": (?:100|\d\d?)(?: [@#]\S+)*$", item.line):
            return False
        is_among_others = self._has_items or self._has_table
        is_sentence = not _MANY_SENTENCES.search(reading.question.claim)
        is_sentence &= percentages_in(passage.text) < 4 or bool(reading.question.options)
        if item.is_set_off:
            return is_sentence or item.continues or bool(item.verdict) or not is_among_others
        is_sentence &= not re.search(r"[a-z%][.!?] [A-Z].*%", item.line)
        return self._is_plain(item) and is_sentence and (bool(item.verdict) or not is_among_others)

    @staticmethod
    def _is_plain(item: Item) -> bool:
        """Return whether the belief starts or ends the line: "70% it rains", "It rains: 70%".

        If no belief was found, return whether the line is short.
        """
        beliefs = [part for part in item.reading.highlights if part.role == "belief"]
        if not beliefs:
            return len(item.line) < _LONGEST_SUBJECT
        later = [part.start for part in item.reading.highlights if part.start >= beliefs[-1].end]
        rest = item.line[beliefs[-1].end : min(later, default=len(item.line))]
        return beliefs[0].start <= 1 or not re.search(r"\w", re.sub(r"because|@\"", "", rest))

    def _take_belief(self, passage: Passage, belief: str, has_label: bool) -> _Context:
        """Apply a belief on a line of its own to the claim just before it, or else to all below it.

        `has_label` is whether a label such as "Odds:" leads it.
        """
        before = self._previous
        leads_others = passage.kind == "heading" or passage.text.endswith(":")
        if before and before.subject and not leads_others:
            is_under = _rank(before.passage) < _rank(passage) and passage.kind == "item"
            if has_label or (is_under and before.passage.kind == "item"):
                self._above = [above for above in self._above if above is not before]
                item = _with_belief(before.passage.text, belief, self._at)
                self._above.append(self._add(before.passage, item))
                return _Context(passage)
        if parent := self._parent():
            parent.notes.append(passage.text)
            return _Context(passage)
        return _Context(passage, belief=belief)

    def _shared_belief(self, passage: Passage) -> str:
        if passage.kind != "item" or self._parent():
            return ""
        return next((above.belief for above in reversed(self._above) if above.belief), "")

    def _take_verdict(self, passage: Passage) -> bool:
        graded, verdict = self._parent() or self._ungraded, verdict_opening(passage.text)
        is_new_item = graded and passage.kind == "item" and _rank(passage) <= _rank(graded.passage)
        if not (graded and verdict) or graded.verdict:
            return False
        if is_new_item and not _ONLY_GRADES.match(passage.text):
            return False
        if passage.kind == "heading" and _rank(passage) <= _rank(graded.passage):
            return False
        # A bare "Wrong:" introduces the next list, and does not grade the last item.
        if passage.text.endswith(":") and not verdict.remark:
            return False
        if passage.kind == "prose" and any(
            other.passage.block == graded.passage.block and other.passage.kind == "item"
            for other in self.predictions[-2:-1]
        ):
            return False
        graded.verdict = verdict
        graded.notes.append(verdict.remark)
        return True

    def _context(self, passage: Passage) -> _Context:
        text = passage.text.rstrip(":.… ")
        self._stems[_rank(passage)] = text
        if passage.kind != "prose":
            self._ungraded = self._ungraded if self._is_under_ungraded(passage) else None
        verdict = verdict_opening(re.sub(r"(?i) (?:predictions|ones|guesses)$", "", text))
        if verdict and not verdict.remark:
            return _Context(passage, verdict=verdict)
        if passage.kind == "heading" and self._now and (day := day_opening(text, self._now)):
            return _Context(passage, day=day)
        is_tag = passage.kind == "heading" and passage.depth != self._title_level
        return _Context(
            passage, subject=text, tag=re.sub("[,;#]", " ", text)[:100] if is_tag else ""
        )

    def _is_under_ungraded(self, passage: Passage) -> bool:
        return bool(self._ungraded and _rank(passage) > _rank(self._ungraded.passage))

    def _add(self, passage: Passage, item: Item) -> _Context:
        subjects = [
            above.subject
            for above in self._above
            if above.passage.kind == "item" and 0 < len(above.subject) <= _LONGEST_SUBJECT
        ]
        lead = "".join(f"{subject}: " for subject in subjects)
        if item.continues and self._stems:
            lead = f"{self._stems[max(self._stems)]} … "
        tags = tuple(above.tag for above in self._above if above.tag)
        shared = next((above.verdict for above in reversed(self._above) if above.verdict), None)
        headings = [above.passage.text for above in self._above if above.passage.kind == "heading"]
        year = next(filter(None, map(first_year_in, reversed(headings))), None)
        prediction = Prediction(
            passage, item, lead, tags, item.verdict or shared, [item.note], year
        )
        prediction.at = self._day_above
        if not item.continues:
            self._stems[_rank(passage)] = prediction.claim
        self.predictions.append(prediction)
        self._ungraded = prediction
        return _Context(passage, prediction)

    def _report(self, passage: Passage, item: Item) -> None:
        if item.reading.question:
            self._skip(passage, "was taken for prose; end it like “: 70%” if it is a prediction")
        elif percentages_in(passage.text):
            self._skip(passage, "has a percentage, but no plain probability")
        elif item.verdict:
            self._skip(passage, "has a verdict, but no plain probability; end it like “: 70%”")
        elif passage.kind == "item" and not item.reading.needs_belief:
            self.skipped.append(Skipped(passage.number, str(item.reading.problem)))

    def _skip(self, passage: Passage, why: str) -> None:
        self.skipped.append(Skipped(passage.number, f"{quoted(passage.text)} {why}."))


def _rank(passage: Passage) -> int:
    """Return the passage's nesting level. Its parent is the last passage of a lower rank."""
    return passage.depth if passage.kind == "heading" else 10 + passage.depth


def _with_belief(text: str, belief: str, at: datetime | None) -> Item:
    """Read the text as an item with this belief, keeping any verdict or note that it ends in."""
    bare = read_item(f"(50%) {text}", at)
    claim = bare.line.removeprefix("(50%)").strip(" :.")
    item = read_item(f"{claim}: {belief}", at)
    return item._replace(verdict=bare.verdict or item.verdict, note=bare.note or item.note)


def _without_repeats(predictions: list[Prediction]) -> list[Prediction]:
    """Merge each prediction that is stated and later graded, or that is repeated in its heading."""
    counts = Counter((fold(one.claim), one.belief) for one in predictions)
    first: dict[object, Prediction] = {}
    kept: list[Prediction] = []
    for one in predictions:
        content = fold(one.claim), one.belief
        earlier = first.setdefault(content, one)
        if earlier is not one and counts[content] == 2 and _is_restated(earlier, one):
            earlier.passage = one.passage._replace(number=earlier.passage.number)
            earlier.item = one.item
        elif kept and _is_its_heading(kept[-1], one):
            earlier = kept[-1]
            if earlier.passage.kind == "heading":
                earlier.passage, earlier.item, earlier.lead = one.passage, one.item, one.lead
        else:
            kept.append(one)
            continue
        earlier.verdict = one.verdict or earlier.verdict
        earlier.notes += one.notes
    return kept


def _is_restated(earlier: Prediction, later: Prediction) -> bool:
    if earlier.passage.block == later.passage.block or earlier.verdict or earlier.item.is_ticked:
        return False
    if earlier.year and later.year and earlier.year > later.year:
        return False  # This year's list, above last year's results.
    is_graded = (
        later.verdict
        or later.item.is_ticked
        or later.passage.styled.keys() - earlier.passage.styled.keys() - {"link"}
    )
    return bool(is_graded or earlier.passage.is_quoted or later.passage.is_quoted)


def _is_its_heading(earlier: Prediction, later: Prediction) -> bool:
    kinds = [one.passage.kind == "heading" for one in (earlier, later)]
    if sum(kinds) != 1 or earlier.belief != later.belief:
        return False
    ours, theirs = (set(re.findall(r"[^\W\d]{4,}", fold(one.claim))) for one in (earlier, later))
    return bool(ours & theirs)
