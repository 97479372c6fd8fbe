"""How each kind of question is pooled, and how the rarer kinds are scored."""

from journal.model.question import KindName
from journal.scoring.kinds import choice, number, yes_no
from journal.scoring.kinds.base import Pooler

POOLERS: dict[KindName, Pooler] = {
    "yes_no": yes_no.pool,
    "choice": choice.pool,
    "number": number.pool,
}
