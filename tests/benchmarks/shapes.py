"""Invented journals to time, as CSV."""

import csv
import random
from datetime import UTC, datetime, timedelta

_HEADER = ("id", "question", "forecaster", "probability", "date", "due", "resolved", "outcome")
_THINGS = ("The tender", "Our allotment", "The 京都 trip", "My exam", "The crèche", "The lease")
_FATES = ("goes through", "is delayed", "costs 10% more", "beats its record", "is called off")
_TAGS = ("work", "home", "money", "sport", "town", "health")
_START = datetime(2016, 1, 1, tzinfo=UTC)


def write(path, questions, forecasters, note_length=0, seed=7):
    """`forecasters(rng)` names who forecasts each question, in order."""
    rng = random.Random(seed)
    with path.open("w", newline="", encoding="utf-8") as file:
        out = csv.writer(file)
        out.writerow((*_HEADER, "tags", "notes"))
        for number in range(questions):
            truth, opened = rng.random(), _START + timedelta(days=3300 * number / questions)
            due = (opened + timedelta(days=rng.randint(14, 280))).date()
            ending = (
                ("", "") if number % 10 == 9 else (due, "yes" if rng.random() < truth else "no")
            )
            claim = f"{rng.choice(_THINGS)} {rng.choice(_FATES)} (entry {number + 1})"
            notes = " ".join(rng.choices(_FATES, k=note_length // 13))
            people, tag = forecasters(rng), rng.choice(_TAGS)
            for turn, who in enumerate(people):
                said = round(min(max(rng.gauss(truth, 0.13), 0), 1), 2)
                at = (opened + timedelta(days=3 * turn / len(people))).isoformat(timespec="seconds")
                out.writerow(
                    (number, claim, who, said, at, due, *ending, tag, "" if turn else notes)
                )


def with_friends(rng):
    return ["me", *rng.choices(("me", "Ana", "Ben", "Chidi"), k=rng.randrange(3))]


def usual(path, questions):
    """One to three forecasts a question, by you and three friends; a tenth are still open."""
    write(path, questions, with_friends)


ODD = {
    "3,000 people": lambda path: write(
        path, 50, lambda rng: ["me", "Ana", *(f"Entrant {n}" for n in range(2998))]
    ),
    "5,000 updates": lambda path: write(path, 1, lambda rng: ["me", "Ana"] * 2500),
    "long notes": lambda path: write(path, 1000, with_friends, note_length=50_000),
}
