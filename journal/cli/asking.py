"""Settling a line at the terminal: how sure, which reading, the gap in a form, or a bet's slip."""

import signal
from collections.abc import Callable, Container

import click

from journal.actions.betting import agreed_bets
from journal.actions.journal import Journal
from journal.actions.questions import recording
from journal.cli.prompts import ask_which
from journal.model.betting.bet_terms import slip_lines
from journal.model.errors import JournalError, printable, quoted
from journal.model.questions.probability import NEXT_DIGIT_WAIT, percent_of_keys
from journal.parsing.betting.guesses import split_guesses
from journal.parsing.betting.slip import SLIP_LABELS, PotForm, Slip
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.result import Reading

_ENTER = ("\r", "\n")
_LABELS = {"belief": "How likely, or what range", "who": "Whose", "every": "Repeats"}


def settled(
    journal: Journal, reading: Reading, read: Callable[[str], Reading], at: str | None
) -> Reading:
    """Ask until the reading is a prediction, an agreed bet, or a pot. `read` reads a new line."""
    while True:
        if reading.choices:
            _say(str(reading.problem))
            lines = [answer.line for answer in reading.choices]
            picked = ask_which([*lines, "a bet" if reading.slip else "something else"])
            if picked < len(lines):
                reading = read(lines[picked])
                continue
        if reading.slip:
            return agreed(journal, reading)
        form = reading.form
        if reading.problem is None or form is None:
            return reading
        if reading.needs_belief and (belief := _how_sure(reading, form)):
            reading = read(form._replace(belief=belief).line())
        else:
            reading = _filled_gap(journal, reading, form, read, at)


def _say(text: str) -> None:
    click.echo("\n".join(map(printable, text.splitlines())), err=True)


def _key(among: Container[str]) -> str:
    while (key := click.getchar()) not in among:
        if key in ("q", "\x1b", ""):
            raise click.Abort
    return key


def _typed(label: str, value: str) -> str:
    return str(click.prompt(label, default=printable(value), show_default=bool(value), err=True))


def _how_sure(reading: Reading, form: PredictionForm) -> str:
    """Return the chance for the key that is pressed, or "" if the user would rather type one."""
    _say(f"{quoted(form.claim)}\n{reading.problem}")
    _say("Press 1 to 9 for 10% to 90%, 0 for 100%, or enter to type a figure.")
    digits = _key([*map(str, range(101)), *_ENTER]).strip()
    while digits and (following := _key_within(NEXT_DIGIT_WAIT)).isdecimal():
        digits += following
    return digits and percent_of_keys(digits)


def _key_within(seconds: float) -> str:
    """Return the next key, or "" if none is pressed in time. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        return ""

    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return click.getchar()
    except TimeoutError:
        return ""
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _filled_gap(
    journal: Journal,
    reading: Reading,
    form: PredictionForm,
    read: Callable[[str], Reading],
    at: str | None,
) -> Reading:
    if not (reading.choices or reading.needs_belief):
        _say(str(reading.problem))
    old = getattr(form, form.gap)
    typed = _typed(
        _LABELS.get(form.gap, form.gap.title()), old if isinstance(old, str) else " ".join(old)
    )
    form = form.with_field(form.gap, typed)
    # A new belief may be of another kind, which reading it in a line finds out.
    if form.gap == "belief" and typed:
        as_line = read(form.line())
        if as_line.question and as_line.question.claim == form.claim:
            return as_line
    return recording.read_form(journal, form, at)


def agreed(journal: Journal, reading: Reading) -> Reading:
    """Show a bet's slip, and return its reading once the user agrees to it."""
    slip, doubt = agreed_bets.completed(journal, reading), reading.problem
    if doubt and not reading.choices and agreed_bets.read_slip(journal, slip).question:
        _say(str(doubt))
    while True:
        reading = agreed_bets.read_slip(journal, slip)
        if reading.problem:
            assert reading.slip
            _say(f"{quoted(slip.claim)}\n{reading.problem}" if slip.claim else str(reading.problem))
            slip = _edited(slip, reading.slip.gap)
            continue
        _say("\n".join(slip_lines(reading.required(), reading.bets)))
        _say("Press enter to agree, s to swap the sides, e to edit, or q to leave it.")
        key = _key(["s", "e", *_ENTER])
        if key in _ENTER:
            return reading
        if key == "s":
            slip = slip.swapped()
        else:
            for field in ("claim", "yes", "yes_stake", "no", "no_stake", "due", "outcome"):
                slip = _edited(slip, field)


def _edited(slip: Slip, field: str) -> Slip:
    return slip.with_fields({field: _typed(SLIP_LABELS[field], slip.fields()[field])})


def filled_pot(journal: Journal, form: PotForm, due: str | None) -> agreed_bets.TypedPot:
    """Ask for a pot's fields, offering what was read, until they make a pot."""
    claim, stake, guesses = form.claim, form.stake, ", ".join(form.guesses)
    _say("That looks like a pot.")
    while True:
        claim, stake = _typed("On", claim), _typed("Each puts in", stake)
        guesses = _typed("Guesses, as me=400, Ana=520", guesses)
        typed = agreed_bets.TypedPot(claim, stake, split_guesses(guesses), due)
        try:
            agreed_bets.propose_pot(journal, typed)
        except JournalError as refusal:
            _say(str(refusal))
        else:
            return typed
