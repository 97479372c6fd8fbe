"""Every set of rules in the parsing package, and ways to try the reader with a part left out."""

import importlib
import pkgutil
from contextlib import contextmanager

import journal.parsing
from journal.parsing.lexing import lexer, patterns, rules
from journal.parsing.lexing.matcher import Matcher


def _find_rule_sets():
    found = {}
    for module in pkgutil.walk_packages(journal.parsing.__path__, "journal.parsing."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if isinstance(value, rules.RuleSet):
                found.setdefault(value, name)
    return found


# Each set, with its name.
RULE_SETS = _find_rule_sets()
TREES = {rule: patterns.parse(rule.pattern) for one in RULE_SETS for rule in one.rules}


def split(examples):
    return examples.split(" ¦ ") if examples else []


def nodes(tree):
    yield tree
    for part in tree.parts:
        yield from nodes(part)


def words_in(tree):
    """Return the literal words in a part of a pattern, leaving out kinds and marks."""
    labels = (node.name for node in nodes(tree) if node.form == "label")
    return {label for label in labels if label.islower()}


def listed_words():
    """Return each (list, entry) in any rule, where the entry is one or more plain words."""
    lists = {node for tree in TREES.values() for node in nodes(tree) if node.form == "either"}
    return {
        (one, entry)
        for one in lists
        for entry in one.parts
        if all(node.form in ("label", "sequence") for node in nodes(entry)) and words_in(entry)
    }


def _without(tree, word_list, entry):
    parts = (part for part in tree.parts if not (tree == word_list and part == entry))
    return tree._replace(parts=tuple(_without(part, word_list, entry) for part in parts))


@contextmanager
def left_out(rule=None, word_list=None, entry=None):
    """Read, for a while, without one rule or without one entry of a list."""
    touched = [
        one
        for one in RULE_SETS
        if rule in one.rules or any(word_list in _LISTS[r] for r in one.rules)
    ]
    kept = [dict(vars(one)) for one in touched]
    for one in touched:
        one.rules = tuple(each for each in one.rules if each != rule)
        one.matcher = Matcher(
            [
                _without(TREES[r], word_list, entry) if word_list in _LISTS[r] else TREES[r]
                for r in one.rules
            ]
        )
    lexer.lex.cache_clear()
    try:
        yield
    finally:
        for one, attributes in zip(touched, kept, strict=True):
            one.__dict__ = attributes
        lexer.lex.cache_clear()


_LISTS = {rule: set(nodes(tree)) for rule, tree in TREES.items()}
