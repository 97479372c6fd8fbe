"""Dialogs for opening a contest and entering its answers."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from journal.actions.friends import contests, standings
from journal.model.errors import JournalError
from journal.model.questions.question import Forecast
from journal.model.text import clean_name, count
from journal.parsing.friends.answers import Item
from journal.parsing.friends.contest_questions import read_questions
from journal.parsing.friends.replies import answered
from journal.parsing.result import Reading
from journal.tui.dialogs.base import Confirm, TextToCopy
from journal.tui.dialogs.batch import BatchDialog, Row
from journal.tui.dialogs.form import Form, Next, Values
from journal.tui.host import Host
from journal.tui.widgets.fields import Field
from journal.views.blocks import Block, muted, stack
from journal.views.friends import contests as pages


async def new(host: Host) -> None:
    def preview(values: Values) -> Block:
        if not values["questions"]:
            return muted("Type or paste a yes/no question on each line.")
        found = read_questions(values["questions"], host.now(), values["due"] or None)
        return count(len(found), "question")

    async def submit(values: Values) -> Next:
        if not values["closes"]:
            raise JournalError("Say when it closes.")
        typed = (values[name] for name in ("name", "questions", "closes", "due", "at"))
        done = await host.perform(partial(contests.create, host.journal, *typed))
        return partial(invite, host, done.value.contest.name)

    fields = [
        Field("name", "Name", hint="New Year 2028", drafted=True),
        Field("closes", "Closes", hint="the last day for answers: sunday, 10 January"),
        Field("due", "Decided by", hint="end of year"),
        Field("questions", "Questions", multiline=True, drafted=True),
        Field("at", "Opened on", hint="today", rare=True),
    ]
    await host.push_screen(Form("New contest", fields, submit, preview, draft="contest"))


async def invite(host: Host, name: str) -> None:
    text = pages.invitation(contests.sheet(host.journal, name))
    await host.push_screen(TextToCopy("The invitation", text, f'journal contest invite "{name}"'))


async def copy_standings(host: Host, name: str) -> None:
    found = await host.compute(partial(standings.standings, host.journal, name))
    text, printed_by = pages.as_text(found), f'journal contest standings "{name}"'
    await host.push_screen(TextToCopy("The standings", text, printed_by, at_once=True))


async def enter(host: Host, name: str) -> None:
    sheet = contests.sheet(host.journal, name)

    def read(values: Values) -> contests.ReadReply:
        return contests.read(
            sheet, values["who"], values["reply"], host.now(), values["at"] or None
        )

    def preview(values: Values) -> Block:
        reply = read(values) if values["reply"] else contests.ReadReply({})
        sent = muted(f"Sent {reply.sent}") if reply.sent and not values["at"] else None
        return stack(pages.reply(sheet, reply.items, reply.doubt), sent)

    async def submit(values: Values) -> Next | None:
        who, reply = clean_name(values["who"]), read(values)
        host.journal.moment(reply.sent)  # So that a refusal leaves the form open.
        if not reply.is_plain:
            return partial(host.push_screen, _ReplyBatch(sheet, who, reply))
        await host.perform(
            partial(contests.enter, host.journal, name, who, reply.items, reply.sent)
        )
        return None

    fields = [
        Field("who", "From", hint="their name, or me", suggest=host.names),
        Field(
            "reply",
            "Reply",
            hint="paste it as it is, or type 1. 70 2. 35",
            multiline=True,
            drafted=True,
        ),
        Field("at", "Sent", hint="now"),
    ]
    form = Form(f"A reply to {name}", fields, submit, preview, draft="reply", classes="-tall")
    await host.push_screen(form)


class _ReplyBatch(BatchDialog):
    NOUN = "answer"

    def __init__(self, sheet: contests.Sheet, who: str, reply: contests.ReadReply) -> None:
        self._sheet, self._who, self._at = sheet, who, reply.sent
        rows = {
            n: self._row(n, item)
            for n, item in reply.items.items()
            if item.problem or item.chance is not None or reply.doubt
        }
        super().__init__(f"The reply from {who}", rows, reply.doubt)

    def _row(self, number: int, item: Item) -> Row:
        question = self._sheet.questions[number]
        text = f"{number}. {question.claim}"
        if item.chance is None:
            problem = item.problem or JournalError(
                "It has no answer. Give one, or drop it to leave it blank."
            )
            return Row(text, Reading(None, problem, [], []))
        question = replace(question, forecasts=(Forecast(self._who, item.chance),))
        return Row(text, Reading(question, None, [], []))

    def fields(self, key: int) -> list[Field]:
        return [Field("line", "Chance", hint="from 0 to 100")]

    def reread(self, key: int, values: Values) -> Reading:
        return self._row(key, answered(values["line"])).reading

    def keep(self, key: int, values: Values) -> None:
        self.rows[key] = self._row(key, answered(values["line"]))
        self.show_rows()

    async def store(self) -> None:
        said = {n: row.reading.required().forecasts[0].belief for n, row in self.rows.items()}
        items = {n: Item(chance=chance) for n, chance in said.items() if isinstance(chance, float)}
        name = self._sheet.contest.name
        await self.host.perform(
            partial(contests.enter, self.journal, name, self._who, items, self._at)
        )


async def move_close(host: Host, name: str) -> None:
    async def submit(values: Values) -> None:
        await host.perform(
            partial(contests.move_close, host.journal, name, values["when"] or "now")
        )

    await host.push_screen(Form(f"Close {name}", [Field("when", "Closes", hint="now")], submit))


async def delete(host: Host, name: str) -> None:
    async def confirmed() -> None:
        await host.perform(partial(contests.delete, host.journal, name))

    about = stack(Text(name, "bold"), muted("Its questions and answers stay."))
    await host.push_screen(Confirm("Delete the contest?", about, "Delete", confirmed))
