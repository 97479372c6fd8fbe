"""Telling a file's format from its content, and handing it to the right reader."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from journal.formats import json_export
from journal.formats.readers import records
from journal.formats.readers.documents import post
from journal.formats.readers.file_content import FileContent
from journal.formats.readers.other_apps import fatebook, manifold, metaculus, predictionbook
from journal.formats.readers.tables import any_table, contest_sheet, grid, person_columns, workbook
from journal.formats.readers.tables.columns import field_named, find_header
from journal.formats.readers.tables.grid import Grid
from journal.formats.readers.text import decode
from journal.model.errors import Fix, JournalError
from journal.model.sync.importing import ImportOptions, ParsedFile, Progress
from journal.model.text import listed, pick
from journal.parsing.line_ends import LINE_LIMIT, read_ends

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_UNREADABLE = {
    b"{\\rtf": "This is a rich text (RTF) file; save it as plain text or a web page.",
    b"%PDF": "This is a PDF; copy its predictions into a text file.",
}
# The rule under a Markdown table's header, or the tag that opens a list or table.
_MARKUP = re.compile(r"^[ >]*\|? ?:?-+:? ?\|[-:| ]+\r?$|\A\s*<|^\s*<(?:table|[uo]l)\b", re.M | re.I)


def read(data: bytes, options: ImportOptions, now: datetime, progress: Progress) -> ParsedFile:
    content = FileContent(options, now, progress)
    if data.startswith(b"SQLite format 3"):
        raise JournalError("This is a database, which cannot be imported", Fix.RESTORE)
    for start, refusal in _UNREADABLE.items():
        if data.startswith(start):
            raise JournalError(refusal)
    if data.startswith((b"PK\x03\x04", _OLD_EXCEL)):
        members = {} if data.startswith(_OLD_EXCEL) else grid.zip_members(data)
        if metaculus.recognises(members):
            return metaculus.read(members, content)
        content.hides_percent_signs = "workbook.xml" not in members
        return _read_workbook(workbook.read_sheets(data, members), content)
    text, content.how["Encoding"] = decode(data)
    if fenced := re.fullmatch(r"```\w*(\r?\n.*)```\s*", text, re.S):  # As pasted from a chat.
        text = fenced[1]
    if records.is_json(text):
        return _read_json(text, content)
    if records.is_yaml(text):
        return _read_records(records.list_in(records.load_yaml(text)), content)
    return _read_text(text, content)


def tables_in(data: bytes, has_header: Callable[[Grid], object]) -> Iterator[Grid]:
    """Yield each table that the file can be read as, whatever its columns mean."""
    if data.startswith((b"PK\x03\x04", _OLD_EXCEL)):
        members = {} if data.startswith(_OLD_EXCEL) else grid.zip_members(data)
        sheets = workbook.read_sheets(data, members).values()
        yield from (sheet.grid for sheet in sheets if not sheet.is_hidden)
        return
    text = decode(data).text
    if records.is_json(text):
        yield grid.from_records(records.list_in(records.load_json(text)))
    elif records.is_yaml(text):
        yield grid.from_records(records.list_in(records.load_yaml(text)))
    else:
        for separator in grid.SEPARATORS:
            if has_header(grid.head_of(text, separator)):
                yield grid.from_text(text, separator)


def _read_grid(cells: Grid, content: FileContent) -> ParsedFile | None:
    if (header := fatebook.find_header(cells)) is not None:
        return fatebook.read(cells[header:], content)
    predictionbook.refuse_csv(cells, content.options)
    kind = any_table.add(cells, content)
    content.is_contest_sheet = kind == any_table.CONTEST_SHEET
    if kind:
        cells.clear()  # The questions need the memory that the rows hold.
    return content.finish(kind) if kind else None


def _read_workbook(sheets: dict[str, workbook.Sheet], content: FileContent) -> ParsedFile:
    wanted = content.options.sheet
    visible = [name for name, sheet in sheets.items() if sheet.grid and not sheet.is_hidden]
    names = [pick(wanted, sheets, "a sheet of this file")] if wanted else visible
    for name in names:
        others = [other for other in visible if other != name]
        unread = f" (not read: {listed(others)}; name a sheet to read another)" if others else ""
        content.how["Sheet"] = name + unread
        if reading := _read_grid(sheets[name].grid, content):
            return reading
    raise any_table.refusal(sheets[names[0]].grid if names else [], content.options)


def _read_json(text: str, content: FileContent) -> ParsedFile:
    if json_export.recognises(text):
        return json_export.read(text)
    document = records.load_json(text)
    if isinstance(document, dict):
        if "journal" in document and "format" in document:
            return json_export.read(text)
        if predictionbook.recognises(document):
            return predictionbook.read(document, content)
    manifold.refuse_account(document)
    is_one_market = manifold.recognises([document])
    return _read_records([document] if is_one_market else records.list_in(document), content)


def _read_records(found: list[Any], content: FileContent) -> ParsedFile:
    if manifold.recognises(found):
        return manifold.read(found, content)
    if len(found) > 1 and _is_title(found[0]):
        found = found[1:]
    cells = grid.from_records(found)
    if reading := _read_grid(cells, content):
        return reading
    raise any_table.refusal(cells, content.options)


def _is_title(record: object) -> bool:
    """Return whether a JSON or YAML object has a title but no probability, so is no prediction."""
    keys = list(record) if isinstance(record, dict) else []
    return "title" in keys and "probability" not in map(field_named, keys)


def _read_text(text: str, content: FileContent) -> ParsedFile:
    looks_tabular: Grid = []
    for separator in () if _is_markup(text) else grid.SEPARATORS:
        head = grid.head_of(text, separator)
        predictionbook.refuse_csv(head, content.options)
        head = person_columns.as_rows(head, content.options) or head
        header = find_header(head, content.options)
        header = contest_sheet.find_header(head) if header is None else header
        if _is_table(head, header) and (
            reading := _read_grid(grid.from_text(text, separator, content.progress), content)
        ):
            return reading
        if not looks_tabular and grid.is_rectangular(head):
            looks_tabular = head
    # Lines that happen to have equally many commas may be capture lines after all.
    first = text.lstrip().partition("\n")[0][:LINE_LIMIT]
    if looks_tabular and not (_ends_in_percentage(first) or re.match(r"[-*] |1[.)] ", first)):
        raise any_table.refusal(looks_tabular, content.options)
    return post.read(text, content)


def _is_markup(text: str) -> bool:
    """Return whether the text has HTML or a Markdown table, other than in a quoted CSV cell."""
    found = _MARKUP.search(text) if "|" in text or "<" in text else None
    return found is not None and not re.search(r'[,;\t]"[^"]*\Z', text[: found.start()][-9999:])


def _is_table(head: Grid, header: int | None) -> bool:
    """Return whether `head`, a file's first rows, is a table and not prose that has commas.

    `header` is the position of the row that looks like a header, or None if no row does.
    """
    if header is None:
        return False
    below = head[header + 1 :]
    has_bullets = sum(bool(re.match(r"[-*] |\d+[.)] |#+ ", row.cells[0])) for row in below)
    fitting = sum(len(row.cells) > 1 for row in below)
    is_terse = all(len(cell.split()) < 3 for cell in head[header].cells)
    return fitting == len(below) or (not has_bullets and (is_terse or 2 * fitting >= len(below)))


def _ends_in_percentage(line: str) -> bool:
    """Return whether the line ends in a percentage that is not a cell of its own."""
    *_, word, last = [None, None, *read_ends(line).tokens]
    if word is None or last is None:
        return False
    return last.has("PERCENT") and not word.has(",", ";") and word.end < last.start
