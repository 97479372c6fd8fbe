"""Features that the usual journal lacks, each small and large, through both interfaces."""

import csv
import random
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from journal.actions.friends import renaming
from journal.actions.journal import Journal
from journal.actions.questions import recording, resolving
from journal.model.questions.question import Forecast, Resolution
from journal.model.questions.selection import Numbers
from journal.model.questions.series import following
from journal.parsing.batch import read_lines
from journal.parsing.questions.reader import read_line
from tests.benchmarks import measure
from tests.benchmarks.measure import ESCAPE, PROGRAM, RIGHT
from tests.support import released_journal

_PEOPLE = ("I", "Ana", "Ben", "Chidi", "Dev", "Eli", "Fay", "Gus")
_THINGS = ("the ferry", "our choir", "the co-op", "Lena's bakery", "the 9:40 train", "the lido")
_FATES = ("reopens", "loses money", "makes the news", "changes hands", "doubles its prices")


def _claim(rng, number):
    return f"{rng.choice(_THINGS)} {rng.choice(_FATES)} in case {number}"


def _timer(folder):
    def timed(*words, runs=1):
        return measure.command(PROGRAM, "--db", folder / "journal.db", *words, runs=runs)

    return timed


def post(folder, size, rng):
    file = folder / "post.md"
    lines = [
        f"\n## Part {n}\n\nSome thoughts on these.\n\n" * (n % 25 == 0)
        + f"- {_claim(rng, n)}: {rng.randint(50, 99)}% {rng.choice('✅❌')} (a remark)\n"
        for n in range(size)
    ]
    file.write_text("".join(lines), encoding="utf-8")
    with measure.app(folder / "other.db") as press:
        press("i", "File")
        preview = press(str(file), "Would import")
    return {"`import`": _timer(folder)("import", file), "App: its preview": preview}


def contest(folder, size, rng):
    timed, claims = _timer(folder), [_claim(rng, n) for n in range(25)]
    (folder / "asked.txt").write_text("\n".join(claims), encoding="utf-8")
    with (folder / "form.csv").open("w", newline="", encoding="utf-8") as file:
        answers = ([f"Entrant {n}", *(rng.randint(2, 98) for _ in claims)] for n in range(size))
        csv.writer(file).writerows([["Name", *claims], *answers])
    timed("contest", "new", "Cup", folder / "asked.txt", "--closes", "2w")
    found = {"`import` of the sheet": timed("import", folder / "form.csv", "--contest", "Cup")}
    found["`contest enter`"] = timed("contest", "enter", "Cup", "me", "70 " * 25)
    found["`resolve` all 25"] = timed("resolve", "1-25", "yes")
    found["`contest standings`"] = timed("contest", "standings", "Cup", runs=3)
    found["Its page"] = timed("export", folder / "cup.html", "--contest", "Cup")
    with measure.app(folder / "journal.db") as press:
        press("4", "Contests")
        found["App: standings"] = press(RIGHT, "Answered")
    return found


def repeats(folder, size, rng):
    now, chain = datetime.now(UTC) - timedelta(days=size), []
    question = read_line("I walk to work: 60% every day", now).required()
    for _ in range(size - 1):
        now += timedelta(days=1)
        chain.append(replace(question, resolution=Resolution(rng.choice(("yes", "no")), now, now)))
        question = following(question, now.date()).adding([Forecast("me", 0.6, now)])
    with closing(Journal(folder / "journal.db")) as journal, journal.writing(create=True) as writer:
        writer.add_questions([*chain, question])
    timed = _timer(folder)
    found = {"`show` the latest": timed("show", size, runs=3), "`score`": timed("score", runs=3)}
    with measure.app(folder / "journal.db") as press:
        found["App: resolve it"] = press("y", "Resolved #")
    return found


def bets(folder, size, rng):
    lines = [
        f"{one} bets {other.replace('I', 'me')} {rng.choice(('$5', '€12.50', 'a beer'))} "
        f"that {_claim(rng, n)}"
        for n in range(size)
        for one, other in [rng.sample(_PEOPLE, 2)]
    ]
    with closing(Journal(folder / "journal.db")) as journal:
        read = read_lines("\n".join(lines), journal.now())
        recording.add_all(journal, [line.reading for line in read])
        resolving.resolve_all(journal, Numbers(tuple(range(1, size * 9 // 10))), "yes")
    timed = _timer(folder)
    timed("owner", "Kim")
    with measure.app(folder / "journal.db") as press:
        found = {"App: open Bets": press("3", "Live"), "App: cancel a bet": press("d", "Live")}
        found["App: the ledger"] = press("L", "Ana owes")
    found["`ledger --simplify`"] = timed("ledger", "--simplify", runs=3)
    found["`share`"] = timed("share", folder / "ana.json", "--to", "Ana")
    found["`settle --all`"] = timed("settle", "--all")
    return found


def share(folder, size, rng):
    """Ana's share, of whose bets you have recorded a tenth in other words."""
    claims, file = [_claim(rng, n) for n in range(size)], folder / "share.json"
    books = {
        "ana.db": ("Ana", [f"I bet Kim $5 that {claim}" for claim in claims]),
        "journal.db": ("Kim", [f"Ana bets me $5 that in time {claim}" for claim in claims[::10]]),
    }
    for name, (owner, lines) in books.items():
        with closing(Journal(folder / name)) as journal:
            renaming.set_owner(journal, owner)
            read = read_lines("\n".join(lines), journal.now())
            recording.add_all(journal, [line.reading for line in read])
    measure.run(PROGRAM, "--db", folder / "ana.db", "share", file, "--to", "Kim")
    timed = _timer(folder)
    found = {"`import --dry-run`": timed("import", file, "--dry-run", "--json", runs=3)}
    with measure.app(folder / "journal.db") as press:
        press("i", "File")
        found["App: its doubts"] = press(f"{file}\r", "both record")
        found["App: an answer"] = press("1", f"{size // 10 - 1} doubts", at_rest=False)
    found["`--answer all=same`"] = timed("import", file, "--answer", "all=same")
    return found


def upgrade(folder, size, rng):
    path = folder / "journal.db"
    released_journal(path)
    with closing(sqlite3.connect(path)) as file, file:
        for n in range(100, 100 + size):
            claim, at = _claim(rng, n), 1_600_000_000_000_000 + n * 10**9
            question = (n, f"{n:024x}", at + 10**12, at + 10**12, claim.lower(), claim)
            file.execute(
                "INSERT INTO question VALUES "
                "(?, ?, 'yes_no', NULL, 'yes', ?, ?, ?, ?, NULL, '', NULL, 'A reason')",
                question,
            )
            file.executemany(
                "INSERT INTO forecast VALUES (NULL, ?, ?, ?, 1, ?, ?, NULL, NULL, '')",
                [(f"{k}{n:023x}", n, k, at + k, rng.random()) for k in (1, 2)],
            )
    other = shutil.copy(path, folder / "other.db")
    launch = measure.launch([PROGRAM, "--db", other], ["Prediction"], {})[0]
    return {"The first command": _timer(folder)("due", "--count"), "App: first launch": launch}


def importing_in_the_app(folder, table):
    """How long keys take while a large file is read, and how long stopping it takes."""
    with measure.app(folder / "cancelled.db") as press:
        press("i", "File")
        press(f"{table}\t", "Reading")
        keys = []
        for letter in "ZQXJK":  # Each starts the reading again.
            keys.append(press(letter, letter, at_rest=False))
            press("", "Reading", at_rest=False)
        started = time.perf_counter()
        press(ESCAPE, "", at_rest=False)
        time.sleep(0.05)
        press("2", "resolves a", at_rest=False)  # Scores waits for the thread that was reading.
        stop = time.perf_counter() - started
        return {"key in an import": statistics.median(keys), "stop an import": stop}


SIZES = {
    "A post": (post, 50, 5_000),
    "A contest": (contest, 8, 3_000),
    "Daily repeats": (repeats, 30, 3_650),
    "Bets": (bets, 50, 5_000),
    "A share": (share, 50, 5_000),
    "Upgrading": (upgrade, 1_000, 100_000),
}


def print_all(folder):
    for name, (time_it, *sizes) in SIZES.items():
        results = []
        for size in sizes:
            (own := folder / f"{name} {size}".replace(" ", "-")).mkdir()
            results.append(time_it(own, size, random.Random(size)))
        print(f"{name}: {sizes[0]:,} and {sizes[1]:,}")
        for label in results[0]:
            print(f"  {label:26}", *(f"{found[label]:8.2f} s" for found in results), flush=True)
