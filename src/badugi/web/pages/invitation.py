"""What a link for a friend needs: an address at which they reach the room, and a QR code."""

from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request
from typing_extensions import TypedDict

from badugi.errors import BadugiError
from badugi.web.network import Network, home_addresses

router = APIRouter()


class HomeAddress(TypedDict):
    address: str
    adapter: str


class Invitation(TypedDict):
    base: str | None
    """The address at which friends reach this server, if they can."""
    may_open: bool
    """Whether the home network has yet to join, and the asker may let it."""
    choices: list[HomeAddress]
    """The likeliest first. Only the person at the server's own machine is told."""


class QrCode(TypedDict):
    rows: list[str]
    """Each has a 1 for a dark module and a 0 for a light one."""


@router.get("/api/invitation")
def invitation(request: Request) -> Invitation:
    network: Network = request.app.state.network
    base, may_choose = network.invitation_base(request), network.may_choose(request)
    adapters = home_addresses() if may_choose else {}
    return {
        "base": base,
        "may_open": may_choose and base is None,
        "choices": [{"address": address, "adapter": name} for address, name in adapters.items()],
    }


@router.post("/api/invitation")
async def let_the_network_join(
    request: Request, address: Annotated[str | None, Body(embed=True, max_length=100)] = None
) -> Invitation:
    """At one of the `choices`, or else at the first."""
    network: Network = request.app.state.network
    if not network.may_choose(request):
        raise BadugiError("only the person at the server's own machine can let the network join")
    network.invite_at(address)
    return invitation(request)


@router.post("/api/qr")
def qr_code(text: Annotated[str, Body(embed=True, max_length=400)]) -> QrCode:
    """By POST, since a link may hold a secret, which must stay out of a proxy's log."""
    code = segno.make_qr(text)
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
