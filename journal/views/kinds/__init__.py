"""How each kind of question looks, on screen and in JSON."""

from typing import Any

from journal.model.question import KindName, Question
from journal.views.kinds.base import KindView
from journal.views.kinds.choice import ChoiceView
from journal.views.kinds.number import NumberView
from journal.views.kinds.yes_no import YesNoView

_VIEWS: dict[KindName, KindView[Any]] = {
    "yes_no": YesNoView(),
    "choice": ChoiceView(),
    "number": NumberView(),
}


def view_of(question: Question) -> KindView[Any]:
    return _VIEWS[question.kind]
