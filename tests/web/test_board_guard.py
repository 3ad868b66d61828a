"""The board keeps off a deal in play against people."""

import pytest

from badugi.board.address import BoardAddress
from badugi.web.board_guard import is_in_play
from tests.room.harness import heads_up, table, tournament
from tests.room.test_tournaments import seated

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


def refuses(place, guest, **fields):
    return is_in_play(BoardAddress(**fields), place.room, guest.connection.visitor)


def cards_of(guest):
    return "".join(reversed(guest.state["own"]["hand"]["cards"]))


async def test_the_present_line_is_refused_however_it_is_typed(tmp_path):
    async with table(tmp_path, limit="none") as place:
        ann, bob = await heads_up(place)
        assert refuses(place, ann, players=2, line="raise call", at=-1)
        await ann.act("raise", to=ann.state["options"]["raise_to"]["most"])
        await bob.act("call")
        for line in ("raise call", "Raises to 7, calls", "all-in all-in"):
            assert refuses(place, bob, players=2, stacks="7", line=line)
        assert refuses(place, bob, players=2, line="raise call pat", at=2)
        assert not refuses(place, bob, players=2, line="call check")
        assert not refuses(place, bob, players=3, line="raise call")
        assert not refuses(place, await place.guest("a watcher"), players=2, line="raise call")


async def test_in_a_tournament_only_the_visitors_own_cards_are_refused_until_they_fold(tmp_path):
    async with tournament(tmp_path, entrants=3) as place:
        guests = await seated(place, 3)
        other, _, actor = sorted(guests, key=lambda guest: guest.has_turn)
        own = cards_of(actor)
        assert refuses(place, actor, players=3)
        assert refuses(place, actor, seat=0, hand=f"72A_{own}")
        assert not refuses(place, actor, hand=cards_of(other))
        await actor.act("fold")
        assert not refuses(place, actor, players=3, line="fold", hand=own)
        assert refuses(place, other, players=3, line="fold")


async def test_a_deal_against_bots_is_open(tmp_path):
    async with table(tmp_path, bots=["easy"]) as place:
        ann = await place.guest("ann")
        await place.wait(0)
        assert not refuses(place, ann, hand=cards_of(ann))
