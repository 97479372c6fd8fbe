"""Opening the form that a line calls for, filled in as far as the line was read."""

from collections.abc import Callable
from functools import partial

from journal.actions.questions import recording
from journal.parsing.result import Reading
from journal.tui.dialogs.betting import bet_forms
from journal.tui.dialogs.betting.slip import SlipForm
from journal.tui.dialogs.questions import question
from journal.tui.host import Host


async def fill_in(host: Host, reading: Reading, when_stored: Callable[[], None]) -> None:
    async def store(whole: Reading) -> None:
        await host.perform(partial(recording.add_reading, host.journal, whole), show_newest=True)
        when_stored()

    if reading.pot:
        await bet_forms.pot(host, form=reading.pot, when_stored=when_stored)
    elif reading.slip:
        as_prediction = partial(question.new, host, reading._replace(problem=None), store)
        await host.push_screen(
            SlipForm(host, reading, store, as_prediction if reading.form else None)
        )
    else:
        await question.new(host, reading, store)
