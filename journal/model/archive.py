"""A whole journal as one value, and the rules for merging two of them."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from journal.model.bet import Bet, Payment
from journal.model.question import VOID, Forecast, Question, in_time_order

Record = TypeVar("Record", Question, Forecast, Bet, Payment)

_NEVER = datetime.min.replace(tzinfo=UTC)
# The fields that can change after a record is made.
CHANGEABLE: dict[type, tuple[str, ...]] = {
    Question: ("claim", "due", "tags", "notes", "resolution"),
    Forecast: ("who", "belief", "note"),
    Bet: ("status", "yes", "no"),
    Payment: ("payer", "payee"),
}


@dataclass(frozen=True, slots=True)
class Deletion:
    """The trace of a deleted question or forecast, so that no import brings it back."""

    key: str
    at: datetime
    # A deleted question's number is never given to another.
    question_id: int = 0


@dataclass(frozen=True)
class Archive:
    questions: tuple[Question, ...] = ()
    bets: tuple[Bet, ...] = ()
    payments: tuple[Payment, ...] = ()
    deletions: tuple[Deletion, ...] = ()


def changed(record: Record, at: datetime, **values: Any) -> Record:
    """`record` with new values, and a stamp on each that differs."""
    stamps = {name: at for name, value in values.items() if getattr(record, name) != value}
    return replace(record, **values, stamps={**record.stamps, **stamps})


def newest_fields(ours: Record, theirs: Record) -> Record:
    """Merge two copies of a record field by field: the later change wins."""
    newer = {
        name: at
        for name, at in theirs.stamps.items()
        if name in CHANGEABLE[type(ours)] and at > ours.stamps.get(name, _NEVER)
    }
    if not newer:
        return ours
    values = {name: getattr(theirs, name) for name in newer}
    return replace(ours, **values, stamps={**ours.stamps, **newer})


def filled_in(ours: Question, theirs: Question) -> Question:
    """Take what `ours` lacks. What the user set or cleared has a stamp, and is left alone."""
    here, there = ours.resolution, theirs.resolution
    only_undated = here and there and here.outcome == there.outcome and there.at and not here.at
    values: dict[str, Any] = {
        "resolution": there if only_undated else here or there,
        "due": ours.due or theirs.due,
        "notes": ours.notes or theirs.notes,
        "tags": tuple(sorted({*ours.tags, *theirs.tags})),
    }
    news = {n: v for n, v in values.items() if n not in ours.stamps and v != getattr(ours, n)}
    return replace(ours, **news) if news else ours


def differences(ours: Question, theirs: Question) -> list[str]:
    """The fields in which `theirs` says something that `ours` does not."""
    here, there = (q.resolution and q.resolution.at for q in (ours, theirs))
    # A day's slack, since a date without a time moves with the zone it is read in.
    redated = here and there and abs(here - there) > timedelta(days=1)
    differs = {
        "claim": ours.claim != theirs.claim,
        "due": theirs.due not in (None, ours.due),
        "tags": not set(theirs.tags) <= set(ours.tags),
        "notes": theirs.notes not in ("", ours.notes),
        "resolution": theirs.outcome not in (None, ours.outcome) or redated,
    }
    return [name for name in differs if differs[name]]


def merge_question(ours: Question, theirs: Question, deleted: dict[str, Deletion]) -> Question:
    forecasts = {forecast.key: forecast for forecast in ours.forecasts}
    for forecast in theirs.forecasts:
        forecasts[forecast.key] = newest_fields(forecasts.get(forecast.key, forecast), forecast)
    kept = [forecast for key, forecast in forecasts.items() if key not in deleted]
    # If each side deleted a different half, the question still needs its forecasts.
    return replace(
        filled_in(newest_fields(ours, theirs), theirs),
        forecasts=in_time_order(kept or list(forecasts.values())),
    )


def outlives(question: Question, bets: list[Bet], deletion: Deletion) -> bool:
    """Whether a question deleted on one computer was still in use on the other."""
    moments = [*question.stamps.values(), *(f.at for f in question.forecasts if f.at)]
    moments += [at for bet in bets for at in (bet.offered_at, *bet.stamps.values())]
    at_stake = question.outcome != VOID and any(bet.binding for bet in bets)
    return at_stake or max(moments, default=_NEVER) > deletion.at
