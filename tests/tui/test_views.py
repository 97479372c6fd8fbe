import asyncio

import pytest

from journal.actions import demo
from journal.actions.betting import ledgers, offers
from journal.actions.questions import browse, recording, resolving
from journal.views.scores.sections import PAGES
from tests.benchmarks import shapes
from tests.support import archive, import_text, posix_only


async def test_real_history_at_80_by_24(launch, journal, reference):
    import_text(journal, (reference / "data/one_forecaster.csv").read_bytes())
    async with launch() as user:
        await user.press("escape", "2")
        await user.sees(
            "1,966 questions", "0.148", "0.445 on all the rest", "4 of 138 failed", "100%┤"
        )
        await user.sees("too ready to say yes")
        assert "underconfident" not in user.screen


async def test_scores_filter_and_open_the_questions_behind_a_figure(launch, journal):
    demo.fill(journal)
    async with launch() as user:
        await user.press("escape", "2")
        await user.sees("You are overconfident", *PAGES, "You said about 80% 17 times")
        await user.press("up", "down", "down", "enter")
        await user.sees("Scores › Said 65–75%")
        await user.press("escape", "l")
        await user.sees("The ferry runs", "would not risk 100")
        await user.press("enter")
        await user.sees("Scores ›", "1 of 1")
        await user.press("escape", "h", "/", *"Nobody", "enter")
        await user.sees("is not anyone")
        await user.press("escape", "/", *"ana", "tab", *"sport", "enter", "b")
        await user.sees("Ana · 29 questions · #sport · all time · last forecast")
        await user.press("c", "enter")
        await user.sees("Kelly growth")


async def test_the_ranking_is_filtered_and_cleared(launch, journal):
    demo.fill(journal)
    async with launch() as user:
        await user.press("escape", "4", "/", *"sport", "enter")
        await user.sees("#sport · all time", "lead")
        await user.press("escape")
        await user.sees("Ana leads, clearly ahead of you")


async def test_from_disagreement_to_settling_up(launch, journal):
    recording.add(journal, "Northgate win 99%")
    async with launch() as user:
        await user.press("escape", "b", *"Sam", "tab", *"67%", "ctrl+o", *["tab"] * 7, *"$25")
        await user.sees("Sam pays me $2.72", "I pay Sam $13.28")
        await user.press("enter", "c", "y", "n", "3")
        assert user.app.clipboard.startswith("If “Northgate win” happens")
        await user.sees("You owe Sam $13.28", "lost $13.28")
        await user.press("s", "tab", *"20", "enter")
        await user.sees("more than the $13.28 owed")
        await user.press("escape", "s", "tab", *"3.28", "enter")
        await user.sees("You owe Sam $10")
        await user.press("4")
        await user.sees("Balance You owe Sam $10")
        await user.press("j")
        await user.press("r", *"Samuel", "enter")
        await user.sees("You owe Samuel $10")


async def test_a_refused_certainty_shows_on_the_persons_page(launch, journal):
    recording.add(journal, "The referendum fails: 100% @Sam")
    async with launch() as user:
        await user.press("escape", "b", "tab", "tab", "tab", "1", "enter", "n", "4")
        await user.sees("Sam")
        await user.press("j")
        await user.sees("would not risk 100 to win 1 point: below 99.01%")


async def test_the_gut_check_is_suggested_and_can_become_the_forecast(launch, journal):
    async with launch() as user:
        await user.type("The passport comes 95%", "enter")
        await user.sees("g gut check")
        await user.press("escape", "g")
        await user.sees("Would you risk 95 to win 5")
        await user.press("n", "y", "n", "y", "y")
    whole = archive(journal)
    assert 0.85 < whole.questions[0].forecasts[-1].belief < 0.91
    assert whole.bets[0].reveals == ("me", "below", 0.95)


async def test_a_round_hides_every_forecast_until_all_are_in(launch, journal):
    recording.add(journal, "The bridge opens 11%")
    async with launch() as user:
        await user.press("escape", "t", *"me, Ana, Ben", "enter", *"60%", "enter", *"170%", "enter")
        await user.sees("Ana's turn", "could not be read")
        assert not any(figure in user.screen for figure in ("11%", "60%", "170"))
        assert len(archive(journal).questions[0].forecasts) == 1
        await user.press("ctrl+u")
        await user.press(*"70%", "enter", *"80%", "enter")
        await user.sees("All in", "70.7%", "82.1%")
        await user.press("escape", "P", "0")
        await user.sees("must be a positive")
        await user.type(".5")
        await user.sees("85.3%")


async def test_people_shows_the_backtest_or_that_it_is_too_early(launch, journal):
    async with launch() as user:
        await user.press("escape", "4", "h")
        await user.sees("Too little history")
        demo.fill(journal)
        await user.sees("Learned λ", "neyman", "picks up")
    assert ledgers.ledger(journal).debts()


async def test_export_backup_and_restore(launch, journal, tmp_path):
    recording.add(journal, "First 50%")
    async with launch() as user:
        await user.press(
            "escape", "x", *"out.csv", "enter", "B", "a", *"Second 5%", "enter", "escape"
        )
        await user.sees("All 2")
        await user.press("R", "tab", *str(next(tmp_path.glob("*.backups/*manual.db"))), "enter")
        await user.sees("Restored", "All 1")
    assert "First" in (tmp_path / "out.csv").read_text()


async def test_help_and_the_palette_come_from_the_commands(launch, journal):
    recording.add(journal, "First 50%")
    async with launch((100, 40)) as user:
        await user.press("?")
        await user.sees(*(command.about for command in user.app.home.pane.listed_commands()))
        await user.press("l")
        await user.sees("Recording predictions")
        await user.press("escape", "escape", "ctrl+p")
        await user.pilot.press(*"Happened")
        await user.sees("Resolve: it happened")
        await user.pilot.pause(0.3)
        await user.pilot.press("enter")
        await user.sees("Resolved #1")


def colours(app, text):
    strips = app.screen._compositor.render_strips()
    return {s.style.color for strip in strips for s in strip if text in s.text}


async def test_a_page_that_stays_open_follows_the_theme(launch, journal):
    demo.fill(journal)
    async with launch((140, 40)) as user:
        await user.press("escape", "3", "L")
        await user.sees("Bets and payments")
        (dark,) = colours(user.app, "Bets and payments")
        user.app.theme = "textual-light"
        await user.pilot.pause(0.3)
        (light,) = colours(user.app, "Bets and payments")
        assert light != dark


async def test_the_theme_is_remembered_and_charts_follow_it(launch, journal):
    demo.fill(journal)
    async with launch() as user:
        await user.press("escape", "2")
        await user.sees("●")
        dark = colours(user.app, "●")
        await user.press("T")
        await user.pilot.pause(0.3)
        assert colours(user.app, "●").isdisjoint(dark)
    async with launch() as user:
        assert not user.app.current_theme.dark


@pytest.mark.parametrize("theme", ["ansi-dark", "nord", "no-such-theme"])
async def test_any_theme_and_no_colour_can_be_drawn(launch, journal, tmp_path, monkeypatch, theme):
    monkeypatch.setenv("NO_COLOR", "1")
    (tmp_path / "theme").write_text(theme)
    recording.add(journal, "First 50%")
    async with launch() as user:
        await user.sees("▌ 1 First")


async def test_a_lapsed_offer_can_only_be_cancelled(launch, journal, cli):
    recording.add(journal, "It snows 70%")
    offers.offer(journal, 1, offers.Offer(to="Sam"))
    resolving.resolve(journal, 1, "no")
    assert "lapsed" in cli.text("list")
    async with launch() as user:
        await user.press("escape", "3")
        await user.sees("lapsed", "d cancel")
        assert "accept" not in user.screen


async def test_a_figures_questions_are_loaded_once(launch, journal, monkeypatch):
    demo.fill(journal)
    async with launch() as user:
        await user.press("escape", "2")
        await user.sees("You said about")
        await user.settle()
        loads, window = [], browse.window
        monkeypatch.setattr(browse, "window", lambda *given: loads.append(1) or window(*given))
        await user.press("enter")
        await user.sees("Scores ›")
    assert len(loads) == 1


async def test_esc_stops_an_import_and_nothing_is_stored(launch, journal, tmp_path):
    shapes.usual(tmp_path / "big.csv", 30_000)
    async with launch() as user:
        await user.press("escape", "i", *"big.csv", "enter")
        await user.sees("esc stops")
        await user.press("escape")
        await user.sees("Stopped; nothing was changed")
        await user.press("escape")
        await user.sees("All 0")
    assert browse.counts(journal)["all"] == 0


@posix_only
@pytest.mark.parametrize(
    "typed", [r"~/my\ old\ \(1\).csv ", "'~/my old (1).csv'", "my old (1).csv"]
)
async def test_a_path_is_read_as_terminals_drop_it(launch, tmp_path, typed):
    (tmp_path / "my old (1).csv").write_text("question,p\nA,50\n")
    async with launch() as user:
        await user.press("escape", "i")
        await user.paste(typed)
        await user.sees("Would import 1 new question")


async def test_an_offer_made_to_me_keeps_their_forecast_theirs(launch, journal):
    recording.add(journal, "It ships 40%")
    async with launch() as user:
        await user.press("escape", "b", "tab", *"80%")
        await user.sees("Say who the bet is with")
        await user.press("up", *"Dev", "tab", "tab", *"$30", "ctrl+o", "tab", "tab", "tab", "right")
        await user.sees("happens, I pay Dev $20. If not, Dev pays me $30")
        await user.press("enter")
        await user.sees("Would you take this bet?")
    latest = archive(journal).questions[0].latest()
    assert {who: made.belief for who, made in latest.items()} == {"me": 0.4, "Dev": 0.8}


async def test_a_bet_is_one_line_in_the_capture_line_or_the_bets_view(launch, journal):
    async with launch() as user:
        await user.type("I bet Ben $10 at 3 to 1 that it rains", "enter")
        await user.sees("Who lays the odds")
        await user.press("enter")
        await user.sees("Added bet 1", "Ben pays me $30")
        await user.type("Ben bets me a beer that it snows")
        await user.sees("If so, I pay Ben 1 beer")
        await user.press("enter", "enter", "escape", "3", "b", *"I bet Al €5 that we win")
        await user.press("tab", *"March")
        await user.sees("Dated 1 Mar 2026")
        await user.press("enter", "enter")
        await user.sees("Added bet 3")
    assert not any(question.forecasts for question in archive(journal).questions)


async def test_a_pot_from_the_guesses_to_squaring_the_group(launch, journal):
    recording.add(journal, "Guests: 40..60")
    recording.add(journal, "Cy bets Ana $2 that it rains")
    async with launch() as user:
        await user.press("escape", "b", *"$5", "tab", *"me=50 Ana=45 Ben=70", "enter")
        await user.press("r", *"44", "enter")
        await user.sees("Ana won $10")
        await user.press("y", "3")
        await user.sees("All 2", "pot of 3, $5 each", "Cy $2 v Ana $2")
        await user.press("/", *"ben", "enter")
        await user.sees("with Ben", "All 1")
        await user.press("escape", "S")
        await user.sees("You pay Cy $2")
        await user.press("enter")
        await user.sees("Everyone is square")


async def test_a_form_marks_the_label_of_the_field_in_focus(launch):
    async with launch() as user:
        await user.press("escape", "A", "tab", "tab")
        await user.settle()
        labels = user.app.screen.query(".label")
        assert [str(one.content) for one in labels if one.styles.text_style.bold] == ["Forecast"]


async def test_work_started_as_the_app_leaves_is_dropped(launch):
    async with launch() as user:
        pass
    with pytest.raises(asyncio.CancelledError):
        await user.app.compute(list)


async def test_the_palette_finds_another_views_action(launch):
    async with launch() as user:
        await user.press("escape", "3", "ctrl+p")
        await user.type("new contest", "enter")
        await user.sees("Closes", "Decided by")
