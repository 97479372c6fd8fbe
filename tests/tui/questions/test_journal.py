import sqlite3
from contextlib import closing

import pytest

from journal.actions import demo
from journal.actions.questions import browse, recording
from journal.tui.widgets.rows import Rows
from tests.support import AWKWARD, archive, import_text


async def test_the_whole_loop_by_keyboard(launch, journal):
    async with launch() as user:
        await user.sees("Say what you expect")
        await user.type("The draft is done by Friday 70% #work")
        await user.sees(
            "“The draft is done by Friday” · #work", "70% · 7:3 on · due Fri 8 Jan 2027"
        )
        await user.press("enter", "escape", "b")
        await user.sees("I would win 4.29 points")
        await user.press("enter", "y", "y")
        await user.sees("happened", "won 4.29 points", "u undo")
        await user.press("2")
        await user.sees("Brier 0.090")
    async with launch() as user:
        await user.press("escape", "u")
        await user.sees("Undone: Resolved #1")
    assert archive(journal).questions[0].outcome is None


async def test_fast_typing_after_a_is_never_taken_for_commands(launch, journal):
    recording.add(journal, "Kept open 50%")
    async with launch() as user:
        await user.press(
            "escape", "a", *"dynamos", "backspace", *" runs? 60%", "enter", "escape", "n"
        )
    assert [(q.claim, q.outcome) for q in archive(journal).questions] == [
        ("Kept open", None),
        ("dynamo runs?", "no"),
    ]


async def test_a_refusal_keeps_what_was_typed(launch, journal, path, monkeypatch):
    monkeypatch.setattr("journal.tui.app._LOCK_WAIT_SECONDS", 0.05)
    recording.add(journal, "First 50%")
    async with launch() as user:
        await user.type("It rains 170%", "enter")
        await user.sees("It rains 170%", "0% to 100%")
        await user.press("escape", "ctrl+u")
        with closing(sqlite3.connect(path)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            await user.type("It rains 70%", "enter")
            await user.sees("It rains 70%", "locked")
        await user.press("enter", "escape", "f", *"3:1", "enter")
        await user.sees("Forecast 3:1", "odds on or odds against")
        await user.type(" on", "enter")
        await user.sees("Forecast on #2")


async def test_it_opens_on_what_is_due_and_works_down_the_list(launch, journal):
    for line in (
        "Later 50% due 2w",
        "Old 50% due 2026-01-01",
        "New 50% due today",
        "Moved 5% due today",
    ):
        recording.add(journal, line)
    async with launch() as user:
        await user.sees("3 due", "1 of 3")
        await user.press("escape", "y", "v", "p", "enter")
        await user.sees("Nothing is waiting", "now due Sat 9 Jan 2027")
    assert [q.outcome for q in archive(journal).questions] == [None, "yes", "void", None]


async def test_postponing_never_brings_a_date_forward(launch, journal):
    recording.add(journal, "Dentist 60% due 2027-03-01")
    async with launch() as user:
        await user.press("escape", "p", "enter")
        await user.sees("now due Mon 8 Mar 2027")


async def test_only_a_window_is_loaded_and_search_narrows_it(launch, journal):
    import_text(journal, "question,p\n" + "".join(f"Café number {n},50\n" for n in range(1, 2001)))
    async with launch() as user:
        rows = user.app.home.journal_pane.question_list.rows
        await user.press("escape", "end")
        await user.sees("Café number 2000", "2,000 of 2,000")
        assert len(rows.loaded) < 100
        for typed, found in (
            ("/cafe", "+"),
            (" 123", "1 of 12"),
            ("4", "1 of 1 "),
            ("x", "Nothing matches"),
        ):
            await user.type(typed)
            await user.sees(found)
        await user.press("escape")
        await user.sees("1 of 2,000")


async def test_a_change_from_elsewhere_appears_and_the_cursor_stays(launch, journal):
    for n in range(3):
        recording.add(journal, f"Claim {n} 50% due 2031")
    async with launch() as user:
        await user.press("escape", "j")
        import_text(journal, "question,p,due\n" + "Sooner,50,2030-01-01\n" * 200)
        await user.sees("All 203", "202 of 203", "#2 ")


async def test_choices_and_numbers_from_capture_to_score(launch, journal):
    async with launch((140, 40)) as user:
        await user.type("Who wins? | Red 35% | Blue 60%")
        await user.sees("Red 35% · Blue 60% · Other 5%")
        await user.press("enter", "escape", "y", "right", "enter")
        await user.press(
            "A", *"The cow", "tab", "left", "left", "tab", *"1100..1250..1500 lb", "enter"
        )
        await user.press("f", *"70%")
        await user.sees("expects a range")
        await user.press(
            "escape", "f", *"1300..1460..1600", "tab", *"Ana", "enter", "r", *"1272", "enter"
        )
        await user.sees("Truth", "δ = 1.065", "held")
        await user.press("2", "left", "left")
        await user.sees("Choice Brier 0.14", "Choice log 0.511", "held the truth 1 of 1 time")


async def test_edit_correct_and_delete(launch, journal):
    recording.add(journal, "Typo 7%")
    async with launch() as user:
        await user.press(
            "escape", "e", "end", *" fixed", "tab", "tab", *"a b", "tab", "tab", *"note", "ctrl+s"
        )
        await user.press("c", *"70%", "enter", "d", "y")
        await user.sees("Deleted #1")
        await user.press("u", "enter")
        await user.sees("Typo fixed", "#a #b", "70% (corrected from 7%)", "note")


async def test_the_preview_says_how_similar_forecasts_fared(launch, journal):
    import_text(journal, "question,p,outcome\n" + "A,70,yes\nB,70,no\n" * 6)
    async with launch() as user:
        await user.type("It works 72%")
        await user.sees("near 72%, 50% of your 12 came true")


@pytest.mark.parametrize("text", AWKWARD)
async def test_awkward_text_is_shown_as_typed_everywhere(launch, journal, text):
    claim = recording.add(journal, f"{text}: 100%", note=text).value.claim
    recording.update(journal, 1, "5%", who=text)
    async with launch((140, 40)) as user:
        await user.press("escape")
        for keys in (
            ["b", "enter"],
            ["y", "n"],
            ["e"],
            ["escape", "2"],
            ["3"],
            ["4", "j"],
            ["r"],
            ["escape", "H"],
        ):
            await user.press(*keys)
            await user.sees(claim[:12].strip())
            assert not set(user.screen) & set("\x1b\x07\x9b\u202e")


async def test_the_mouse_turns_tabs_and_picks_rows(launch, journal):
    demo.fill(journal)
    async with launch() as user:

        async def click(text):
            lines = user.screen.splitlines()
            y = next(y for y, line in enumerate(lines) if text in line)
            await user.pilot.click(offset=(lines[y].index(text) + 1, y))

        await user.press("escape")
        await click("Open")
        await click("Snow on")
        await user.sees("10 of 14")
        await click("y happened")
        await user.sees("Resolved #210")
        await click("People")
        await user.sees("Ranking")
    assert browse.counts(journal)["open"] == 13


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_drawing_only_what_changed_leaves_nothing_stale(launch, journal, size):
    def drawn():
        strips = user.app.screen._compositor.render_strips()
        return [[(part.text, str(part.style)) for part in strip] for strip in strips]

    demo.fill(journal)
    async with launch(size) as user:
        for keys in ("escape", "j", "l j j", "y", "space", "l pagedown k", "u", "a escape"):
            await user.press(*keys.split())
            await user.settle()
            before = drawn()
            for rows in user.app.screen.query(Rows):
                rows._strips.clear()
            for widget in user.app.screen.walk_children():
                widget.refresh()
            await user.settle()
            assert drawn() == before, keys
