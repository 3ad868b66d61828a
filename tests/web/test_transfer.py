"""Files that take the runner more than one batch."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest

import badugi as bg
from badugi.history import Record, export, read_text, to_phh
from badugi.store import deals, quota
from badugi.web.review import files
from badugi.web.runner import Busy, Errands
from tests.web.test_review import entry

PADDING = f"# {'x' * 70}\n" * 1000  # more than a batch of text


@pytest.fixture(scope="module")
def record():
    deal = bg.Deal(bg.Rules(), [9, 9], seed=1)
    deal.apply(bg.Fold())
    return Record(deal.events, ["Ann", "Bob"], seat=0)


def numbered(record, count):
    return "".join(export((replace(record, id=str(n + 1)) for n in range(count)), to="phh"))


def upload(client, text):
    answer = client.post("/api/upload/review", content=text).raise_for_status()
    return [json.loads(line) for line in answer.text.splitlines()]


def before_each_job(monkeypatch, interfere):
    """Calls `interfere` with the job's number, from 0, and the request's errands."""
    run, numbers = Errands.run, iter(range(100))

    async def interfered(work, *arguments):
        interfere(next(numbers), work)
        return await run(work, *arguments)

    monkeypatch.setattr(Errands, "run", interfered)


def test_twins_are_told_from_repeats_across_batches(client, record):
    text = re.sub(r"hand = \d+\n", "", to_phh(record)) + PADDING
    *batches, last = upload(client, f"[1]\n{text}[2]\n{text}[1]\n{text}")
    assert [line["added"] for line in batches] == [1, 2, 2]
    assert (last["added"], last["known"], last["done"]) == (2, 1, True)


@pytest.mark.parametrize("count", [deals.BATCH, deals.BATCH + 1])
def test_an_export_goes_on_from_batch_to_batch(client, record, count):
    upload(client, text := numbered(record, count))
    assert client.get("/api/review/export?to=phh&order=best").text == text


def test_a_full_queue_refuses_a_new_file_but_only_delays_one_under_way(client, record, monkeypatch):
    def refuse_some(number, _):
        if number in (0, 2):
            raise Busy(503, "the server is busy")

    monkeypatch.setattr(files, "_SECONDS_BEFORE_RETRY", 0)
    text = numbered(record, 2 * deals.BATCH)
    before_each_job(monkeypatch, refuse_some)
    assert upload(client, text) == [{"error": "the server is busy"}]
    assert upload(client, text)[-1]["added"] == 2 * deals.BATCH
    before_each_job(monkeypatch, refuse_some)
    assert client.get("/api/review/export?to=stars").status_code == 503
    again = read_text(client.get("/api/review/export?to=stars").text)
    assert [it.key for it in again] == [it.key for it in read_text(text)]


def test_an_export_goes_on_past_a_deal_that_is_deleted_meanwhile(client, record, monkeypatch):
    def delete_two(number, work):
        for gone in records[deals.BATCH - 1 : deals.BATCH + 1] if number == 1 else ():
            deals.delete(client.app.state.room.store, work.visitor, deals.Filter(key=gone.key))

    upload(client, text := numbered(record, deals.BATCH + 3))
    records = list(read_text(text))
    before_each_job(monkeypatch, delete_two)
    exported = list(read_text(client.get("/api/review/export?to=phh").text))
    assert exported == records[: deals.BATCH] + records[-2:]


def test_imports_and_entries_share_a_visitors_quota(client, record, monkeypatch):
    monkeypatch.setattr(quota, "EACH_VISITOR", 150_000)  # between one batch and two
    *_, last = upload(client, text := numbered(record, 2 * deals.BATCH))
    assert "delete some to make room" in last["error"]
    kept = client.get("/api/review/total").json()["deals"]
    assert 0 < kept < 2 * deals.BATCH
    monkeypatch.setattr(quota, "EACH_VISITOR", 50_000)
    enter = partial(client.post, "/api/review/entered", json=entry("fold", "fold"))
    assert "delete some to make room" in enter().json()["error"]
    client.post("/api/review/delete", json={"count": kept})
    assert enter().status_code == 200

    client.cookies.clear()  # a new visitor has a new quota, but the database has a bound too
    monkeypatch.setattr(quota, "WHOLE_DATABASE", 10_000)
    assert "takes in no more deals" in upload(client, text[: text.index("[2]")])[-1]["error"]
    monkeypatch.setattr(quota, "WHOLE_DATABASE", 2**30)
    monkeypatch.setattr(quota, "SPARE_DISK", 2**60)
    assert "no room" in enter().json()["error"]
    assert client.get("/api/review/total").json()["deals"] == 0
