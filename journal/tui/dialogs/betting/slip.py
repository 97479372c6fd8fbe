"""The slip on which every bet is agreed."""

from collections.abc import Awaitable, Callable

from rich.text import Text

from journal.actions.betting import agreed_bets
from journal.model.betting.bet_terms import slip_lines
from journal.parsing.betting.slip import SLIP_LABELS, Slip
from journal.parsing.result import Reading
from journal.tui.command import Command, always
from journal.tui.dialogs.form import Form, Next, Values
from journal.tui.host import Host
from journal.tui.widgets.fields import Field
from journal.views.betting.bets import implied_odds
from journal.views.blocks import Block, muted, stack

_OUTCOMES = {"not yet": "", "it happened": "yes", "it did not": "no"}
_HINTS = {
    "claim": "what will happen",
    "yes": "me, a name, or several with commas",
    "no": "a name, or several with commas",
    "yes_stake": "$10, a beer",
    "no_stake": "$10, a beer",
    "due": "if the claim does not say",
    "made": "today",
    "arbiter": "who decides a dispute",
}
_RARE = ("outcome", "made", "conditions", "arbiter", "belief")


class SlipForm(Form):
    def __init__(
        self,
        host: Host,
        reading: Reading,
        agree: Callable[[Reading], Awaitable[object]],
        as_prediction: Next | None = None,
    ) -> None:
        """Show the reading's slip. `agree` takes its bets; `as_prediction` opens the other form."""
        self._slip, self._agree = agreed_bets.completed(host.journal, reading), agree
        self._as_prediction = as_prediction
        fields = [_field(host, name, value) for name, value in self._slip.fields().items()]
        is_whole = agreed_bets.read_slip(host.journal, self._slip).question
        doubt = str(reading.problem) if reading.problem and is_whole else ""
        super().__init__(
            "A bet",
            fields,
            self._agreed,
            self._terms,
            about=doubt,
            verb="Agree",
            start_at=self._slip.gap,
        )
        self.add_commands(
            Command("enter", "Agree", self.submit, in_bar=always),
            Command("ctrl+t", "Swap sides", self._swap, in_bar=always),
            Command(
                "ctrl+n",
                "Not a bet",
                self._leave,
                available=lambda: bool(as_prediction),
                in_bar=always,
            ),
        )

    def _typed(self, values: Values) -> Slip:
        return self._slip.with_fields(values | {"outcome": _OUTCOMES[values["outcome"]]})

    def _terms(self, values: Values) -> Block:
        reading = agreed_bets.read_slip(self.journal, self._typed(values))
        _, if_so, if_not, when = slip_lines(reading.required(), reading.bets)
        return stack(
            Text(if_so, "bold"),
            Text(if_not, "bold"),
            muted(when),
            muted(implied_odds(reading.bets[0])),
        )

    async def _agreed(self, values: Values) -> None:
        reading = agreed_bets.read_slip(self.journal, self._typed(values))
        if reading.problem and reading.slip and reading.slip.gap in self.inputs:
            self.go_to(reading.slip.gap)
        reading.required()
        await self._agree(reading)

    def _swap(self) -> None:
        swapped = self._typed(self.values).swapped().fields()
        self.fill({name: swapped[name] for name in ("yes", "yes_stake", "no", "no_stake")})

    async def _leave(self) -> None:
        assert self._as_prediction
        await self.close()
        await self._as_prediction()


def _field(host: Host, name: str, value: str) -> Field:
    label, is_rare = SLIP_LABELS[name], name in _RARE and not value
    if name == "outcome":
        chosen = next(words for words, outcome in _OUTCOMES.items() if outcome == value)
        return Field(name, label, chosen, choices=list(_OUTCOMES), rare=is_rare)
    names = host.names if name in ("yes", "no", "arbiter") else ()
    return Field(
        name, label, value, _HINTS.get(name, ""), names, selected=name != "claim", rare=is_rare
    )
