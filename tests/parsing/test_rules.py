"""Each rule matches its own examples, and no rule or listed word is there without need."""

from collections import defaultdict

import pytest

from journal.parsing.friends.reply_tokens import Claims, prepared
from journal.parsing.lexing import dates, lexer, numbers, patterns, rules
from tests.parsing import judging
from tests.parsing.rule_sets import RULE_SETS, left_out, listed_words, split, words_in

EVERY_RULE = [(one, rule) for one in RULE_SETS for rule in one.rules]


def tokens_for(rule_set, text):
    """Return the tokens as the set sees them: the lexer's own sets see them before joining."""
    if rule_set in (dates.DATES, lexer.PAIRS):
        return list(numbers.with_amounts(list(lexer.pieces(text))))
    return (
        prepared(lexer.lex(text), Claims([])) if RULE_SETS[rule_set] == "REPLY" else lexer.lex(text)
    )


@pytest.mark.parametrize(
    ("rule_set", "rule"),
    EVERY_RULE,
    ids=[f"{RULE_SETS[one]}: {rule.name}" for one, rule in EVERY_RULE],
)
def test_a_rule_matches_its_examples_and_not_its_counterexamples(rule_set, rule):
    def matching(texts):
        found = ((text, rule_set.every(tokens_for(rule_set, text))) for text in split(texts))
        return [text for text, matches in found if any(one.rule is rule for one in matches)]

    assert matching(rule.examples) == split(rule.examples) != []
    assert matching(rule.counterexamples) == []


@pytest.fixture(scope="module")
def corpus():
    """Return each example's reading, and the examples that hold each label."""
    rows = [row for path in sorted(judging.CORPUS.glob("*.tsv")) for row in judging.rows_of(path)]
    by_label = defaultdict(set)
    for at, row in enumerate(rows):
        text = next(iter(row.values())).replace("\\n", "\n")
        for token in lexer.pieces(text):
            for label in {*token.labels, token.text.lower()}:
                by_label[label].add(at)
    return rows, [judging.described(row) for row in rows], by_label


def test_the_order_of_rules_changes_no_reading(corpus, monkeypatch):
    rows, outcomes, _ = corpus
    for one in RULE_SETS:
        backwards = rules.RuleSet(*reversed(one.rules))
        monkeypatch.setattr(one, "matcher", backwards.matcher)
        monkeypatch.setattr(one, "rules", backwards.rules)
    assert [judging.described(row) for row in rows] == outcomes


def test_every_rule_is_needed_by_an_example(corpus, monkeypatch):
    rows, outcomes, _ = corpus
    matched_in, make_match = defaultdict(list), rules._match
    with monkeypatch.context() as patch:
        for at, row in enumerate(rows):
            note = lambda rule, *rest, at=at: matched_in[rule].append(at) or make_match(rule, *rest)  # noqa: E731
            patch.setattr(rules, "_match", note)
            lexer.lex.cache_clear()
            judging.described(row)
    needless = []
    for rule_set, rule in EVERY_RULE:
        with left_out(rule):
            if all(judging.described(rows[at]) == outcomes[at] for at in set(matched_in[rule])):
                needless.append(f"{RULE_SETS[rule_set]}: {rule.name}")
    assert not needless, "\n".join(needless)


def test_every_listed_word_is_needed_by_an_example(corpus):
    rows, outcomes, by_label = corpus
    needless = defaultdict(list)
    for word_list, entry in listed_words():
        forms = (patterns.one_token(patterns.Node("label", name=w)).labels for w in words_in(entry))
        holding = set.intersection(*(set().union(*map(by_label.__getitem__, one)) for one in forms))
        with left_out(word_list=word_list, entry=entry):
            if all(
                judging.described(rows[at]) == outcomes[at] for at in sorted(holding, reverse=True)
            ):
                needless[spelled(word_list)[:70]].append(spelled(entry))
    assert not needless, "\n".join(
        f"{one}: {sorted(words)}" for one, words in sorted(needless.items())
    )


def spelled(node):
    joint = "|" if node.form == "either" else " "
    return joint.join(map(spelled, node.parts)) or node.name
