import csv
import io
import json
import stat
from dataclasses import replace

import icalendar
import pytest
from markdown_it import MarkdownIt

from journal.actions import betting, demo, exporting, history, record, renaming
from journal.actions.journal import Journal
from journal.model.errors import JournalError
from tests.support import AWKWARD, archive, content, import_text

TABLE = "id,question,probability,date,outcome\n1,A,60%,2026-01-01,\n2,B,70%,2026-01-01,no\n"


def exported(journal, ending="json"):
    return exporting.render(journal, ending).value


@pytest.fixture
def other(tmp_path, clock):
    opened = Journal(tmp_path / "other.db", clock)
    yield opened
    opened.close()


def sync(one, other):
    plan = import_text(other, exported(one))
    import_text(one, exported(other))
    return plan


def test_a_later_version_adds_what_is_new_and_reports_conflicts(journal):
    import_text(journal, TABLE)
    later = TABLE.replace("01,\n", "01,yes\n").replace("70%", "75%").replace(",no", ",yes")
    plan = import_text(journal, later + "1,A,90%,2026-02-01,yes\n3,C,5%,,\n")
    assert (len(plan.added), plan.forecasts, plan.resolutions, len(plan.conflicts)) == (1, 2, 1, 2)
    found = [([f.belief for f in q.forecasts], q.outcome) for q in archive(journal).questions]
    assert found == [([0.6, 0.9], "yes"), ([0.7], "no"), ([0.05], None)]


def test_importing_again_respects_what_was_done_since(journal, path, zone):
    import_text(journal, TABLE + "".join(",(private),50%,,\n" for _ in range(30)))
    record.delete(journal, 1)
    record.reopen(journal, 2)
    record.edit(journal, 3, claim="Reworded")
    before = content(path)
    assert len(before["question"]) == 31
    zone("Asia/Tokyo")
    import_text(journal, TABLE + "".join(",(private),50%,,\n" for _ in range(30)))
    assert content(path) == before


def test_an_import_is_one_undo(journal, path):
    record.add(journal, "Mine 50%")
    before = content(path)
    import_text(journal, TABLE)
    history.undo(journal)
    assert content(path) == before


def test_a_forecast_on_an_undated_resolution_is_late(journal):
    import_text(journal, TABLE)
    question = record.update(journal, 2, "0%").value
    assert [question.is_late(forecast) for forecast in question.forecasts] == [False, True]


def test_csv_reads_back_and_holds_no_formula(journal, other):
    demo.fill(journal)
    for text in (*AWKWARD, "+1", "-2 apples", "@x", "'=quoted"):
        number = record.add(journal, f"{text}: 0.1% @=who #-tag", note=f"{text}\nmore").value.id
        record.update(journal, number, "100%", note=text)
    record.resolve(journal, record.add(journal, "Low: -5..-1.5 =u").value.id, "-3")
    record.resolve(journal, record.add(journal, "Who | =A 10% | Other 20%").value.id, "=A")
    data = exported(journal, "csv")
    cells = {cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-5", "-1.5", "-3"}

    def essence(of):
        return [
            replace(
                q, stamps={}, forecasts=tuple(replace(f, key="", stamps={}) for f in q.forecasts)
            )
            for q in archive(of).questions
        ]

    import_text(other, data)
    assert essence(other) == essence(journal)
    plan = import_text(journal, data)
    assert (plan.added, plan.revised, plan.conflicts) == ([], [], [])


def test_the_review_and_the_calendar(journal):
    record.add(journal, "<script>x</script> | *a* ![b](http://example.org): 80%")
    record.resolve(journal, 1, "yes")
    record.add(journal, "Open; with, commas: 50% due 2031-03-05")
    record.add(journal, "No date: 50%")
    page = MarkdownIt().enable("table").render(exported(journal, "md").decode())
    assert "<td>&lt;script&gt;x&lt;/script&gt; | *a* ![b](http://example.org)</td>" in page
    assert "<h2>2027</h2>" in page
    assert "Brier score 0.040" in page
    (event,), (again,) = (
        icalendar.Calendar.from_ical(exported(journal, "ics")).events for _ in "12"
    )
    assert (str(event.start), event["summary"]) == ("2031-03-05", "Resolve: Open; with, commas")
    assert event["uid"] == again["uid"]


def test_an_export_is_private_and_replaces_nothing_unasked(journal, path, tmp_path):
    record.add(journal, "Mine 50%")
    target = exporting.export(journal, tmp_path / "out.json").value
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    with pytest.raises(JournalError, match="--force"):
        exporting.export(journal, target)
    with pytest.raises(JournalError, match="the journal itself"):
        exporting.export(journal, path, force=True, ending="json")
    with pytest.raises(JournalError, match="Cannot write"):
        exporting.export(journal, tmp_path / "missing" / "out.csv")


def test_two_computers_converge_field_by_field(journal, other):
    for line in ("Shared 50% @Sam", "Deleted 50%", "Disputed 50%"):
        record.add(journal, line)
    sync(journal, other)
    record.resolve(journal, 1, "yes")
    renaming.rename(journal, "Sam", "Samuel")
    record.delete(journal, 2)
    record.edit(journal, 3, claim="Earlier wording")
    record.add(journal, "Only here 10%")
    record.edit(other, 1, add_tags=["there"])
    record.edit(other, 3, claim="Later wording")
    record.add(other, "Only there 20%")
    assert len(sync(journal, other).conflicts) == 2
    here, there = (
        {q.key: replace(q, id=0) for q in archive(side).questions} for side in (journal, other)
    )
    assert here == there
    assert [q.claim for q in here.values()] == [
        "Shared",
        "Later wording",
        "Only here",
        "Only there",
    ]
    shared = next(iter(here.values()))
    assert (shared.outcome, shared.tags, shared.forecasts[0].who) == ("yes", ("there",), "Samuel")


def test_a_deletion_elsewhere_never_erases_an_accepted_bet(journal, other):
    record.add(journal, "Shared 70%")
    sync(journal, other)
    betting.offer(other, 1, betting.Offer(to="Sam"))
    betting.answer(other, 1, "accepted")
    record.delete(journal, 1)
    sync(journal, other)
    for side in (journal, other):
        assert [bet.status for bet in archive(side).bets] == ["accepted"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer version"),
        ('"belief": 0.5', '"belief": 5', "not a probability"),
        ('"belief": 0.5', '"belief": [0.5]', "not a probability"),
        ('"claim": "Mine"', '"claim": "\\u001b[2J"', "should be"),
        ('"kind": "yes_no"', '"kind": "other"', "kind"),
        ('Z", "note"', '", "note"', "zone"),
    ],
)
def test_an_edited_export_must_keep_the_rules(journal, other, old, new, cause):
    record.add(journal, "Mine 50%")
    text = json.dumps(json.loads(exported(journal)))
    with pytest.raises(JournalError, match=cause):
        import_text(other, text.replace(old, new))
