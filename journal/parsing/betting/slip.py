"""The fields of a bet and of a pot as text, whether read from a line or typed into their forms."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from journal.model.errors import UNKNOWN
from journal.model.text import ME

SLIP_LABELS = {
    "claim": "The claim",
    "yes": "Wins if so",
    "yes_stake": "  and risks",
    "no": "Wins if not",
    "no_stake": "  and risks",
    "due": "Decided by",
    "outcome": "Decided yet",
    "made": "Made on",
    "conditions": "Conditions",
    "arbiter": "Arbiter",
    "belief": "Your forecast",
}


class SlipSide(NamedTuple):
    # One name, or several with commas between them, each of whom has a bet of their own.
    who: str = ""
    stake: str = ""

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in self.who.split(",") if name.strip()]


class Slip(NamedTuple):
    claim: str = ""
    # Who wins if it happens, and who wins if not, each with what they risk.
    yes: SlipSide = SlipSide(ME)
    no: SlipSide = SlipSide()
    due: str = ""
    # "yes" or "no" for a bet that is already decided.
    outcome: str = ""
    made: str = ""
    conditions: str = ""
    arbiter: str = ""
    tags: Sequence[str] = ()
    # The writer's own forecast, if the line ends in one.
    belief: str = ""
    # True for double or nothing, where the stakes are whatever the two owe each other.
    doubles_debt: bool = False
    # The field to ask for, if the line was not understood.
    gap: str = ""

    def fields(self) -> dict[str, str]:
        """Return the text of each field in SLIP_LABELS."""
        sides = {"yes": self.yes.who, "yes_stake": self.yes.stake}
        sides |= {"no": self.no.who, "no_stake": self.no.stake}
        return {name: sides[name] if name in sides else getattr(self, name) for name in SLIP_LABELS}

    def with_fields(self, changed: Mapping[str, str]) -> "Slip":
        typed: dict[str, Any] = self.fields() | dict(changed)
        for side in ("yes", "no"):
            typed[side] = SlipSide(typed[side], typed.pop(f"{side}_stake"))
        return self._replace(**typed)

    def swapped(self) -> "Slip":
        """Return the slip with each person, and their stake, on the other side."""
        return self._replace(yes=self.no, no=self.yes)

    def arguments(self) -> list[str]:
        """Return the arguments with which `bet add` records this."""
        words = [" ".join([self.claim or UNKNOWN, *(f"#{tag}" for tag in self.tags)])]
        for option, side in (("--yes", self.yes), ("--no", self.no)):
            for name in side.names or [UNKNOWN]:
                words += [option, f"{name}={side.stake or UNKNOWN}"]
        options = {"due": self.due, "outcome": self.outcome, "at": self.made, "says": self.belief}
        for name, value in (options | {"terms": self.conditions, "arbiter": self.arbiter}).items():
            words += [f"--{name}", value] if value else []
        return words


class PotForm(NamedTuple):
    claim: str = ""
    stake: str = ""
    # Each is NAME=GUESS.
    guesses: Sequence[str] = ()

    def arguments(self) -> list[str]:
        """Return the arguments with which `bet pot` records this."""
        guesses = self.guesses or [f"{ME}={UNKNOWN}", f"{UNKNOWN}={UNKNOWN}"]
        return [self.claim or UNKNOWN, "--stake", self.stake or UNKNOWN, *guesses]
