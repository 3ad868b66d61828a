"""Opening a link that makes a profile the owner, or that the owner has sent as an invitation."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.room.owner import Offer
from badugi.web.gate import TheSite
from badugi.web.shell import page
from badugi.web.visitors import LIMITED_TRIES, SignedIn, Visitor

router = APIRouter()
Secret = Annotated[str, Body(embed=True)]


class Welcome(TypedDict):
    offer: Offer
    owner: str | None
    """The name of the present owner."""


@router.get("/welcome")
def welcome() -> HTMLResponse:
    return page("owner/welcome", "Welcome")


@router.post("/api/welcome/look", dependencies=[LIMITED_TRIES])
async def look(secret: Secret, site: TheSite, visitor: Visitor) -> Welcome:
    offer, owner = site.offer_of(secret), site.owner
    site.expect(visitor)
    return {"offer": offer, "owner": owner.name if owner else None}


@router.post("/api/welcome", dependencies=[LIMITED_TRIES])
async def accept(secret: Secret, me: SignedIn, site: TheSite) -> None:
    await site.accept(secret, me)
