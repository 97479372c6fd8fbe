"""In the app, a line that is not understood leads to a key, a form or a slip."""

import pytest

from journal.actions.betting import ledgers
from journal.actions.friends import contests
from journal.actions.questions import recording
from journal.model.questions import probability
from tests.support import archive


def stored(journal):
    return [(q.claim, [f.belief for f in q.forecasts]) for q in archive(journal).questions]


async def test_one_key_says_how_sure_and_any_other_goes_on_typing(launch, journal):
    async with launch() as user:
        await user.type("I'm not 100% sure it rains", "enter")
        await user.sees("How likely is “it rains”?", "9 90%")
        await user.press("6")
        await user.sees("Added #1")
        await user.type("Probably snows", "enter", *" 35%", "enter")
        await user.sees("Added #2")
    assert stored(journal) == [("it rains", [0.6]), ("snows", [0.35])]


@pytest.mark.parametrize(("keys", "chance"), [("75", 0.75), ("70", 0.7), ("100", 1), ("7", 0.7)])
async def test_digits_typed_together_are_one_figure(launch, journal, monkeypatch, keys, chance):
    monkeypatch.setattr(probability, "NEXT_DIGIT_WAIT", 60)
    async with launch() as user:
        await user.type("Probably snows", "enter", *keys, "enter")
        await user.sees("Added #1")
        await user.type("It rains 20%", "enter")
        await user.sees("Added #2")
    assert stored(journal) == [("snows", [chance]), ("It rains", [0.2])]


async def test_the_form_opens_filled_in_at_the_gap(launch, journal):
    async with launch() as user:
        await user.type("The rewrite p50 20 days, p90 45 days #work", "enter")
        await user.sees("What is the low end?", "Claim The rewrite", "Tags work")
        await user.press("home", *"10", "enter")
        await user.sees("Added #1", "10 to 45 days")
        await user.type("60-70% it rains", "enter", "enter", *"62", "enter")
        await user.sees("Added #2")
    assert stored(journal)[1] == ("it rains", [0.62])


async def test_leaving_the_form_keeps_the_line(launch, journal):
    async with launch() as user:
        await user.type("£50 says Dave finishes", "enter", "escape")
        await user.sees("£50 says Dave finishes")
    assert stored(journal) == []


async def test_a_slip_takes_a_name_swaps_sides_and_bets_with_several(launch, journal):
    async with launch() as user:
        await user.type("£50 says Dave finishes", "enter", *"Ana, Ben")
        await user.sees("If it happens, Ana pays me £50 and Ben pays me £50")
        await user.press("ctrl+t")
        await user.sees("If it happens, I pay Ana £50 and I pay Ben £50")
        await user.press("enter")
        await user.sees("Added bets 1 and 2")
    bets = [placed.bet for placed in ledgers.ledger(journal).placed_bets]
    assert {(bet.yes.who, bet.no.who) for bet in bets} == {("Ana", "me"), ("Ben", "me")}


async def test_what_only_looked_like_a_bet_can_be_a_prediction(launch, journal):
    async with launch() as user:
        await user.type("Barry owes me a tenner by June", "enter", "ctrl+n", *"80", "enter")
        await user.sees("Added #1")
    assert stored(journal) == [("Barry owes me a tenner by June", [0.8])]


async def test_a_pot_opens_its_form(launch, journal):
    async with launch() as user:
        await user.type("closest guess wins $10: baby weight, me 7 lb, Jess 8 lb", "enter")
        await user.sees("Guesses me=7 lb, Jess=8 lb")
        await user.press("enter")
        await user.sees("a pot")


async def test_a_line_like_an_open_question_may_update_it_or_be_new(launch, journal):
    recording.add(journal, "The migration is done by Oct 31: 80%")
    async with launch() as user:
        await user.type("Update: the migration by Oct 31 now 60%", "enter")
        await user.sees("very like #1")
        await user.press("1")
        await user.type("50% the migration is done by Oct 31", "enter", "2")
        await user.type("50% the migration is done by Dec 31", "enter")
        await user.sees("Added #3")
    assert [beliefs for _, beliefs in stored(journal)] == [[0.8, 0.6], [0.5], [0.5]]


async def test_pasted_lines_are_settled_by_the_same_key_and_slip(launch, journal):
    async with launch() as user:
        await user.paste("Probably rains\n£5 says it snows\n")
        await user.press("7", "enter", *"Ana", "enter")
        await user.sees("2 predictions ready")
        await user.press("enter")
        await user.sees("1 prediction and 1 bet")


async def test_a_reply_that_cannot_be_placed_is_filled_in_on_its_table(launch, journal):
    contests.create(journal, "Quiz", "The Rovers win\nIt snows", "2w", None, None)
    async with launch() as user:
        await user.press("escape", "4", "right", "e", *"Ben", "tab", *"70 30 10", "ctrl+s")
        await user.sees("3 figures for 2 questions", "2 to settle")
        await user.press("enter", *"70", "enter", "d", "enter")
        await user.sees("Entered 1 of 2")
