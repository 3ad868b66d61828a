"""Which of the runner's queues each heavy question joins. test_runner.py tries the queues."""

import asyncio

import pytest
from fastapi import HTTPException

import badugi as bg
from badugi.web.coach import jobs
from tests.web.serving import ask, running
from tests.web.sockets import Player, cookie, new_table
from tests.web.test_review import entry

_SPOT = "topic=opening&players=6&seed=1"


class NamingRunner:
    async def run(self, visitor, call, *, at_table=False):
        raise HTTPException(418, "the queue for play" if at_table else "the queue for study")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running(tmp_path_factory.mktemp("site"), runner=NamingRunner(), speed=100) as server:
        yield server.url


@pytest.mark.parametrize(
    "path",
    [
        "/bomb?rule_seed=7654",
        "/bomb/offline?rule_seed=7655",
        "/api/solver/spot?line=raise",
        "/api/odds/equity?hand=As2h3d4c&hand=5s6h7d8c",
        f"/api/train/spot?{_SPOT}",
        f"/api/train/study?{_SPOT}",
        "/api/review/stats",
        "/api/tables/any/log",
    ],
)
def test_study_stays_off_the_tables_process_and_out_of_a_hints_way(site, path):
    assert "the queue for study" in ask("GET", site + path).text.lower()


def test_a_file_is_not_even_split_in_the_tables_process(site):
    answer = ask("POST", f"{site}/api/upload/review", content=b"# no deal\n")
    assert answer.json() == {"error": "the queue for study"}


@pytest.mark.parametrize("path", ["entry", "entered"])
def test_an_entry_is_not_replayed_in_the_tables_process(site, path):
    answer = ask("POST", f"{site}/api/review/{path}", json=entry("fold", "fold"))
    assert answer.json() == {"error": "the queue for study"}


def test_a_worker_keeps_no_answer_about_a_long_deal(monkeypatch):
    asked = []
    monkeypatch.setattr("badugi.coach.grade", lambda view, *_, **__: asked.append(view))
    deal = bg.Deal(bg.Rules(limit="none"), [9999, 9998], seed=1)
    short = deal.view(deal.actor)
    for _ in range(200):
        deal.apply(bg.Raise(deal.options.raise_to[0]))
    long = deal.view(deal.actor)
    for view in (short, short, long, long):
        jobs._grade(view, bg.Fold(), "quick")
    assert asked == [short, long, long]


def test_a_hint_goes_ahead_of_study(site):
    async def hint():
        table_id = new_table(site, "ann", bots=["easy"], start=True)
        ann = await Player.connect(site, table_id, "ann")
        async with ann.socket:
            while not ann.has_turn:
                await ann.receive()
            return ask("GET", f"{site}/api/coach/hint/{table_id}", headers=cookie("ann"))

    assert asyncio.run(hint()).json() == {"error": "the queue for play"}
