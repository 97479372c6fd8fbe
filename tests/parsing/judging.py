"""Judging the reader against labelled examples: each is read rightly, asked about, or wrong.

`python -m tests.parsing.judging [FILE.tsv ...]` prints the report; `-v` lists what is not right.
"""

import csv
import re
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from journal.actions.questions.recording import summary
from journal.model.betting.units import unit_key
from journal.model.errors import JournalError
from journal.model.questions.question import Range
from journal.parsing.friends.replies import read_reply
from journal.parsing.sync.list_items import is_tally, only_belief, read_item
from journal.parsing.sync.verdicts import verdict_opening
from journal.parsing.typed import read_typed

CORPUS = Path(__file__).with_name("corpus")
WEDNESDAY = datetime(2026, 3, 4, 12, tzinfo=UTC)
CONTEST = [
    *("The Rovers win the cup", "It snows in April", "The mayor stays in office"),
    *("Bitcoin tops $150k", "Dave finishes the marathon"),
]
RIGHT, ASKED, WRONG = "right", "asked", "wrong"


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def must_ask(row):
    return "asks" in (row.get("belief"), row.get("claim"), row.get("answers"))


def judge(row):
    """Return the verdict on one example, and what the reader made of it."""
    if "reading" in row:
        return RIGHT if (told := described(row)) == row["reading"] else WRONG, told
    if "reply" in row:
        return _judge_reply(row)
    reading = read_typed(row["line"], WEDNESDAY)
    question, bet = reading.question, reading.bet
    if question is None:
        if "yes" in row and not must_ask(row) and not (reading.slip or reading.pot):
            return WRONG, f"no slip: {reading.problem}"
        return RIGHT if must_ask(row) else ASKED, str(reading.problem)
    said = [(one.who, one.belief, one.note) for one in question.forecasts]
    sides = bet and [(side.who, str(side.stake), bet.unit) for side in (bet.yes, bet.no)]
    told = f"{question.claim!r} {said} {sides or ''} due {question.due}"
    if must_ask(row) or bool(bet) != ("yes" in row):
        return WRONG, told
    is_right = _has_sides(bet, row) if bet else _has_beliefs(question, row)
    is_right = is_right and _keeps_claim(question, row["claim"])
    # A missing due date is shown, and stores nothing false. Another day than the label's is wrong.
    is_right = is_right and (row["due"] == "?" or str(question.due or row["due"]) == row["due"])
    return RIGHT if is_right else WRONG, told


def described(row):
    """Return in one line all that a user would see of an example's reading."""
    if "item" in row:
        return _read_item(row["item"])
    if "reply" in row:
        return _read_reply(row["reply"])
    reading = read_typed(row["line"], WEDNESDAY)
    question, form = reading.question, reading.pot or reading.slip or reading.form
    if question is None:
        fields = [] if form is None else [form.claim] if form is reading.form else form.arguments()
        return f"asks: {reading.problem} [{' '.join(fields)}]"
    small_print = (
        [reading.slip.made, reading.slip.conditions, reading.slip.arbiter] if reading.slip else []
    )
    more = [*question.tags, *small_print, *reading.remarks, "update" * reading.is_update]
    return " | ".join(filter(None, [summary(question, reading.bets), *more]))


def _read_item(text):
    """Return what an item of a post is: a tally, a belief alone, or a claim and what follows it."""
    if is_tally(text):
        return "tally"
    if belief := only_belief(text):
        return f"belief {belief[0]}"
    item = read_item(text, WEDNESDAY)
    question, verdict = item.reading.question, item.verdict or verdict_opening(text)
    said = summary(question) if question else "no prediction"
    said += ", set off" * item.is_set_off
    return " | ".join(
        filter(None, [said, *item.updates, verdict and f"verdict: {verdict.meaning}", item.note])
    )


def misses_due_date(row):
    question = "due" in row and read_typed(row["line"], WEDNESDAY).question
    return bool(question) and question.due is None and row["due"] not in ("", "?")


def _words(text):
    return re.findall(r"\w+", text.lower())


def _keeps_claim(question, claim):
    """Return whether the claim has the label's words in order. It may have more."""
    kept = iter(_words(f"{question.claim} {question.unit}"))
    return all(word in kept for word in _words(claim))


def _figures(text):
    return [float(figure) for figure in re.findall(r"-?\d+(?:\.\d+)?", text.replace("$", ""))]


def _has_beliefs(question, row):
    label, first = row["belief"], question.forecasts[0]
    if "%" in row["who"]:
        people = dict(part.rsplit(" ", 1) for part in row["who"].lower().split(", "))
        return people == {f.who.lower(): f"{f.belief * 100:g}%" for f in question.forecasts}
    if len(question.forecasts) > 1 or _words(first.who)[-1] != _words(row["who"] or "me")[-1]:
        return False
    if isinstance(first.belief, Range):
        return _has_range(question, first.belief, label)
    if question.options:
        chances = [round(chance * 100, 3) for chance in first.belief.values()]
        wanted = [_figures(option)[-1] for option in label.split("|")]
        return "|" in label and chances[: len(wanted)] == wanted
    # A range with a bare probability is as truly stored as a claim that holds the range.
    return "|" not in label and abs(first.belief * 100 - _figures(label)[-1]) < 0.1


def _has_range(question, belief, label):
    ends = [end for end in (belief.low, belief.best, belief.high) if end is not None]
    if question.kind == "date":
        days = "..".join(str(datetime.fromordinal(int(end)).date()) for end in ends)
        return label == f"{days} {belief.confidence * 100:g}%"
    wanted = _figures(re.sub(r"[£€]", "", label.split(" ")[0]))
    return ".." in label and wanted == ends and label.endswith(f" {belief.confidence * 100:g}%")


def _has_sides(bet, row):
    for side, label in ((bet.yes, row["yes"]), (bet.no, row["no"])):
        who, sign, amount, unit = re.fullmatch(r"(.+?) (\D?)([\d.]+) ?(.*)", label).groups()
        is_unit = set(_words(unit_key(bet.unit))) <= set(_words(unit_key(unit))) and not sign
        is_unit = unit_key(sign or unit) == unit_key(bet.unit) or (is_unit and bet.unit.isascii())
        if (
            _words(side.who)[-1] != _words(who)[-1]
            or float(side.stake) != float(amount)
            or not is_unit
        ):
            return False
    return True


def _read_reply(text):
    try:
        items, doubt, *_ = read_reply(text.replace("\\n", "\n"), CONTEST, "Ben")
    except JournalError as refusal:
        return f"asks: {refusal}"
    read = ["?" if i.problem else "-" if i.chance is None else f"{i.chance * 100:g}" for i in items]
    return f"asks: {doubt}" if doubt else " ".join(read)


def _judge_reply(row):
    told = _read_reply(row["reply"])
    if told.startswith("asks"):
        return RIGHT if must_ask(row) else ASKED, told
    read, wanted = told.split(), row["answers"].split()
    if must_ask(row):
        return RIGHT if "?" in read else WRONG, told
    if any(one not in (label, "?") for one, label in zip(read, wanted, strict=True)):
        return WRONG, told
    return RIGHT if read == wanted else ASKED, told


def report(paths, lists_each=False):
    headings = ("plain", RIGHT, ASKED, WRONG, "no due", "unclear", ASKED, WRONG)
    print(" " * 18, *(f"{heading:>8}" for heading in headings))
    for path in paths:
        rows = rows_of(path)
        verdicts = [(row, *judge(row)) for row in rows]
        plain = Counter(verdict for row, verdict, _ in verdicts if not must_ask(row))
        unclear = Counter(verdict for row, verdict, _ in verdicts if must_ask(row))
        counts = [plain.total(), plain[RIGHT], plain[ASKED], plain[WRONG]]
        counts += [sum(map(misses_due_date, rows)), unclear.total(), unclear[RIGHT], unclear[WRONG]]
        print(f"{path.stem:18}", *(f"{count:8}" for count in counts))
        for row, verdict, told in verdicts if lists_each else ():
            if verdict != RIGHT or misses_due_date(row):
                line, *labels = row.values()
                shown = verdict if verdict != RIGHT else "no due"
                print(
                    f"  {shown}: {line}  =>  {told}" + (f"  [{labels}]" if verdict == WRONG else "")
                )


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:] if name != "-v"]
    report(named or sorted(CORPUS.glob("*.tsv")), "-v" in sys.argv)
