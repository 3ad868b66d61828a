"""All that a person has here, as a whole: merging it into a profile, a download, and deleting."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from badugi.coach.drill_progress import decode_progress
from badugi.errors import BadugiError
from badugi.room.clubs.directory import Clubs
from badugi.room.profiles.directory import Profiles
from badugi.room.room import Room
from badugi.store import belongings, deal_owners, deals, tables
from badugi.store.clubs import details, of_member
from badugi.store.database import StoreReader
from badugi.store.profiles import Device, Profile

EXPORT_VERSION = 1


async def merge(room: Room, guest: str, visitor: str) -> None:
    """Raises `OverQuota` before anything has moved. What is cut short can be done again."""
    await run_in_threadpool(belongings.check_may_merge, room.store, guest, visitor)
    await room.hand_over(guest, visitor)  # first, so that no later deal ends as the guest's
    await run_in_threadpool(belongings.merge, room.store, guest, visitor, _join_progress)


def _join_progress(ours: bytes, theirs: bytes) -> bytes:
    return decode_progress(ours).joined_with(decode_progress(theirs)).model_dump_json().encode()


async def delete(room: Room, profiles: Profiles, clubs: Clubs, visitor: str) -> None:
    """The profile itself goes last, so that its holder can do again what is cut short."""
    organised = [it.club for it in of_member(room.store, visitor) if it.is_organiser]
    for club in organised:
        if details(room.store, club.id, visitor).members == 1:
            await clubs.close(club)
    await run_in_threadpool(_make_nameless, room, visitor)  # while the rosters have the names
    await room.forget(visitor)
    await run_in_threadpool(_make_nameless, room, visitor)  # in any deal that ended meanwhile
    await run_in_threadpool(deals.delete, room.store, visitor, deals.Filter())
    await profiles.delete(visitor)
    for club in organised:
        await room.recheck_access(club=club.id)  # another member may be its organiser now


def _make_nameless(room: Room, visitor: str) -> None:
    """The rosters are asked too, since the visitor may have deleted their own deals."""
    names = deal_owners.names_at_tables(room.store, visitor)
    for id in [id for id, _ in tables.joined_by(room.store, visitor)]:
        with suppress(BadugiError):  # the game is damaged
            if player := room.stored(id).roster.find(visitor):
                names.add((id, player.name))
    deal_owners.make_nameless(room.store, visitor, names)


def export(store: StoreReader, profile: Profile, devices: Sequence[Device]) -> Iterator[str]:
    """One JSON object, a piece at a time. Each deal is on a line of its own."""
    head = {
        "format": "badugi-profile",
        "version": EXPORT_VERSION,
        "profile": {"id": profile.id, "name": profile.name, "created": profile.created},
        "devices": [{"label": it.label, "added": it.added, "seen": it.seen} for it in devices],
    }
    yield json.dumps(head).removesuffix("}")
    for table, rows in belongings.exported_tables(store, profile.visitor):
        yield f',\n"{table}": {json.dumps(rows)}'
    yield ',\n"deals": ['
    separator = "\n"
    for batch in filter(None, belongings.exported_deals(store, profile.visitor)):
        yield separator + ",\n".join(map(json.dumps, batch))
        separator = ",\n"
    yield "\n]}\n"
