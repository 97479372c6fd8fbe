from journal.actions.friends import renaming
from journal.actions.questions import browse, recording


async def test_the_preview_says_when_the_options_leave_nothing(launch):
    async with launch() as user:
        await user.type("Who wins? Red 40%, Blue 60%")
        await user.sees("nothing is left for anything else", "no due date")
        await user.press("enter", "escape", "f", *"30 65")
        assert "nothing is left" not in user.words.partition("Forecast")[2].partition("esc")[0]
        await user.press("backspace", "backspace", *"70")
        await user.sees("Blue 70% The options add up to 100%")


async def test_your_own_name_is_previewed_and_stored_as_you(launch, journal):
    renaming.set_owner(journal, "Robin")
    async with launch() as user:
        await user.type("Robin bets Ana €10 that the ferry runs")
        await user.sees("If so, Ana pays me")
        await user.press("enter", "enter")
        await user.paste("Robin says 70% it thaws\nI bet Robin €5 that it snows\n")
        await user.sees("1 to settle", "Robin is you")
        await user.press("d", "enter")
    assert browse.names(journal) == ["me", "Ana"]


async def test_taking_a_friends_name_says_how_to_merge(launch, journal):
    recording.add(journal, "Robin says 70% it thaws")
    async with launch() as user:
        await user.press("escape", "O", *"Robin", "enter")
        await user.sees("rename Robin to “me” to merge")
