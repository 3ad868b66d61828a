"""What a link for a friend needs: an address at which they reach the room, and a QR code."""

from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request
from typing_extensions import TypedDict

from badugi.web.network import Network

router = APIRouter()


class Invitation(TypedDict):
    base: str | None
    """The address at which friends reach this server, if they can."""
    may_open: bool
    """Whether the asker may let the home network join."""


class QrCode(TypedDict):
    rows: list[str]
    """Each has a 1 for a dark module and a 0 for a light one."""


@router.get("/api/invitation")
async def invitation(request: Request) -> Invitation:
    network: Network = request.app.state.network
    return {"base": network.invitation_base(request), "may_open": network.may_open(request)}


@router.post("/api/invitation")
async def let_the_network_join(request: Request) -> Invitation:
    await request.app.state.network.open(request)
    return await invitation(request)


@router.post("/api/qr")
def qr_code(text: Annotated[str, Body(embed=True, max_length=400)]) -> QrCode:
    """By POST, since a link may hold a secret, which must stay out of a proxy's log."""
    code = segno.make_qr(text)
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
