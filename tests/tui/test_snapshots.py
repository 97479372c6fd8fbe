"""Every view and dialog at 80x24, on the demo journal. JOURNAL_SNAPSHOTS=update rewrites them."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from journal.actions import demo
from journal.actions.journal import Journal
from journal.views.scores.sections import PAGES
from tests.support import posix_only

FOLDER = Path(__file__).with_name("snapshots")
NOW = datetime(2027, 1, 5, 12, tzinfo=UTC)
# The keys that lead to each screen. A list is typed in one go, and the screen settles between.
SCREENS = {
    "capture": [[*"The roof is done by Friday 80% #home"]],
    "capture-doubt": [[*"60-70% that the board approves", "enter"]],
    "capture-how-sure": [[*"The board probably approves", "enter"]],
    "capture-slip": [[*"I bet Ana €10 that the ferry runs on Friday", "enter"]],
    "journal": [["escape"]],
    "journal-open": [["escape", "l"]],
    "journal-resolved": [["escape", "l", "l"]],
    "search": [["escape", "/", *"cow"]],
    "detail": [["escape", "enter"]],
    "detail-number": [["escape", "/", *"cow", "enter", "enter"]],
    "detail-choice": [["escape", "/", *"autumn", "enter", "enter"]],
    **{
        name: [["escape", key]]
        for name, key in {
            "new": "A",
            "forecast": "f",
            "resolve": "r",
            "postpone": "p",
            "review": "w",
            "note": "N",
            "tags": "G",
            "sort": "s",
            "marked": "*",
            "edit": "e",
            "correct": "c",
            "delete": "d",
            "offer": "b",
            "gut-check": "g",
            "round": "t",
            "pool": "P",
            "history": "H",
            "import": "i",
            "export": "x",
            "share": "F",
            "restore": "R",
            "purge": "X",
            "owner": "O",
            "help": "?",
            "palette": "ctrl+p",
            "bets": "3",
            "people": "4",
            "practice": "5",
        }.items()
    },
    "answer": [["escape", "b", "enter"]],
    "round-turn": [["escape", "t", "enter"]],
    **{
        f"scores-{page.split()[0].lower()}": [["escape", "2", *"l" * at]]
        for at, page in enumerate(PAGES)
    },
    "scores-filter": [["escape", "2", "f"]],
    "scores-questions": [["escape", "2", "l"], ["enter"]],
    "settle": [["escape", "3"], ["s"]],
    "square-all": [["escape", "3"], ["S"]],
    "bets-all": [["escape", "3"], ["l"]],
    "bet-add": [["escape", "3"], ["b", *"I bet Ana €10 that the ferry runs"]],
    "pot": [["escape", "3"], ["p"]],
    "capture-bet": [[*"Rents fall by June: my $100 v Ben's $20"]],
    "ledger": [["escape", "3"], ["L"]],
    "pooling": [["escape", "4", "h"]],
    "contests": [["escape", "4"], ["l"]],
    "contest-new": [["escape", "4"], ["n"]],
    "contest-invitation": [["escape", "4"], ["l"], ["v"]],
    "contest-reply": [["escape", "4"], ["l"], ["e", *"Dev", "tab", *"1. 70 2. 60-70 4. 5"]],
    "person": [["escape", "4"], ["enter"]],
    "rename": [["escape", "4"], ["r"]],
    "compare": [["escape", "4"], ["c"]],
    "compared": [["escape", "4"], ["c", "enter"]],
}

pytestmark = posix_only  # They show local times, and only POSIX lets a test set the zone.


@pytest.fixture
def clock():
    return lambda: NOW


@pytest.fixture
def demo_journal(tmp_path_factory, path):
    made = tmp_path_factory.getbasetemp() / "demo.db"
    if not made.exists():
        journal = Journal(made, lambda: NOW)
        demo.fill(journal)
        journal.close()
    shutil.copy(made, path)


@pytest.mark.parametrize("name", SCREENS)
async def test_the_screen_is_as_recorded(launch, demo_journal, name):
    async with launch() as user:
        await user.sees("Brier")
        for keys in SCREENS[name]:
            await user.settle()
            await user.press(*keys)
        await user.settle()
        shown = "".join(line.rstrip() + "\n" for line in user.screen.splitlines())
    file = FOLDER / f"{name}.txt"
    if os.environ.get("JOURNAL_SNAPSHOTS") == "update":
        file.write_text(shown, encoding="utf-8")
    assert shown == file.read_text(encoding="utf-8")
