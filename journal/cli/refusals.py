"""Refusals as the command line words them: the fix is an option or a command."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence

from journal.model.errors import UNKNOWN, Fix, JournalError

FIXES = {
    Fix.REWRITE_LINE: "Write it like {lines}",
    Fix.NAME_SCALE: "add % signs, or say which with --scale percent or --scale fraction",
    Fix.SCALE_IS_TENTHS: "convert it to percent, or if 7 means 70% say so with --scale tenths",
    Fix.NAME_DATE_ORDER: "say which with --day-first or --month-first",
    Fix.SAY_WHAT_RIGHT_MEANS: "say which with --right-means happened or --right-means correct",
    Fix.SAY_WHAT_MARK_MEANS: (
        "Say which with --mark {0}=yes, no, void, open, right or wrong{more_marks}."
    ),
    Fix.SAY_WHEN_MADE: "--at says when the forecasts were made",
    Fix.FILL_SLIP: "Check this, {fill}and run it: {bet}",
    Fix.MAKE_POT: "Check this, {fill}and run it: {pot}",
    Fix.UPDATE_INSTEAD: "Update it with {update}, or leave out the words of updating.",
    Fix.NAME_COLUMNS: "say which it is with {columns}",
    Fix.NAME_OUTCOME_COLUMN: "name it with --map outcome=COLUMN",
    Fix.MATCH_COLUMN: "Say which with --map NUMBER=COLUMN, or leave it out with --skip-bad.",
    Fix.NAME_OWNER: "give yours with `journal owner NAME`",
    Fix.NAME_YOURSELF: "say which is you with --me NAME",
    Fix.DO_NOT_NAME_YOURSELF: "leave --me out",
    Fix.CLAIM_EXPORT: "if it is your own, from another computer, say so with --mine",
    Fix.SKIP_BAD_ROWS: "or leave such rows out with --skip-bad",
    Fix.REPLACE_FILE: "pick another name, or replace it with --force",
    Fix.RESTORE: "`journal restore` brings back a backup",
    Fix.RESTORE_OR_START_AFRESH: (
        "`journal restore {0}` brings back the newest, or move {1} away to start afresh"
    ),
    Fix.LIST_BACKUPS: "`journal backup --list` names the backups",
    Fix.IMPORT_INSTEAD: "name another file, or read this one in with `journal import`",
    Fix.LIST_QUESTIONS: "`journal list` shows the numbers",
    Fix.LIST_BETS: "`journal bet list` shows the numbers",
    Fix.LIST_DELETED: "`journal list --deleted` shows those that can come back",
    Fix.UNDELETE: "`journal undelete {0}` brings it back",
    Fix.LIST_DOUBTS: "--dry-run lists them",
    Fix.ANSWER_DOUBTS: "Answer with --answer {0} or --answer {1}; --dry-run lists every doubt.",
}


def for_command_line(refusal: JournalError) -> str:
    return refusal.worded(word_fix)


def word_fix(fix: Fix, about: Sequence[str]) -> str:
    columns = " ".join(f"--map {name}=COLUMN" for name in about)
    lines = " or ".join(_command("add", [line]) for line in about)
    more_marks = f"; and likewise for {' and '.join(about[1:])}" if about[1:] else ""
    is_unfinished = any(UNKNOWN in (word, *word.split("=", 1)) for word in about)
    return FIXES[fix].format(
        *about,
        columns=columns,
        lines=lines,
        more_marks=more_marks,
        fill=f"fill in each {UNKNOWN}, " if is_unfinished else "",
        bet=_command("bet add", about),
        pot=_command("bet pot", about),
        update=_command("update", about),
    )


def _command(name: str, words: Sequence[str]) -> str:
    def spelled(quote: Callable[[str], str]) -> str:
        plain = re.compile(r"--[a-z]+|[0-9]+")
        return f"`journal {name} {' '.join(w if plain.fullmatch(w) else quote(w) for w in words)}`"

    if sys.platform != "win32":
        return spelled(_for_unix_shell)
    # cmd.exe knows only double quotes. PowerShell takes them too, but treats these signs specially.
    if set("".join(words)).isdisjoint('$`"“”„'):
        return spelled(_for_cmd)
    return f"{spelled(_for_cmd)} (in PowerShell, {spelled(_for_powershell)})"


def _for_cmd(line: str) -> str:
    """Quote the line for cmd.exe, doubling quotation marks and the backslashes before them."""
    return '"' + re.sub(r'\\+(?="|$)', r"\g<0>\g<0>", line).replace('"', '""') + '"'


def _for_powershell(line: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", line) + "'"


def _for_unix_shell(line: str) -> str:
    """Quote the line, in double quotes where that safely avoids escaping an apostrophe."""
    if "'" in line and set(line).isdisjoint('"`\\!'):
        return '"' + line.replace("$", "\\$") + '"'
    return shlex.quote(line)
