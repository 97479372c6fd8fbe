"""Dialogs for recording and offering a bet, and the gut check."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rich.text import Text

from journal.actions.betting import agreed_bets, answering, gut_checks, ledgers, offers
from journal.model.betting import bet_terms
from journal.model.betting.bet import SideName, Status, opposite
from journal.model.betting.gut_check import GutCheck
from journal.model.betting.pot import Placed
from journal.model.betting.units import POINTS
from journal.model.errors import JournalError
from journal.model.friends.identity import as_me
from journal.model.questions.kinds import kind_of
from journal.model.questions.question import Question
from journal.model.text import ME
from journal.parsing.betting.amounts import split_unit
from journal.parsing.betting.bets import EXAMPLE
from journal.parsing.betting.guesses import split_guesses
from journal.parsing.betting.slip import PotForm
from journal.parsing.result import Reading
from journal.tui.command import Command, always
from journal.tui.dialogs.base import Dialog, TextToCopy, copy_from
from journal.tui.dialogs.form import Form, Next, Values
from journal.tui.host import Host
from journal.tui.widgets.fields import Field
from journal.views import wording
from journal.views.betting import bets
from journal.views.betting.gut_check import gut_result, gut_step
from journal.views.blocks import Block, muted, stack

_PRINTS_TERMS = "journal bet list --in-words"

_SIDES: dict[str, SideName | None] = {"by the forecasts": None, "yes": "yes", "no": "no"}
_THEM = "them"
_ABOUT_LINE = (
    "Whoever is named first says that it happens:\n"
    "  Rents fall by June: my $100 v Ben's $20\n"
    "  Ben bets me a beer that it snows by Friday"
)


def small_print_fields(host: Host) -> list[Field]:
    return [
        Field("at", "Made on", hint="today", rare=True),
        Field("conditions", "Conditions", rare=True),
        Field("arbiter", "Arbiter", hint="who decides a dispute", suggest=host.names, rare=True),
    ]


def small_print(values: Values) -> offers.SmallPrint:
    return offers.SmallPrint(values["at"], values["conditions"], values["arbiter"])


async def add(host: Host) -> None:
    """Ask for a bet in a line, and then open its slip."""

    def read(values: Values) -> Reading:
        return agreed_bets.read(host.journal, values["line"], small_print(values))

    def preview(values: Values) -> Block:
        if not values["line"]:
            return muted(_ABOUT_LINE)
        reading = read(values)
        return bets.agreed(reading.bet) if reading.bet else Text(str(reading.problem), "warn")

    async def submit(values: Values) -> Next:
        return partial(host.fill_in, read(values), lambda: None)

    fields = [Field("line", "Bet", hint=EXAMPLE, drafted=True)]
    fields += [replace(field, rare=False) for field in small_print_fields(host)]
    await host.push_screen(
        Form("A bet you made", fields, submit, preview, verb="To the slip", draft="bet")
    )


async def pot(
    host: Host,
    question: Question | None = None,
    form: PotForm | None = None,
    when_stored: Callable[[], None] = lambda: None,
) -> None:
    """Open the form for a pot: on a question, or filled in from a line, or empty."""
    form = form or PotForm(f"#{question.id}" if question else "")

    def typed(values: Values) -> agreed_bets.TypedPot:
        on, guesses = agreed_bets.claim_or_number(values["on"]), split_guesses(values["guesses"])
        return agreed_bets.TypedPot(on, values["stake"], guesses, None, small_print(values))

    def preview(values: Values) -> Block:
        if not (values["on"] and values["stake"] and values["guesses"]):
            return muted("The closest number or date, or the right option, takes the pot.")
        return bet_terms.terms_of(agreed_bets.propose_pot(host.journal, typed(values)))

    async def submit(values: Values) -> None:
        await host.perform(partial(agreed_bets.add_pot, host.journal, typed(values)))
        when_stored()

    fields = [
        Field("on", "On", form.claim, "Sweets in the jar; or #12"),
        Field("stake", "Each puts in", form.stake, "$5, a beer"),
        Field("guesses", "Guesses", ", ".join(form.guesses), "me=400, Ana=520, Ben=610"),
        *small_print_fields(host),
    ]
    if question:
        fields[:3] = [*fields[1:3], fields[0]]
    about = question.claim if question else ""
    gap = next((field.name for field in fields if not field.value and not field.rare), "")
    await host.push_screen(
        Form("A pot", fields, submit, preview, about=about, verb="Record", start_at=gap)
    )


async def filter_by_person(
    host: Host, who: str | None, apply: Callable[[str | None], None]
) -> None:
    async def submit(values: Values) -> None:
        apply(ledgers.ledger_with(host.journal, values["who"])[0] if values["who"] else None)

    fields = [Field("who", "With", who or "", "anyone", suggest=host.names)]
    await host.push_screen(Form("Filter bets", fields, submit, verb="Apply"))


def _typed_offer(values: Values, usual_unit: str, own_name: str | None) -> offers.Offer:
    """Return the offer that the bet form's values describe.

    Its two stake fields, "mine" and "theirs", are swapped if the other person makes the offer.
    `usual_unit` is used if no unit was typed.
    """
    given = {name: values.get(name) or None for name in ("price", "limit", "unit", "option")}
    first, other = as_me(values["first"] or ME, own_name), values["with"]
    side = _SIDES[values["side"]]
    mine, theirs = values["mine"] or None, values["theirs"] or None
    if not any(split_unit(values[name])[1] for name in ("mine", "theirs", "limit")):
        given["unit"] = given["unit"] or usual_unit
    if not other and (values["says"] or theirs or values["by"] == _THEM or first != ME):
        raise JournalError("Say who the bet is with.")
    if values["by"] == _THEM:
        if first != ME and values["says"]:
            raise JournalError("Between two others, only the one offered the bet can say a figure.")
        side = opposite(side) if side else None
        first, other, mine, theirs = other, first, theirs, mine
    says = values["says"] or None
    given |= {"their_belief": says, "stake": mine, "against": theirs}
    return offers.Offer(first, other or ME, side=side, small_print=small_print(values), **given)


async def offer(host: Host, question: Question) -> None:
    offers.open_question(question)
    if kind_of(question).form == "range":  # A range has no yes and no sides to bet on.
        await pot(host, question)
        return
    unit = ledgers.unit_of_the_day(host.journal)

    def preview(values: Values) -> Block:
        typed = _typed_offer(values, unit, host.own_name)
        proposal = offers.propose(host.journal, question.key, typed)
        alone = muted("With nobody, it is hypothetical.") if proposal.bet.hypothetical else None
        return stack(alone, bets.proposal(proposal))

    async def submit(values: Values) -> Next:
        typed = _typed_offer(values, unit, host.own_name)
        done = await host.perform(partial(offers.offer, host.journal, question.key, typed))
        return lambda: host.push_screen(Answer(done.value))

    others = [who for who in question.latest() if who != ME]
    rare = partial(Field, rare=True)
    fields = [
        Field("with", "With", "".join(others[-1:]), "a name", suggest=host.names),
        Field("says", "They say", hint="their forecast, such as 30%"),
        Field("theirs", "Their stake", hint="whatever is fair; or $20, a beer"),
        Field("mine", "My stake", hint="whatever is fair; or $5, two beers"),
        *([Field("option", "On", choices=question.options)] if question.options else []),
        Field("side", "My side", choices=list(_SIDES), rare=bool(question.forecasts)),
        rare("by", "Offered by", choices=("me", _THEM)),
        rare("unit", "Unit", hint=unit or POINTS),
        rare("price", "Price", hint="midway between your forecasts"),
        rare("limit", "Or a limit", hint="the most either can lose; sets both stakes"),
        rare("first", "In my place", hint="for a bet between two others", suggest=host.names),
        *small_print_fields(host),
    ]
    brief = kind_of(question).brief
    said = (
        f"{wording.subject(who)} {brief(question, f.belief)}"
        for who, f in list(question.latest().items())[:6]
    )
    about = " · ".join(said) or question.claim
    await host.push_screen(Form("Offer a bet", fields, submit, preview, about=about, verb="Offer"))


class Answer(Dialog):
    """A dialog that shows an offer's terms, for the taker to accept or decline."""

    def __init__(self, offered: offers.Proposal) -> None:
        taker = offered.bet.taker.who
        super().__init__(
            "Would you take this bet?" if taker == ME else f"Does {taker} take this bet?"
        )
        self._bet, self._proposal = offered.bet, bets.proposal(offered)
        self.body.show(self._proposal)
        self.add_commands(
            Command("y", "Accept", partial(self._answer, "accepted"), in_bar=always),
            Command("n", "Decline", partial(self._answer, "declined"), in_bar=always),
            Command("c", "Copy terms", self._copy, in_bar=always),
            Command("escape", "Leave it open", self.close, in_bar=always),
        )

    async def _answer(self, status: Status) -> None:
        await self.close()
        await self.host.perform(partial(answering.answer, self.journal, self._bet.key, status))

    def _copy(self) -> None:
        copy_from(self, self._proposal, bet_terms.terms(self._bet), _PRINTS_TERMS)


async def copy_terms(host: Host, placed: Placed) -> None:
    terms = bet_terms.terms_of(placed)
    await host.push_screen(TextToCopy("The terms", terms, _PRINTS_TERMS, at_once=True))


async def gut_check(host: Host, question: Question) -> None:
    await host.push_screen(GutCheckDialog(*gut_checks.start_gut_check(host.journal, question.key)))


class GutCheckDialog(Dialog):
    def __init__(self, question: Question, check: GutCheck) -> None:
        super().__init__("Gut check")
        self._question, self._check = question, check
        self.add_commands(
            Command("y", "Yes", partial(self._answer, True), in_bar=always),
            Command("n", "No", partial(self._answer, False), in_bar=always),
            Command("escape", "Cancel", self.close, in_bar=always),
        )
        self._ask()

    async def _answer(self, yes: bool) -> None:
        if not self._check.finished:
            self._check = self._check.answering(yes)
            self._ask()
            return
        await self.close()
        finish = partial(
            gut_checks.finish_gut_check, self.journal, self._question.key, self._check, yes
        )
        await self.host.perform(finish)

    def _ask(self) -> None:
        check = self._check
        asked = (
            f"{gut_result(check)} Make that your forecast?" if check.finished else gut_step(check)
        )
        about = muted("Imagine real money. Nothing is at stake but knowing your own mind.")
        self.body.show(stack(self._question.claim, Text(asked, "accent"), about, spaced=True))
