"""A prediction's fields as text, whether read from a line or typed into the form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from journal.model.questions.question import KindName
from journal.model.text import ME


class PredictionForm(NamedTuple):
    claim: str = ""
    kind: KindName = "yes_no"
    belief: str = ""
    who: str = ME
    tags: Sequence[str] = ()
    due: str = ""
    every: str = ""
    reason: str = ""
    # A name and a figure for each further person who forecast it.
    others: Sequence[tuple[str, str]] = ()
    # The field to ask for, if the line was not understood.
    gap: str = ""

    def with_field(self, name: str, typed: str) -> "PredictionForm":
        changed: dict[str, Any] = {name: typed.split() if name == "tags" else typed}
        return self._replace(**changed)

    def line(self) -> str:
        """Return the line "CLAIM: BELIEF because REASON #tag", which reads back the same."""
        reason = f" because {self.reason}" if self.reason else ""
        if self.others:
            said = [(self.who, self.belief), *self.others]
            speakers = ", ".join(
                f"I say {p}" if who == ME else f"{_mention(who)} says {p}" for who, p in said
            )
            return f"{speakers} that {self.claim}{reason}{self._replace(who=ME).markers()}"
        joint = " | " if "|" in self.belief else ": "
        return f"{self.claim}{joint}{self.belief}{reason}{self.markers()}"

    def markers(self) -> str:
        """Return the person, the tags, the due date and the repeat, as a line ends with them."""
        markers = [_mention(self.who)] if self.who != ME else []
        markers += [f"#{tag}" for tag in self.tags]
        markers += [f"due {self.due}"] if self.due else []
        markers += [f"repeats every {self.every}"] if self.every else []
        return "".join(f" {marker}" for marker in markers)


def _mention(name: str) -> str:
    return f"@{name}" if name.isalnum() and name[0].isalpha() else f'@"{name}"'
