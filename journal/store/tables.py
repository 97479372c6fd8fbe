"""The schema. Moments are microseconds since 1970 in UTC; amounts are hundredths.

A change here needs a migration and a new SCHEMA_VERSION.
"""

from sqlalchemy import CheckConstraint, Index, UniqueConstraint, text
from sqlmodel import Field, SQLModel

SCHEMA_VERSION = 1


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)  # The name with its case folded.
    name: str


class QuestionRow(SQLModel, table=True):
    __tablename__ = "question"
    __table_args__ = (
        CheckConstraint("claim <> ''", name="has_claim"),
        CheckConstraint("kind IN ('yes_no', 'choice', 'number')", name="known_kind"),
        CheckConstraint("kind <> 'yes_no' OR outcome IN ('yes', 'no', 'void')", name="yes_or_no"),
        CheckConstraint("(outcome IS NULL) = (known_by IS NULL)", name="outcome_known"),
        CheckConstraint("due IS date(due)", name="due_is_date"),
        Index("question_open", "due", "outcome", sqlite_where=text("outcome IS NULL")),
        Index("question_resolved", "known_by", sqlite_where=text("known_by IS NOT NULL")),
    )

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    kind: str
    due: str | None
    outcome: str | None
    resolved_at: int | None
    known_by: int | None
    # Long text comes last, so that reading the columns above never has to step over it.
    search: str
    claim: str
    options: str | None
    unit: str
    stamps: str | None
    notes: str


class TagRow(SQLModel, table=True):
    __tablename__ = "tag"
    __table_args__ = (
        UniqueConstraint("question_id", "name"),
        Index("tag_name", "name", "question_id"),
    )

    id: int = Field(primary_key=True)
    question_id: int = Field(foreign_key="question.id")
    name: str


class ForecastRow(SQLModel, table=True):
    __tablename__ = "forecast"
    __table_args__ = (
        CheckConstraint("probability BETWEEN 0 AND 1", name="is_probability"),
        CheckConstraint("(probability IS NULL) <> (belief IS NULL)", name="one_belief"),
        UniqueConstraint("question_id", "key"),
        # Holds all that scoring reads, in the order it wants.
        Index("forecast_order", "question_id", "position", "person_id", "at", "probability"),
        Index("forecast_person", "person_id", "question_id"),
    )

    id: int = Field(primary_key=True)
    key: str
    question_id: int = Field(foreign_key="question.id")
    position: int
    person_id: int = Field(foreign_key="person.id")
    at: int | None
    probability: float | None
    belief: str | None  # JSON, for beliefs that are more than one number.
    stamps: str | None
    note: str


class BetRow(SQLModel, table=True):
    __tablename__ = "bet"
    __table_args__ = (
        CheckConstraint("price > 0 AND price < 1", name="finite_odds"),
        CheckConstraint("yes_stake > 0 AND no_stake > 0", name="real_stakes"),
        CheckConstraint("coalesce(yes_id, no_id) IS NOT NULL", name="has_bettor"),
        CheckConstraint("offered_to IN ('yes', 'no')", name="known_side"),
        CheckConstraint(
            "status IN ('offered', 'accepted', 'declined', 'cancelled')", name="known_status"
        ),
    )

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    question_id: int = Field(foreign_key="question.id", index=True)
    claim: str
    due: str | None
    backs: str
    price: float
    yes_id: int | None = Field(foreign_key="person.id")
    yes_stake: int
    no_id: int | None = Field(foreign_key="person.id")
    no_stake: int
    unit: str
    offered_to: str
    offered_at: int
    status: str
    stamps: str | None


class PaymentRow(SQLModel, table=True):
    __tablename__ = "payment"
    __table_args__ = (CheckConstraint("amount > 0", name="real_amount"),)

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    payer_id: int = Field(foreign_key="person.id")
    payee_id: int = Field(foreign_key="person.id")
    amount: int
    unit: str
    at: int
    stamps: str | None


class DeletionRow(SQLModel, table=True):
    __tablename__ = "deletion"

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    at: int
    question_id: int


class ChangeRow(SQLModel, table=True):
    __tablename__ = "change"
    __table_args__ = (
        CheckConstraint("state IN ('done', 'undone', 'dropped')", name="known_state"),
        Index("change_state", "state"),
    )

    id: int = Field(primary_key=True)
    at: int
    state: str
    question_id: int | None
    summary: str
    steps: bytes  # What reverses the change, or repeats it once undone.


METADATA = SQLModel.metadata
people = METADATA.tables["person"]
questions = METADATA.tables["question"]
tags = METADATA.tables["tag"]
forecasts = METADATA.tables["forecast"]
bets = METADATA.tables["bet"]
payments = METADATA.tables["payment"]
deletions = METADATA.tables["deletion"]
changes = METADATA.tables["change"]
