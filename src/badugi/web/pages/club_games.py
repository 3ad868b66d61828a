"""A club's games: those that are running or to come, its repeats, and the calendar feed."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.room.clubs.feed import feed
from badugi.room.clubs.planner import PlannedDate
from badugi.room.clubs.plans import NewClubGame
from badugi.room.profiles.codes import NotValid
from badugi.room.room import Room
from badugi.store import listings
from badugi.store.listings import GameKind, Listing
from badugi.web.club_roles import ClubMember, ClubOrganiser, TheClubs
from badugi.web.gate import TheSite
from badugi.web.pages.clubs import SecretPath
from badugi.web.pages.lobby import ListedGame, shown
from badugi.web.pages.room import NewTables
from badugi.web.shell import page
from badugi.web.visitors import LIMITED_TRIES, TheRoom

router = APIRouter()


class ClubGame(ListedGame):
    members_only: bool


class ComingDate(TypedDict):
    plan: str
    day: str
    """In the club's time zone, such as 2027-01-08."""
    starts_at: int
    opens_at: int
    title: str
    kind: GameKind
    members_only: bool
    repeats: str | None
    """Such as "every Friday at 19:30"."""
    game: ClubGame | None
    """Once it has opened."""


class ClubGames(TypedDict):
    running: list[ClubGame]
    """With the tables that are open, and the tournaments that wait for no set time."""
    coming: list[ComingDate]
    """The next dates of every plan, the soonest first."""


class AddedGame(TypedDict):
    id: str | None
    """None if it is planned for a time."""


@router.get("/club/{club_id}/tournament")
def hosting_form(organiser: ClubOrganiser) -> HTMLResponse:
    return page("tournament/host", f"A tournament for {organiser.club.name}")


@router.get("/api/clubs/{club_id}/games")
def games(member: ClubMember, clubs: TheClubs, room: TheRoom) -> ClubGames:
    now, unfinished = room.clock.date(), listings.of_club(room.store, member.club.id)
    coming = [it for it in clubs.planner.dates(member.club, unfinished) if _is_coming(it, now)]
    awaited = [it.listing for it in coming]
    return {
        "running": [_shown(listing, room) for listing in unfinished if listing not in awaited],
        "coming": [_coming(it, room) for it in coming],
    }


def _is_coming(date: PlannedDate, now: float) -> bool:
    """An organiser may have started its game early, or called it off on its own page."""
    if date.listing is None:
        return not date.is_made
    return date.start > now and (date.plan.is_table or date.listing.status == "waiting")


def _coming(date: PlannedDate, room: Room) -> ComingDate:
    plan = date.plan
    return {
        "plan": date.plan_id,
        "day": str(date.day),
        "starts_at": date.start,
        "opens_at": plan.opening(date.start),
        "title": date.listing.title if date.listing else plan.title,
        "kind": "table" if plan.is_table else "tournament",
        "members_only": plan.members_only,
        "repeats": plan.repeat_name,
        "game": date.listing and _shown(date.listing, room),
    }


def _shown(listing: Listing, room: Room) -> ClubGame:
    return {**shown(listing, room), "members_only": listing.members_only}


@router.post("/api/clubs/{club_id}/games")
async def add(
    new: NewClubGame, organiser: ClubOrganiser, clubs: TheClubs, new_tables: NewTables
) -> AddedGame:
    new_tables(max(1, new.tournament.bots // new.tournament.seats) if new.tournament else 1)
    return {"id": await clubs.planner.add(organiser.club, organiser.visitor, new)}


@router.post("/api/clubs/{club_id}/plans/{plan_id}/skip")
async def skip(
    plan_id: str, day: Annotated[date, Body(embed=True)], organiser: ClubOrganiser, clubs: TheClubs
) -> None:
    await clubs.planner.skip(organiser.club, plan_id, day)


@router.post("/api/clubs/{club_id}/plans/{plan_id}/stop")
async def stop(plan_id: str, organiser: ClubOrganiser, clubs: TheClubs) -> None:
    await clubs.planner.stop_repeat(organiser.club, plan_id)


@router.post("/api/clubs/{club_id}/feed")
async def renew_feed(member: ClubMember, clubs: TheClubs) -> SecretPath:
    return {"path": await clubs.renew_feed(member)}


@router.get("/calendar/{secret}.ics", dependencies=[LIMITED_TRIES])
def calendar(
    secret: str, request: Request, clubs: TheClubs, site: TheSite, room: TheRoom
) -> Response:
    """A calendar program sends no cookie, so the address says which member asks."""
    member = clubs.subscriber(secret)
    if site.refusal(member.visitor):
        raise NotValid
    club, base = member.club, request.app.state.network.public_url or str(request.base_url)
    dates = clubs.planner.dates(club, listings.of_club(room.store, club.id))
    text = feed(club, dates, f"{base.rstrip('/')}/club/{club.id}", int(room.clock.date()))
    return Response(text, media_type="text/calendar; charset=utf-8")
