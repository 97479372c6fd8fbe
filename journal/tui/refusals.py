"""Refusals as the app words them: the fix is a field or a key."""

from collections.abc import Sequence

from journal.model.errors import Fix, JournalError

FIXES = {
    Fix.REWRITE_LINE: "Write it like “{0}”.",
    Fix.NAME_SCALE: "add % signs, or say which under Scale",
    Fix.SCALE_IS_TENTHS: "convert it to percent, or if 7 means 70% set Scale to tenths",
    Fix.NAME_DATE_ORDER: "press enter to say which",
    Fix.SAY_WHAT_RIGHT_MEANS: "press enter to say which",
    Fix.SAY_WHAT_MARK_MEANS: "Press enter to say.",
    Fix.SAY_WHEN_MADE: "you can say when under Made on",
    Fix.FILL_SLIP: "Enter opens its slip.",
    Fix.MAKE_POT: "Record it from the capture line, or with p in Bets (3).",
    Fix.UPDATE_INSTEAD: "f on #{0} updates it",
    Fix.NAME_COLUMNS: "say which it is under Columns, as {columns}",
    Fix.NAME_OUTCOME_COLUMN: "name it under Columns (ctrl+o), as outcome=…",
    Fix.MATCH_COLUMN: "Press enter to say.",
    Fix.NAME_OWNER: "give yours in the “From” field",
    Fix.NAME_YOURSELF: "say which is you in the “You are” field",
    Fix.DO_NOT_NAME_YOURSELF: "empty the “You are” field",
    Fix.CLAIM_EXPORT: "if it is your own, from another computer, set Journal export to “my own”",
    Fix.SKIP_BAD_ROWS: "or drop it",
    Fix.REPLACE_FILE: "pick another name, or set Replace to yes",
    Fix.RESTORE: "R brings back a backup",
    Fix.RESTORE_OR_START_AFRESH: "R brings one back, or move {1} away to start afresh",
    Fix.LIST_BACKUPS: "empty this field to pick one of the backups",
    Fix.IMPORT_INSTEAD: "name another file, or read this one in with i",
    Fix.LIST_QUESTIONS: "the Journal (1) lists them",
    Fix.LIST_BETS: "Bets (3) lists them",
    Fix.LIST_DELETED: "“Deleted questions” in ctrl+p lists those that can come back",
    Fix.UNDELETE: "“Deleted questions” in ctrl+p brings it back",
    Fix.LIST_DOUBTS: "open the file again",
    Fix.ANSWER_DOUBTS: "Press enter to answer.",
}


def for_app(refusal: JournalError) -> str:
    return refusal.worded(word_fix)


def word_fix(fix: Fix, about: Sequence[str]) -> str:
    return FIXES[fix].format(*about, columns="; ".join(f"{name}=…" for name in about))
