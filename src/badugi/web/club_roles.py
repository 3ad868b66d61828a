"""Who may use a route that has a `{club_id}` in its path."""

from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from badugi.room.clubs.directory import Clubs
from badugi.store import clubs
from badugi.store.clubs import Membership
from badugi.web.visitors import TheRoom, Visitor


def _member(club_id: str, visitor: Visitor, room: TheRoom) -> Membership:
    if member := clubs.membership(room.store, club_id, visitor):
        return member
    if clubs.find(room.store, club_id) is None:
        raise HTTPException(404, "there is no club at this link: it may have closed")
    raise HTTPException(403, "this is for the club's members: sign in, or ask for an invitation")


ClubMember = Annotated[Membership, Depends(_member)]


async def _organiser(member: ClubMember) -> Membership:
    if member.is_organiser:
        return member
    raise HTTPException(403, "this is for the club's organisers")


async def _clubs(connection: HTTPConnection) -> Clubs:
    directory: Clubs = connection.app.state.clubs
    return directory


ClubOrganiser = Annotated[Membership, Depends(_organiser)]
TheClubs = Annotated[Clubs, Depends(_clubs)]
