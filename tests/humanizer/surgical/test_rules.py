"""Runs the examples that the rules carry."""

import pytest

from humanizer.surgical import revise
from humanizer.surgical.matching import find_edits
from humanizer.surgical.page import Page
from humanizer.surgical.rules import rules

RULES = rules(proofread=False)
EDITS = [rule for rule in RULES if not rule.advice]
NOTES = [rule for rule in RULES if rule.advice]


def name(rule):
    return rule.example[0][:50]


def revised(rule, text):
    return revise(text, proofread=rule in rules(proofread=True))


@pytest.mark.parametrize("rule", EDITS, ids=name)
def test_a_rule_edits_its_example(rule):
    text, wanted = rule.example
    assert find_edits(Page(text, ()), [rule])
    assert revised(rule, text).text == wanted
    assert revised(rule, wanted).edits == ()


@pytest.mark.parametrize("rule", NOTES, ids=name)
def test_a_rule_points_out_its_example(rule):
    text, words = rule.example
    assert (words, rule.advice) in [(note.text, note.advice) for note in revised(rule, text).notes]


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in RULES for text in rule.keeps])
def test_a_rule_leaves_alone_what_it_says_it_keeps(rule, text):
    revision = revised(rule, text)
    assert revision.text == text
    assert rule.advice not in [note.advice for note in revision.notes]
