"""A club's past results: listing them, adding one of real cards, and striking one."""

from datetime import time
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.room.clubs.dates import day_at, moment
from badugi.room.refusals import Refused
from badugi.room.results.by_hand import MAX_ENTRIES, TypedResult
from badugi.room.results.days import span_of
from badugi.room.results.standings import PersonData, person_data
from badugi.store import clubs, past_results, results
from badugi.store.clubs import Membership
from badugi.store.database import StoreReader
from badugi.store.past_results import Result, Span
from badugi.store.profiles import Profile
from badugi.store.results import Heading, NoteAction, ResultKind
from badugi.web.club_roles import ClubMember, ClubOrganiser
from badugi.web.pages.seasons import the_season
from badugi.web.visitors import TheProfiles, TheRoom

router = APIRouter()
_RESULTS = "/api/clubs/{club_id}/results"
_PAGE, _LINES_IN_LIST = 10, 3
_LARGEST = 2**53
_NOON = time(12)  # a result stays on its day if the club moves to a nearby time zone
_TITLES = {"tournament": "Tournament", "cash": "Cash game"}


class ResultLineData(PersonData):
    place: int | None
    score: float
    deals: int | None


class ResultNote(TypedDict):
    action: NoteAction
    organiser: str
    time: int


class ClubResult(TypedDict):
    id: int
    kind: ResultKind
    title: str
    day: str
    entries: int | None
    people: int
    is_by_hand: bool
    is_struck: bool
    lines: list[ResultLineData]
    """The best first. A list of results has only the first few of each."""
    notes: list[ResultNote]


class ClubResults(TypedDict):
    results: list[ClubResult]
    has_more: bool


class Striking(Strict):
    is_struck: bool


def _the_result(
    result_id: Annotated[int, Path(ge=1, le=_LARGEST)], member: ClubMember, room: TheRoom
) -> Result:
    if result := past_results.find(room.store, member.club.id, result_id):
        return result
    raise HTTPException(404, "this club has no such result")


TheResult = Annotated[Result, Depends(_the_result)]


@router.get(_RESULTS)
def club_results(
    member: ClubMember,
    room: TheRoom,
    season: int | None = None,
    skip: Annotated[int, Query(ge=0, le=_LARGEST)] = 0,
) -> ClubResults:
    """The latest first."""
    club = member.club
    span = Span(club.id) if season is None else span_of(the_season(season, member, room), club)
    found = past_results.latest(room.store, span, skip, _PAGE + 1)
    listed = _as_data(room.store, member, found[:_PAGE], _LINES_IN_LIST)
    return {"results": listed, "has_more": len(found) > _PAGE}


@router.get(_RESULTS + "/{result_id}")
def club_result(member: ClubMember, result: TheResult, room: TheRoom) -> ClubResult:
    return _as_data(room.store, member, [result], MAX_ENTRIES)[0]


@router.post(_RESULTS)
def add_result(
    organiser: ClubOrganiser, typed: TypedResult, room: TheRoom, profiles: TheProfiles
) -> ClubResult:
    store, club, now = room.store, organiser.club, int(room.clock.date())
    if typed.day > day_at(now, club.time_zone):
        raise Refused(f"{typed.day} has not come yet, in the club's time zone")

    def member_named(name: str) -> Profile | None:
        profile = profiles.named(name)
        return profile if profile and clubs.membership(store, club.id, profile.visitor) else None

    title, noon = typed.title or _TITLES[typed.kind], moment(typed.day, _NOON, club.time_zone)
    heading = Heading(None, typed.kind, club.id, title, noon, typed.field)
    id = results.add_by_hand(store, heading, typed.to_lines(member_named), organiser.visitor, now)
    return club_result(organiser, _the_result(id, organiser, room), room)


@router.post(_RESULTS + "/{result_id}/strike")
def strike_result(
    organiser: ClubOrganiser, result: TheResult, wanted: Striking, room: TheRoom
) -> ClubResult:
    """Strike it from every season, or restore it. Ratings stay as they are."""
    now = int(room.clock.date())
    results.strike(room.store, result.id, wanted.is_struck, organiser.visitor, now)
    return club_result(organiser, result._replace(is_struck=wanted.is_struck), room)


def _as_data(
    store: StoreReader, reader: Membership, found: list[Result], most_lines: int
) -> list[ClubResult]:
    ids = [result.id for result in found]
    lines, notes = past_results.lines_of(store, ids, most_lines), past_results.notes_of(store, ids)
    return [
        {
            "id": result.id,
            "kind": result.kind,
            "title": result.title,
            "day": str(day_at(result.time, reader.club.time_zone)),
            "entries": result.entries,
            "people": result.people,
            "is_by_hand": result.is_by_hand,
            "is_struck": result.is_struck,
            "lines": [
                {**person_data(who, reader.visitor), "place": place, "score": score, "deals": deals}
                for who, score, place, deals in lines[result.id]
            ],
            "notes": [
                {"action": note.action, "organiser": note.organiser, "time": note.time}
                for note in notes[result.id]
            ],
        }
        for result in found
    ]
