"""Everyone in the journal: their record, rank and balance, and how best to pool them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from journal.actions import betting
from journal.actions.evidence import Evidence, evidence
from journal.actions.journal import Journal
from journal.actions.scores import Comparison, Report, compare, report
from journal.model.ledger import Ledger
from journal.model.scope import Scope
from journal.model.text import ME
from journal.scoring import rules
from journal.scoring.arrays import sums
from journal.scoring.crowd import RuleScore
from journal.scoring.intervals import FEWEST, Estimate
from journal.scoring.skill import PRIOR_QUESTIONS


class Skill(NamedTuple):
    knowledge: float
    noise: float
    # Their noise over the group's.
    relative_noise: float
    questions: int


@dataclass(frozen=True)
class Person:
    name: str
    scored: int
    brier: float | None
    edge: Estimate | None
    rank: int | None
    balance: dict[str, Decimal]
    skill: Skill | None


@dataclass(frozen=True)
class Profile:
    person: Person
    report: Report
    ledger: Ledger
    against_me: Comparison | None


@dataclass(frozen=True)
class Backtest:
    n: int
    lam: float
    rules: dict[str, RuleScore]
    skills: dict[str, Skill]


def everyone(journal: Journal) -> list[Person]:
    """In order of rank, then of how much they have forecast."""
    return journal.kept("everyone", lambda: _everyone(journal))


def profile(journal: Journal, name: str) -> Profile:
    who, ledger = betting.dealings(journal, name)
    person = next(person for person in everyone(journal) if person.name == who)
    against_me = None if who == ME else compare(journal, ME, who)
    return Profile(person, report(journal, Scope(who)), ledger, against_me)


def backtest(journal: Journal) -> Backtest:
    known = evidence(journal)
    return Backtest(known.crowd.n, known.crowd.lam(), known.crowd.backtest, _skills(known))


def _everyone(journal: Journal) -> list[Person]:
    known, balances = evidence(journal), betting.ledger(journal).balances()
    edges, skills = dict(known.ranking), _skills(known)
    firsts, size = known.yes_no.firsts(), max(known.ids.values()) + 1
    scored = sums(firsts.person, size=size)
    briers = rules.brier(firsts.value, known.questions.happened[firsts.question])
    totals = sums(firsts.person, briers, size)
    ranks = {s.person: rank for rank, s in enumerate(known.ranking, 1) if s.edge.n >= FEWEST}
    people = [
        Person(
            name,
            int(scored[at]),
            float(totals[at] / scored[at]) if scored[at] else None,
            edges.get(at),
            ranks.get(at),
            balances.get(name, {}),
            skills.get(name),
        )
        for name, at in ((name, known.ids[name]) for name in known.people)
    ]
    return sorted(people, key=lambda p: (p.rank is None, p.rank, p.name != ME, -p.scored))


def _skills(known: Evidence) -> dict[str, Skill]:
    """Only for people whose own history outweighs the prior."""
    skills = known.crowd.weighted.skills
    judged = np.flatnonzero(skills.questions >= PRIOR_QUESTIONS).tolist()
    usual = float(skills.noise[skills.questions > 0].mean()) if judged else 1.0
    return {
        known.names[at]: Skill(
            float(skills.knowledge[at]),
            float(skills.noise[at]),
            float(skills.noise[at]) / usual,
            int(skills.questions[at]),
        )
        for at in judged
    }
