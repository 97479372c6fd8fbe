"""The reader against the corpus: nothing is stored wrongly, and most plain lines go straight in."""

from collections import Counter

import pytest

from tests.parsing import judging

# The least share of each sort of plain example that is read rightly with no question.
FLOORS = {"lines": 0.8, "bets": 0.6, "replies": 0.7, "words": 1}
FILES = sorted(judging.CORPUS.glob("*.tsv"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_nothing_is_wrong_and_little_is_asked(path):
    verdicts = [(row, *judging.judge(row)) for row in judging.rows_of(path)]
    assert [(row, told) for row, verdict, told in verdicts if verdict == judging.WRONG] == []
    plain = Counter(verdict for row, verdict, _ in verdicts if not judging.must_ask(row))
    assert plain[judging.RIGHT] >= FLOORS[path.stem.split("_")[0]] * plain.total()


def test_the_corpus_is_large_and_has_no_line_twice():
    lines = [next(iter(row.values())) for path in FILES for row in judging.rows_of(path)]
    assert len(set(lines)) == len(lines) >= 1500
