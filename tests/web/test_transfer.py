"""Files that take the runner more than one batch."""

import json
import re
from dataclasses import replace

import pytest

import badugi as bg
from badugi.history import Record, export, read_text, to_phh
from badugi.store import deals
from badugi.web.review import files
from badugi.web.runner import Busy, Errands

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


def test_an_export_breaks_off_if_its_deals_are_deleted(client, record, monkeypatch):
    def delete_all(number, work):
        if number == 1:
            deals.delete(client.app.state.room.store, work.visitor, deals.Filter())

    upload(client, numbered(record, deals.BATCH + 1))
    before_each_job(monkeypatch, delete_all)
    with pytest.raises(RuntimeError) as broken:  # the answer had begun
        client.get("/api/review/export?to=phh")
    assert "deleted while" in str(broken.value.__cause__)
