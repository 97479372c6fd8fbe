"""Commands for bets."""

import functools
from typing import Any

import click

from journal.actions.betting import agreed_bets, answering, gut_checks, ledgers, offers
from journal.actions.betting.offers import SmallPrint
from journal.cli import asking
from journal.cli.parameters import ID, Handler, command, question_argument
from journal.cli.session import Session
from journal.model.betting import bet_terms
from journal.model.betting.bet import PlacedBet, Status
from journal.model.errors import JournalError
from journal.model.text import ME
from journal.views import json_output
from journal.views.betting import bets
from journal.views.betting.gut_check import gut_result, gut_step
from journal.views.blocks import muted, stack

_bet_argument = click.argument("bet_id", metavar="BET", type=ID)


def _with_small_print(function: Handler) -> Handler:
    @click.option("--at", metavar="WHEN", help="When it was made, if not now: 2026-03-05.")
    @click.option("--terms", metavar="TEXT", help="Conditions that go with it.")
    @click.option("--arbiter", metavar="NAME", help="Who decides if you disagree.")
    @functools.wraps(function)
    def run(session: Session, at: str, terms: str, arbiter: str, **given: Any) -> None:
        function(session, small_print=SmallPrint(at, terms, arbiter), **given)

    return run


@click.group()
def bet() -> None:
    """Record, offer and list bets; do a gut check."""


@command("add", bet)
@click.argument("words", metavar="[LINE|CLAIM]", nargs=-1)
@click.option("--yes", metavar="NAME=STAKE", multiple=True, help="Who says that it happens.")
@click.option("--no", metavar="NAME=STAKE", multiple=True, help="Who says that it does not.")
@click.option("--on", "question_id", metavar="ID", type=ID, help="A question, in place of CLAIM.")
@click.option("--option", metavar="NAME", help="With --on a choice: the option to bet on.")
@click.option("--due", metavar="DATE", help="When it is decided, if the words do not say.")
@click.option("--outcome", metavar="yes|no", help="With CLAIM: how it turned out, if it is over.")
@click.option("--says", metavar="BELIEF", help="With CLAIM: your own forecast, to record.")
@_with_small_print
def add_bet(
    session: Session,
    words: tuple[str, ...],
    yes: tuple[str, ...],
    no: tuple[str, ...],
    question_id: int | None,
    small_print: SmallPrint,
    **given: str | None,
) -> None:
    """Record a bet that you have agreed. It needs no forecast.

    \b
    In a line, whoever is named first says that it happens:
      journal bet add "Rents fall by June: my €100 v Ben €20"
      journal bet add "Ben bets me a beer that it snows by Friday"
    Or give the sides apart, and repeat one for one against several:
      journal bet add "It snows by Friday" --yes me=€5 --no Ana=€10
      journal bet add --on 3 --yes me=€5 --no Ana=€10

    Text with a $ needs single quotes, except in cmd.exe.
    """
    journal, line, due = session.journal, " ".join(words), given["due"]
    used = {name for name, value in given.items() if value}
    if question_id is not None and len(yes) == len(no) == 1 and not line and used <= {"option"}:
        done = agreed_bets.add_on(journal, question_id, yes[0], no[0], given["option"], small_print)
    elif line and yes and no and question_id is None and "option" not in used:
        fields = {"due": due, "outcome": given["outcome"], "belief": given["says"]}
        fields |= zip(("made", "conditions", "arbiter"), small_print, strict=True)
        slip = agreed_bets.slip_from(line, yes, no).with_fields(
            {k: v or "" for k, v in fields.items()}
        )
        reading = agreed_bets.read_slip(journal, slip)
        reading.required()
        done = agreed_bets.add(journal, reading)
    elif line and not (yes or no) and question_id is None and used <= {"due"}:
        reading = agreed_bets.read(journal, line, small_print, due)
        if session.is_interactive:
            if reading.pot:
                add_pot(
                    session,
                    asking.filled_pot(journal, reading.pot, due)._replace(small_print=small_print),
                )
                return
            reading = asking.agreed(journal, reading)
        done = agreed_bets.add(journal, reading)
    else:
        raise JournalError(
            "Give the bet as one line; or as a claim, or --on a question, with --yes and --no."
        )
    session.answer(
        lambda: json_output.bet(answering.find(journal, done.value.key)),
        lambda: stack(done.message, bets.agreed(done.value)),
    )


@command("pot", bet)
@click.argument("on", metavar="CLAIM|ID")
@click.argument("guesses", metavar="NAME=GUESS...", nargs=-1, required=True)
@click.option("--stake", metavar="AMOUNT", required=True, help="What each puts in: $5, a beer.")
@click.option("--due", metavar="DATE", help="When it is decided, if CLAIM does not say.")
@_with_small_print
def pot(session: Session, on: str, **given: Any) -> None:
    """Record a pot: the closest number or date, or the right option, takes it.

    \b
      journal bet pot "Sweets in the jar" --stake €2 me=400 Ana=520 Ben=610
    """
    add_pot(session, agreed_bets.TypedPot(agreed_bets.claim_or_number(on), **given))


def add_pot(session: Session, typed: agreed_bets.TypedPot) -> None:
    done = agreed_bets.add_pot(session.journal, typed)
    session.answer(
        lambda: json_output.bet(done.value), f"{done.message}\n{bet_terms.terms_of(done.value)}"
    )


@command("offer", bet)
@question_argument
@click.option("--from", "by", default=ME, metavar="NAME", help="Who offers, if not you.")
@click.option("--to", metavar="NAME", help="Who is offered it; “me” makes it hypothetical.")
@click.option(
    "--says", "their_belief", metavar="BELIEF", help="The other person's forecast, to record."
)
@click.option("--price", metavar="PROB", help="The chance of yes, if not midway between you.")
@click.option("--stake", metavar="N", help="What the offerer risks (10).")
@click.option("--against", metavar="N", help="What the other side risks, if not the fair amount.")
@click.option("--limit", metavar="N", help="The most either could lose; rewards honesty.")
@click.option("--unit", metavar="U", help="$, coffee, anything (points).")
@click.option("--option", metavar="NAME", help="On a choice: the option to bet on.")
@click.option(
    "--side", type=click.Choice(["yes", "no"]), help="The offerer's side, if not the natural one."
)
@_with_small_print
def offer(session: Session, question_id: int, **terms: Any) -> None:
    """Offer a bet on a question, at fair odds.

    Without --to, it goes to the one other forecaster, or is hypothetical if there is none.
    """
    done = offers.offer(session.journal, question_id, offers.Offer(**terms))
    made, expected, _ = done.value
    hint = muted(f"journal bet accept {made.id}, or journal bet decline {made.id}")
    session.answer(
        lambda: json_output.bet(PlacedBet(made, None), expected),
        lambda: stack(done.message, bets.proposal(done.value), hint, spaced=True),
    )


def _answer(session: Session, bet_id: int, status: Status) -> None:
    done = answering.answer(session.journal, bet_id, status)
    agreed = f"\n{bet_terms.terms_of(done.value)}" if status == "accepted" else ""
    session.answer(lambda: json_output.bet(done.value), done.message + agreed)


@command("accept", bet)
@_bet_argument
def accept(session: Session, bet_id: int) -> None:
    """Record that an offer was taken."""
    _answer(session, bet_id, "accepted")


@command("decline", bet)
@_bet_argument
def decline(session: Session, bet_id: int) -> None:
    """Record a refusal, which is kept as evidence."""
    _answer(session, bet_id, "declined")


@command("cancel", bet)
@_bet_argument
def cancel(session: Session, bet_id: int) -> None:
    """Withdraw an offer, or call off an open bet."""
    _answer(session, bet_id, "cancelled")


@command("list", bet)
@click.option("--who", metavar="NAME", help="Only those that this person is in.")
@click.option("--open", "live", is_flag=True, help="Only those still to be answered or decided.")
@click.option("--in-words", is_flag=True, help="Print each one's terms, to paste into a chat.")
def list_bets(session: Session, who: str | None, live: bool, in_words: bool) -> None:
    """List every bet, with results and totals."""
    journal = session.journal
    found = ledgers.ledger_with(journal, who)[1] if who else ledgers.ledger(journal)
    shown = [placed for placed in found.placed_bets if placed.is_live or not live]
    terms = "\n\n".join(map(bet_terms.terms_of, shown)) if in_words else ""
    session.answer(
        lambda: list(map(json_output.bet, shown)),
        (terms or (lambda: stack(bets.bet_table(shown), bets.exposure(found), spaced=True)))
        if shown
        else "None; `journal bet add` records one.",
        uncut=True,
    )


@command("check", bet)
@question_argument
def check(session: Session, question_id: int) -> None:
    """The gut check: find the odds you would really take."""
    session.require_terminal("The gut check", "use `journal bet offer ID --to me`")
    question, gut = gut_checks.start_gut_check(session.journal, question_id)
    click.echo(question.claim, err=True)
    while not gut.finished:
        gut = gut.answering(click.confirm(gut_step(gut), default=None, err=True))
    keep = click.confirm(f"{gut_result(gut)} Make that your forecast?", err=True)
    done = gut_checks.finish_gut_check(session.journal, question_id, gut, keep)
    session.answer(
        lambda: json_output.question(done.value) | {"bets_like": gut.belief}, done.message
    )
