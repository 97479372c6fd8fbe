"""The errors that users see."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path

# Control characters, bidirectional overrides and lone surrogates can all corrupt a terminal.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Stands in a suggested command for what the user has yet to say.
UNKNOWN = "?"


def printable(text: str) -> str:
    """Return the text with each control character replaced by a visible stand-in, such as ␛."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda m: chr(0x2400 + ord(m[0])) if m[0] < " " else "\ufffd", text)


def quoted(text: str, limit: int = 60) -> str:
    """Return a user's words in quotation marks, on one line and cut to `limit` characters."""
    text = " ".join(text[: limit * 4].split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"


class Fix(Enum):
    """What would mend a refusal, where the command line and the app do it differently.

    An "About" comment says what `JournalError.about` holds for that fix.
    """

    REWRITE_LINE = auto()  # About: the user's line in each form that would work.
    UPDATE_INSTEAD = auto()  # About: the question's number and the belief.
    NAME_SCALE = auto()
    SCALE_IS_TENTHS = auto()
    NAME_DATE_ORDER = auto()
    SAY_WHAT_RIGHT_MEANS = auto()
    SAY_WHAT_MARK_MEANS = auto()  # About: the mark.
    SAY_WHEN_MADE = auto()
    FILL_SLIP = auto()  # About: the arguments of `bet add`, as far as they are known.
    MAKE_POT = auto()  # About: the arguments of `bet pot`, likewise.
    NAME_COLUMNS = auto()  # About: the fields.
    NAME_OUTCOME_COLUMN = auto()
    MATCH_COLUMN = auto()  # About: a column's heading, then the likeliest questions, numbered.
    NAME_YOURSELF = auto()
    NAME_OWNER = auto()
    DO_NOT_NAME_YOURSELF = auto()
    CLAIM_EXPORT = auto()
    SKIP_BAD_ROWS = auto()
    REPLACE_FILE = auto()
    RESTORE = auto()
    RESTORE_OR_START_AFRESH = auto()  # About: the backup, and its folder.
    LIST_BACKUPS = auto()
    IMPORT_INSTEAD = auto()
    LIST_QUESTIONS = auto()
    LIST_BETS = auto()
    LIST_DELETED = auto()
    UNDELETE = auto()  # About: the question's number.
    LIST_DOUBTS = auto()
    ANSWER_DOUBTS = auto()  # About: two answers to the first doubt, each as ROW=ANSWER.


FixWording = Callable[[Fix, Sequence[str]], str]


class JournalError(Exception):
    """A refusal to show the user. Without a `fix`, the cause itself says what to do."""

    def __init__(self, cause: str, fix: Fix | None = None, about: Sequence[str] = ()) -> None:
        super().__init__(printable(" ".join(cause.split())))
        self.fix, self.about = fix, about
        # A sentence to show after the error, such as where the user's text was kept.
        self.remark = ""

    def worded(self, wording: FixWording) -> str:
        text = str(self)
        if self.fix:
            fix = wording(self.fix, self.about)
            text = f"{text} {fix}" if fix[0].isupper() else f"{text.rstrip('.')}; {fix}."
        return printable(f"{text} {self.remark}".strip())


class Doubt(JournalError):
    """The input could mean two things, and guessing might store the wrong one."""


class LostJournalError(JournalError):
    """The file is missing or empty, though its backups show that it was in use."""

    def __init__(self, path: Path, state: str, backup: Path) -> None:
        self.state, self.backup = state, backup
        super().__init__(
            f"{path} is {state}, but it has backups",
            Fix.RESTORE_OR_START_AFRESH,
            (backup.name, backup.parent.name),
        )
