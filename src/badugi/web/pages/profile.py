"""One's own profile: making it, its devices, signing in and out, and its data."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from typing_extensions import TypedDict

from badugi.web.visitors import SignedIn, TheProfiles, TheSockets, Visitor

router = APIRouter()


class NewProfile(TypedDict):
    id: str
    name: str
    recovery_code: str
    """It is never told again."""


@router.post("/api/profile")
async def keep_my_games(
    name: Annotated[str, Body(embed=True)],
    request: Request,
    visitor: Visitor,
    profiles: TheProfiles,
    sockets: TheSockets,
) -> NewProfile:
    profile, request.scope["device_cookie"], code = await profiles.create(visitor, name)
    sockets.recheck(visitor)
    return {"id": profile.id, "name": profile.name, "recovery_code": code}


@router.post("/api/profile/sign-out")
async def sign_out(
    request: Request, me: SignedIn, profiles: TheProfiles, sockets: TheSockets
) -> None:
    await profiles.sign_out(me.visitor, request.scope["device"].id)
    sockets.recheck(me.visitor)
