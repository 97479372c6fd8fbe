"""Commands that prompt, and habits that need a real terminal or shell."""

import os
import subprocess

import pytest

from tests.support import PROGRAM
from tests.terminal import Terminal


def converse(arguments, *exchanges):
    with Terminal([*PROGRAM, *arguments]) as terminal:
        for prompt, reply in exchanges:
            terminal.wait_for(prompt)
            terminal.settle(0.5)  # Hidden input discards whatever is typed before it is ready.
            terminal.send(reply + "\n")
        assert terminal.finish() == 0
        return terminal


def test_the_gut_check(cli):
    cli("add", "It works 100%")
    steps = [("risk 100 to win 1", "n"), *((f"({n} of 4)", "n") for n in (2, 3, 4))]
    converse(["bet", "check", "1"], *steps, ("Make that your forecast", "y"))
    assert cli("show", 1)["forecasts"][-1]["probability"] < 0.95


def test_a_round_does_not_echo_forecasts(cli):
    cli("add", "It works 10%")
    terminal = converse(["round", "1", "me", "Ana"], ("You:", "0.61"), ("Ana:", "0.83"))
    assert b"0.61" not in terminal.raw
    assert cli("pool", 1)["rules"]["mean"] == pytest.approx(0.72)


@pytest.mark.parametrize("in_app", [False, True])
def test_notes_open_in_the_editor(cli, tmp_path, monkeypatch, in_app):
    editor = tmp_path / "my editor"
    editor.write_text('#!/bin/sh\necho " and more" >> "$1"\n')
    editor.chmod(0o700)
    monkeypatch.setenv("VISUAL", f"'{editor}'")
    cli("add", "It works 10%", "--note", "Why")
    with Terminal([*PROGRAM, *([] if in_app else ["edit", "1", "--editor"])]) as terminal:
        if in_app:
            terminal.wait_for("Prediction")
            terminal.send("\x1b[BE")
        terminal.wait_for("notes changed")
    assert cli("show", 1)["notes"].split() == ["Why", "and", "more"]


def test_tab_completion_offers_commands(cli):
    assert "_JOURNAL_COMPLETE" in cli.text("completion", "zsh")
    asked = {
        "_JOURNAL_COMPLETE": "bash_complete",
        "COMP_WORDS": "journal bet de",
        "COMP_CWORD": "2",
    }
    result = subprocess.run(PROGRAM, env=os.environ | asked, capture_output=True, text=True)
    assert (result.returncode, result.stdout.strip()) == (0, "plain,decline")


def test_the_demo_is_repeatable_and_leaves_the_real_journal_alone(cli, path):
    first, second = ([(q["claim"], q["outcome"]) for q in cli("demo")] for _ in "12")
    assert first == second
    assert not path.exists()


def test_the_review_asks_about_each_in_turn(cli):
    cli("add", "I swim: 90% every week because the pool is near, due today")
    steps = [("Key", "n"), ("Lesson", "It shuts early"), ("Key", "k")]
    assert "1 more forecast scored" in converse(["review"], *steps).text
    assert cli("show", 1)["entries"][0]["text"] == "It shuts early"
    assert cli("show", 2)["forecasts"][0]["probability"] == 0.9


def test_a_round_of_practice_takes_two_keys_an_answer(cli):
    with Terminal([*PROGRAM, "practice", "--count", "3"]) as terminal:
        for prompt, key in (("1/3", "1"), ("How sure", "9"), ("2/3", "q")):
            terminal.wait_for(prompt)
            terminal.settle(0.3)
            terminal.send(key)
        terminal.wait_for("Last round")
        assert terminal.finish() == 0
    converse(["practice", "--ranges", "--count", "1"], ("Low and high", "0 1000M"))
    record = cli("score", "--practice")
    assert (record["n"], record["number"]["coverage"]) == (1, 1)


def test_a_due_question_keeps_its_turn_in_the_review_until_it_is_dealt_with(cli):
    cli("add", "I swim: 90% due today")
    converse(["review"], ("Key", "f"), ("Forecast", "60%"), ("Reason", ""), ("Key", "y"))
    assert cli("show", 1)["outcome"] == "yes"


def test_in_the_review_yes_keeps_a_stale_forecast_and_no_asks_for_a_new_one(cli):
    for claim in ("Kept", "Changed", "Early"):
        cli("add", f"{claim}: 70%", "--at", "2020-01-01")
    with Terminal([*PROGRAM, "review"]) as terminal:
        terminal.wait_for("Key")
        terminal.send("y\nn\n20%\n\nr\nyes\n")
        assert terminal.finish(10) == 0
    assert b"y keep it" in terminal.raw
    questions = [cli("show", number) for number in (1, 2, 3)]
    assert [question["outcome"] for question in questions] == [None, None, "yes"]
    assert [q["forecasts"][-1]["probability"] for q in questions] == [0.7, 0.2, 0.7]
    assert cli("review") == []


def test_undo_in_the_review_names_another_terminals_change_first(cli):
    for claim in ("One", "Two"):
        cli("add", f"{claim}: 70% due today")
    with Terminal([*PROGRAM, "review"]) as terminal:
        terminal.wait_for("Key")
        terminal.send("y\n")
        terminal.wait_for("2 of 2")
        cli("add", "Elsewhere: 50%")
        terminal.send("u\n")
        terminal.wait_for("Next: Added #3", timeout=15)
        assert len(cli("list")) == 3
        terminal.send("u\nu\nq\n")
        assert terminal.finish() == 0
    assert [question["outcome"] for question in cli("list")] == [None, None]


def test_an_imports_doubts_are_asked_and_one_answer_can_serve_all(cli):
    for journal, owner, friend, verb in (
        ("ana.db", "Ana", "Robin", "falls"),
        ("journal.db", "Robin", "Ana", "comes"),
    ):
        cli("--db", journal, "owner", owner)
        for thing in ("snow", "hail", "rain"):
            cli("--db", journal, "bet", "add", f"I bet {friend} €5 that {thing} {verb}")
    cli("--db", "ana.db", "share", "sent.json", "--to", "Robin")
    terminal = converse(
        ["import", "sent.json"], ("both record this bet", "separate"), ("for all 2", "5")
    )
    assert "Your books agree." in terminal.text
    assert len(cli("bet", "list")) == 4
