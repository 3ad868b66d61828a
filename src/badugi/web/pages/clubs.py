"""Clubs: making one, its invitation, and its members. Its games are in `club_games`."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Query, Request
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.room.clubs.dates import time_zones
from badugi.room.profiles.directory import Profiles
from badugi.room.text import likeness
from badugi.store import clubs as stored
from badugi.web.club_roles import ClubMember, ClubOrganiser, TheClubs
from badugi.web.gate import TheSite
from badugi.web.shell import page
from badugi.web.visitors import LIMITED_TRIES, SignedIn, TheProfiles, TheRoom, Visitor, address_of

MEMBERS_A_PAGE = 50
router = APIRouter()
Text = Annotated[str, Body(embed=True)]


class ClubSettings(Strict):
    name: str
    time_zone: str


class OwnClub(TypedDict):
    id: str
    name: str
    time_zone: str
    members: int
    is_organiser: bool
    has_invitation: bool
    has_feed: bool


class OwnClubs(TypedDict):
    clubs: list[OwnClub]


class InvitingClub(TypedDict):
    id: str
    name: str
    members: int
    is_member: bool


class SecretPath(TypedDict):
    path: str
    """It is never told again."""


class ListedMember(TypedDict):
    id: str
    """Of the profile."""
    name: str
    is_organiser: bool
    joined: int
    is_you: bool


class ListedMembers(TypedDict):
    members: list[ListedMember]
    count: int
    """Of all that match."""


@router.get("/clubs")
def clubs_page() -> HTMLResponse:
    return page("club/list", "Clubs")


@router.get("/club/{club_id}")
def club_page(member: ClubMember) -> HTMLResponse:
    return page("club/home", member.club.name)


@router.get("/club/{club_id}/members")
def members_page(member: ClubMember) -> HTMLResponse:
    return page("club/members", f"Members of {member.club.name}")


@router.get("/join")
def invitation_page() -> HTMLResponse:
    return page("club/join", "Join a club")


# A club


@router.get("/api/time-zones")
def zones() -> list[str]:
    return sorted(time_zones())


@router.get("/api/clubs")
def own_clubs(visitor: Visitor, room: TheRoom) -> OwnClubs:
    return {"clubs": [own_club(it, room) for it in stored.of_member(room.store, visitor)]}


@router.get("/api/clubs/{club_id}")
def own_club(member: ClubMember, room: TheRoom) -> OwnClub:
    club = member.club
    details = stored.details(room.store, club.id, member.visitor)
    return {
        "id": club.id,
        "name": club.name,
        "time_zone": club.time_zone,
        "members": details.members,
        "is_organiser": member.is_organiser,
        "has_invitation": details.has_invitation,
        "has_feed": details.has_feed,
    }


@router.post("/api/clubs")
async def create(
    new: ClubSettings, me: SignedIn, request: Request, clubs: TheClubs, room: TheRoom
) -> OwnClub:
    if not request.app.state.new_clubs(address_of(request)).take():
        raise HTTPException(429, "too many new clubs: wait a minute")
    club = await clubs.create(me.visitor, new.name, new.time_zone)
    return own_club(stored.Membership(club, me.visitor, is_organiser=True), room)


@router.post("/api/clubs/{club_id}/settings")
async def edit(wanted: ClubSettings, organiser: ClubOrganiser, clubs: TheClubs) -> None:
    await clubs.edit(organiser.club.id, wanted.name, wanted.time_zone)


@router.post("/api/clubs/{club_id}/close")
async def close(name: Text, organiser: ClubOrganiser, clubs: TheClubs) -> None:
    """The name is typed out, to show that it is meant."""
    club = organiser.club
    if likeness(name) != likeness(club.name):
        raise HTTPException(400, f"to close this club, type its name: {club.name}")
    await clubs.close(club)


# The invitation


@router.post("/api/clubs/{club_id}/invitation")
async def renew_invitation(organiser: ClubOrganiser, clubs: TheClubs) -> SecretPath:
    return {"path": await clubs.renew_invitation(organiser.club.id)}


@router.post("/api/clubs/{club_id}/invitation/withdraw")
async def withdraw_invitation(organiser: ClubOrganiser, clubs: TheClubs) -> None:
    await clubs.withdraw_invitation(organiser.club.id)


@router.post("/api/join/look", dependencies=[LIMITED_TRIES])
async def look(
    secret: Text, visitor: Visitor, clubs: TheClubs, site: TheSite, room: TheRoom
) -> InvitingClub:
    club = clubs.invited_to(secret)
    site.check_may_invite(stored.organisers(room.store, club.id))
    site.expect(visitor)
    return {
        "id": club.id,
        "name": club.name,
        "members": stored.details(room.store, club.id, visitor).members,
        "is_member": room.admits_to_club(club.id, visitor),
    }


@router.post("/api/join", dependencies=[LIMITED_TRIES])
async def join(secret: Text, me: SignedIn, clubs: TheClubs, site: TheSite, room: TheRoom) -> None:
    site.check_may_invite(stored.organisers(room.store, clubs.invited_to(secret).id))
    await clubs.join(secret, me.visitor)
    await site.note_joined_club(me.visitor)


# Members


@router.get("/api/clubs/{club_id}/members")
def members(
    member: ClubMember,
    me: SignedIn,
    room: TheRoom,
    name: Annotated[str, Query(max_length=100)] = "",
    skip: Annotated[int, Query(ge=0)] = 0,
) -> ListedMembers:
    """A page of those who have `name` in theirs, the organisers first."""
    found = stored.members(room.store, member.club.id)
    if part := likeness(name):
        found = [it for it in found if part in likeness(it.name)]
    listed = [
        ListedMember(id=id, name=name, is_organiser=organises, joined=joined, is_you=id == me.id)
        for id, name, organises, joined in found[skip : skip + MEMBERS_A_PAGE]
    ]
    return {"members": listed, "count": len(found)}


@router.post("/api/clubs/{club_id}/members/{profile_id}/role")
async def set_role(
    profile_id: str,
    is_organiser: Annotated[bool, Body(embed=True, strict=True)],
    organiser: ClubOrganiser,
    clubs: TheClubs,
    profiles: TheProfiles,
) -> None:
    visitor = _visitor_of(profile_id, profiles)
    await clubs.set_role(organiser.club.id, visitor, is_organiser=is_organiser)


@router.post("/api/clubs/{club_id}/members/{profile_id}/remove")
async def remove(
    profile_id: str, organiser: ClubOrganiser, clubs: TheClubs, profiles: TheProfiles
) -> None:
    await clubs.remove(organiser.club.id, _visitor_of(profile_id, profiles))


@router.post("/api/clubs/{club_id}/leave")
async def leave(member: ClubMember, clubs: TheClubs) -> None:
    await clubs.remove(member.club.id, member.visitor)


def _visitor_of(profile_id: str, profiles: Profiles) -> str:
    if profile := profiles.with_id(profile_id):
        return profile.visitor
    raise HTTPException(400, "that player is not a member of this club")
