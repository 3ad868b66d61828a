"""Which of the runner's queues each heavy question joins. test_runner.py tries the queues."""

import asyncio

import pytest
from fastapi import HTTPException

from tests.web.serving import ask, running
from tests.web.sockets import Player, cookie, new_table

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
    ],
)
def test_study_stays_off_the_tables_process_and_out_of_a_hints_way(site, path):
    assert "the queue for study" in ask("GET", site + path).text.lower()


def test_a_hint_goes_ahead_of_study(site):
    async def hint():
        table_id = new_table(site, "ann", bots=["easy"], start=True)
        ann = await Player.connect(site, table_id, "ann")
        async with ann.socket:
            while not ann.has_turn:
                await ann.receive()
            return ask("GET", f"{site}/api/coach/hint/{table_id}", headers=cookie("ann"))

    assert asyncio.run(hint()).json() == {"error": "the queue for play"}
