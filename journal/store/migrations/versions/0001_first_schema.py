"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "change",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=True),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("steps", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint("state IN ('done', 'undone', 'dropped')", name="known_state"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("change_state", "change", ["state"], unique=False)
    op.create_table(
        "deletion",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "person",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "question",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("due", sa.String(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("resolved_at", sa.Integer(), nullable=True),
        sa.Column("known_by", sa.Integer(), nullable=True),
        sa.Column("search", sa.String(), nullable=False),
        sa.Column("claim", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=True),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("stamps", sa.String(), nullable=True),
        sa.Column("notes", sa.String(), nullable=False),
        sa.CheckConstraint("claim <> ''", name="has_claim"),
        sa.CheckConstraint(
            "kind <> 'yes_no' OR outcome IN ('yes', 'no', 'void')", name="yes_or_no"
        ),
        sa.CheckConstraint("kind IN ('yes_no', 'choice', 'number')", name="known_kind"),
        sa.CheckConstraint("(outcome IS NULL) = (known_by IS NULL)", name="outcome_known"),
        sa.CheckConstraint("due IS date(due)", name="due_is_date"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index(
        "question_open",
        "question",
        ["due", "outcome"],
        unique=False,
        sqlite_where=sa.text("outcome IS NULL"),
    )
    op.create_index(
        "question_resolved",
        "question",
        ["known_by"],
        unique=False,
        sqlite_where=sa.text("known_by IS NOT NULL"),
    )
    op.create_table(
        "bet",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("claim", sa.String(), nullable=False),
        sa.Column("due", sa.String(), nullable=True),
        sa.Column("backs", sa.String(), nullable=False),
        sa.Column("price", sa.Float(), nullable=False),
        sa.Column("yes_id", sa.Integer(), nullable=True),
        sa.Column("yes_stake", sa.Integer(), nullable=False),
        sa.Column("no_id", sa.Integer(), nullable=True),
        sa.Column("no_stake", sa.Integer(), nullable=False),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("offered_to", sa.String(), nullable=False),
        sa.Column("offered_at", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("stamps", sa.String(), nullable=True),
        sa.CheckConstraint("offered_to IN ('yes', 'no')", name="known_side"),
        sa.CheckConstraint(
            "status IN ('offered', 'accepted', 'declined', 'cancelled')", name="known_status"
        ),
        sa.CheckConstraint("coalesce(yes_id, no_id) IS NOT NULL", name="has_bettor"),
        sa.CheckConstraint("price > 0 AND price < 1", name="finite_odds"),
        sa.CheckConstraint("yes_stake > 0 AND no_stake > 0", name="real_stakes"),
        sa.ForeignKeyConstraint(
            ["no_id"],
            ["person.id"],
        ),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
        ),
        sa.ForeignKeyConstraint(
            ["yes_id"],
            ["person.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index(op.f("ix_bet_question_id"), "bet", ["question_id"], unique=False)
    op.create_table(
        "forecast",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=True),
        sa.Column("probability", sa.Float(), nullable=True),
        sa.Column("belief", sa.String(), nullable=True),
        sa.Column("stamps", sa.String(), nullable=True),
        sa.Column("note", sa.String(), nullable=False),
        sa.CheckConstraint("(probability IS NULL) <> (belief IS NULL)", name="one_belief"),
        sa.CheckConstraint("probability BETWEEN 0 AND 1", name="is_probability"),
        sa.ForeignKeyConstraint(
            ["person_id"],
            ["person.id"],
        ),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("question_id", "key"),
    )
    op.create_index(
        "forecast_order",
        "forecast",
        ["question_id", "position", "person_id", "at", "probability"],
        unique=False,
    )
    op.create_index("forecast_person", "forecast", ["person_id", "question_id"], unique=False)
    op.create_table(
        "payment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("payer_id", sa.Integer(), nullable=False),
        sa.Column("payee_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("stamps", sa.String(), nullable=True),
        sa.CheckConstraint("amount > 0", name="real_amount"),
        sa.ForeignKeyConstraint(
            ["payee_id"],
            ["person.id"],
        ),
        sa.ForeignKeyConstraint(
            ["payer_id"],
            ["person.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "tag",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("question_id", "name"),
    )
    op.create_index("tag_name", "tag", ["name", "question_id"], unique=False)
