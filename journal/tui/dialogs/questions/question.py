"""Dialogs that record and change a question."""

import os
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from journal.actions.friends import pools
from journal.actions.questions import browse, editing, recording
from journal.actions.questions.editing import Edit
from journal.actions.questions.editor import edited_notes, run_editor
from journal.model.betting.gut_check import suggested_for
from journal.model.errors import JournalError
from journal.model.friends.identity import as_me
from journal.model.questions.kinds import KINDS, kind_of
from journal.model.questions.question import Forecast, Question, SealedQuestion
from journal.model.text import ME, clean_name, clean_tags
from journal.parsing.questions.kinds import read_belief
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.result import LineDoubt, Reading
from journal.tui.dialogs.base import Notice
from journal.tui.dialogs.form import Form, Next, Values
from journal.tui.host import Host
from journal.tui.messages import Say
from journal.tui.widgets.fields import Field
from journal.views import wording
from journal.views.blocks import Block, muted, stack
from journal.views.questions import readings
from journal.views.questions.detail import detail

_MOST_SHOWN = 300
_EVERY_HINT = "never; or day, week, month, 2w"
DATE_HINT = "friday, 2w, end of year, 2028-03-05"
TAGS_HINT = "all; or any of several, as in work home"


async def new(
    host: Host,
    reading: Reading | None = None,
    store: Callable[[Reading], Awaitable[object]] | None = None,
) -> None:
    """Open the form for a prediction: empty, or filled in from a line that was not understood."""
    kinds = {kind.label: name for name, kind in KINDS.items()}
    form = reading.form if reading and reading.form else PredictionForm()

    def build(values: Values) -> Reading:
        typed = form._replace(kind=kinds[values["kind"]], who=values["who"] or ME)
        for name in values.keys() - {"kind", "who", "notes"}:
            typed = typed.with_field(name, values[name])
        built = recording.read_form(host.journal, typed)
        return recording.noted(host.journal, built, values["notes"])

    def preview(values: Values) -> Block:
        if not (values["claim"] and values["belief"]):
            return muted(
                f"A forecast of this kind looks like: {KINDS[kinds[values['kind']]].example}"
            )
        return stack(*readings.preview(build(values), host.summary))

    async def submit(values: Values) -> None:
        if store:
            await store(build(values))
        else:
            add = partial(recording.add_reading, host.journal, build(values))
            await host.perform(add, show_newest=True)

    hint = "what you expect, or the question"
    fields = [
        Field("claim", "Claim", form.claim, hint, drafted=True, selected=False),
        Field("kind", "Kind", KINDS[form.kind].label, choices=list(kinds)),
        Field("belief", "Forecast", form.belief, selected=False),
        Field("due", "Due", form.due, DATE_HINT),
        Field("tags", "Tags", " ".join(form.tags), suggest=host.tags),
        Field("who", "Whose", "" if form.who == ME else form.who, "yours", suggest=host.names),
        *([Field("reason", "Because", form.reason)] if form.reason else []),
        Field("notes", "Notes", hint="why you think so", drafted=True),
        Field("every", "Repeats", form.every, _EVERY_HINT),
    ]
    doubt = str(reading.problem) if reading and isinstance(reading.problem, LineDoubt) else ""
    # A line that is being filled in stays in the capture line, which is its draft.
    draft = "" if reading else "new"
    await host.push_screen(
        Form(
            "New prediction",
            fields,
            submit,
            preview,
            about=doubt,
            verb="Record",
            draft=draft,
            start_at=form.gap,
        )
    )


async def show(host: Host, question: Question) -> None:
    def page() -> Block:
        found = browse.detail(host.journal, question.key)
        pool = pools.pool_with(found.question, host.summary.lam) if host.summary else None
        return detail(*found, pool, host.journal.today, _MOST_SHOWN, whole_notes=True)

    await host.push_screen(Notice(f"#{question.id}", page()))


async def forecast(host: Host, question: Question, then: Next | None = None) -> None:
    def preview(values: Values) -> Block:
        if not values["belief"]:
            return muted(f"Type {kind_of(question).expects(question)}. Earlier forecasts stay.")
        belief = read_belief(question, values["belief"], host.journal.today)
        who = as_me(clean_name(values["who"] or ME), host.own_name)
        return stack(*readings.belief_preview(question, who, belief, host.summary))

    async def submit(values: Values) -> Next | None:
        who = browse.spelling(host.journal, values["who"] or ME)
        at, note = values["at"] or None, values["note"]
        done = await host.perform(
            lambda: recording.update(
                host.journal, question.key, values["belief"], who=who, at=at, note=note
            )
        )
        if who == ME and suggested_for(done.value):
            host.tell(Say(f"{done.message} That is very sure.", True, "g gut check"))
        return then

    own = question.latest_by(ME)
    standing = kind_of(question).spell(question, own.belief) if own else ""
    fields = [
        Field(
            "belief",
            "Forecast",
            hint=standing and f"now {standing}",
            suggest=[standing] if question.options else [],
        ),
        Field("who", "Whose", hint="yours", suggest=host.names),
        Field("note", "Reason", hint="what changed", drafted=True),
        Field("at", "Made", hint="now"),
    ]
    draft = f"forecast-{question.id}"
    await host.push_screen(
        Form("Forecast", fields, submit, preview, about=question.claim, draft=draft)
    )


async def keep(host: Host, question: Question) -> None:
    await host.perform(lambda: recording.keep(host.journal, question.key))


async def edit(host: Host, question: Question) -> None:
    every = question.repeats.every if question.repeats else ""
    fields = [
        Field("claim", "Claim", question.claim, drafted=True, selected=False),
        Field("due", "Due", str(question.due or ""), DATE_HINT, selected=False),
        Field("tags", "Tags", " ".join(question.tags), suggest=host.tags, selected=False),
        Field("every", "Repeats", every, _EVERY_HINT, selected=False),
        Field("notes", "Notes", question.notes, multiline=True, drafted=True),
    ]

    async def submit(values: Values) -> None:
        # Send only the changed fields, so as not to overwrite another window's change.
        new = {
            field.name: values[field.name] for field in fields if values[field.name] != field.value
        }
        tags = set(clean_tags(values["tags"].split()))
        wanted = Edit(
            claim=new.get("claim"),
            due=new.get("due"),
            every=new.get("every"),
            add_tags=sorted(tags - set(question.tags)),
            drop_tags=sorted(set(question.tags) - tags),
            notes=new.get("notes"),
            seen_notes=form.started_from["notes"],
        )
        await host.perform(lambda: editing.edit(host.journal, [question.key], wanted))

    form = Form(f"Edit #{question.id}", fields, submit, draft=f"edit-{question.id}")
    await host.push_screen(form)


async def notes(host: Host, question: Question) -> None:
    if not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        await edit(host, question)
        return

    def hand_over(file: Path) -> None:
        failure = None
        try:
            with host.suspend():
                try:
                    run_editor(file)
                except JournalError as refusal:  # Caught here, so that the app comes back.
                    failure = refusal
        except SuspendNotSupported:
            failure = JournalError("This terminal cannot hand over to an editor; press e instead.")
        if failure:
            raise failure

    with edited_notes(host.journal, question, hand_over) as edited:
        wanted = Edit(notes=edited.text, seen_notes=edited.seen)
        await host.perform(lambda: editing.edit(host.journal, [question.key], wanted))


async def correct(host: Host, question: Question) -> None:
    def label(place: int, forecast: Forecast) -> str:
        said = kind_of(question).describe(question, forecast.belief)
        return f"{place}. {wording.subject(forecast.who)} {said}, {wording.day_of(forecast.at)}"

    if isinstance(question, SealedQuestion):
        raise JournalError("Its answers are hidden until you give your own, or the contest closes.")
    if not question.forecasts:
        raise JournalError("This question has no forecast yet; add one with f.")
    keys = {
        label(place, forecast): forecast.key
        for place, forecast in reversed(list(enumerate(question.forecasts, 1)))
    }

    async def submit(values: Values) -> None:
        target = (host.journal, question.key, keys[values["which"]])
        belief, who = values["belief"] or None, values["who"] or None
        if values["how"] == "remove it":
            await host.perform(lambda: recording.remove_forecast(*target))
        else:
            await host.perform(lambda: recording.correct(*target, belief=belief, who=who))

    fields = [
        Field("belief", "Should be", hint="unchanged"),
        Field("who", "Whose", hint="unchanged", suggest=host.names),
        Field("which", "Forecast", choices=list(keys)),
        Field("how", "Action", choices=("correct it", "remove it")),
    ]
    about = muted("For slips of the finger. If you changed your mind, add a forecast with f.")
    await host.push_screen(
        Form("Correct a forecast", fields, submit, lambda _: about, about=question.claim)
    )
