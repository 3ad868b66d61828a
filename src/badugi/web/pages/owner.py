"""The owner's page: who is let in, the profiles, the games in play, and the disk."""

from typing import Annotated, get_args

from fastapi import APIRouter, Body, Depends, HTTPException, Query
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.room.owner import RESCUE_SECONDS, Site, Staying
from badugi.room.profiles.codes import digest
from badugi.room.tournament_game import TournamentGame
from badugi.store import health, quota
from badugi.store.profiles import Profile
from badugi.web.gate import OWNER_ONLY, TheSite
from badugi.web.open_sockets import OpenSockets
from badugi.web.shell import page
from badugi.web.visitors import TheProfiles, TheRoom, TheSockets

PROFILES_LISTED, PLAYERS_LISTED = 20, 8
router = APIRouter(dependencies=[OWNER_ONLY])


class Access(TypedDict):
    is_closed: bool
    unused_invitations: int
    staying: dict[str, int]
    """How many profiles each way of closing would let in."""


class SecretLink(TypedDict):
    path: str


class ProfileForOwner(TypedDict):
    id: str
    name: str
    created: int
    is_owner: bool
    is_barred: bool
    is_invited: bool


class ProfilesForOwner(TypedDict):
    profiles: list[ProfileForOwner]
    found: int
    """Only the first few are listed."""


class Judgement(Strict):
    is_barred: bool | None = None
    is_invited: bool | None = None


class GameInPlay(TypedDict):
    key: str
    """It closes the game, but is no link to it: the game may be private."""
    title: str
    is_tournament: bool
    people: list[str]


class GamesInPlay(TypedDict):
    games: list[GameInPlay]


class Importer(TypedDict):
    name: str | None
    """None for a guest."""
    bytes: int


class DiskUse(TypedDict):
    holdings: health.Holdings
    most_bytes: int
    """Past this size, the database takes no more imports."""
    importers: list[Importer]


@router.get("/owner")
def owners_page() -> HTMLResponse:
    return page("owner/desk", "The owner's page")


# Who is let in


@router.get("/api/owner/access")
async def access(site: TheSite) -> Access:
    return {
        "is_closed": site.is_closed,
        "unused_invitations": site.unused_invitations,
        "staying": {staying: len(site.who_stays(staying)) for staying in get_args(Staying)},
    }


@router.post("/api/owner/close")
async def close_site(
    site: TheSite, sockets: TheSockets, staying: Annotated[Staying, Body(embed=True)] = "members"
) -> None:
    await site.close(staying)
    _cut_off_the_refused(site, sockets)


@router.post("/api/owner/open")
async def open_site(site: TheSite) -> None:
    await site.open()


@router.post("/api/owner/invitations")
async def invite(site: TheSite) -> SecretLink:
    return {"path": await site.invitation()}


@router.post("/api/owner/invitations/withdraw")
async def withdraw_invitations(site: TheSite) -> None:
    await site.withdraw_invitations()


def _cut_off_the_refused(site: Site, sockets: OpenSockets) -> None:
    for visitor in filter(site.refusal, sockets.visitors):
        sockets.cut_off(visitor)


# Profiles


async def _profile(profile_id: str, profiles: TheProfiles) -> Profile:
    if profile := profiles.with_id(profile_id):
        return profile
    raise HTTPException(404, "there is no such profile")


ChosenProfile = Annotated[Profile, Depends(_profile)]


@router.get("/api/owner/profiles")
async def list_profiles(
    profiles: TheProfiles, name: Annotated[str, Query(max_length=100)] = "", barred: bool = False
) -> ProfilesForOwner:
    """Those with `name` in theirs: the one that is called just that, and then the newest."""
    part, exact = name.strip().casefold(), profiles.named(name)
    found = [it for it in profiles if it is exact or part in it.name.casefold()]
    found = [it for it in reversed(found) if it.is_barred or not barred]
    found.sort(key=lambda it: (it is not exact, -it.created))
    return {"profiles": [*map(_for_owner, found[:PROFILES_LISTED])], "found": len(found)}


def _for_owner(profile: Profile) -> ProfileForOwner:
    return {
        "id": profile.id,
        "name": profile.name,
        "created": profile.created,
        "is_owner": profile.is_owner,
        "is_barred": profile.is_barred,
        "is_invited": profile.is_invited,
    }


@router.post("/api/owner/profiles/{profile_id}")
async def judge(
    judgement: Judgement, profile: ChosenProfile, site: TheSite, sockets: TheSockets
) -> None:
    await site.judge(profile, judgement.is_barred, judgement.is_invited)
    _cut_off_the_refused(site, sockets)


@router.post("/api/owner/profiles/{profile_id}/link")
async def rescue(profile: ChosenProfile, profiles: TheProfiles) -> SecretLink:
    """For one who has lost every device, and their recovery code."""
    return {"path": await profiles.sign_in_link(profile.visitor, RESCUE_SECONDS)}


# Games


@router.get("/api/owner/games")
async def games_in_play(room: TheRoom) -> GamesInPlay:
    games: list[GameInPlay] = [
        {
            "key": digest(id),
            "title": live.game.title,
            "is_tournament": isinstance(live.game, TournamentGame),
            "people": [player.name for player in live.game.roster.people][:PLAYERS_LISTED],
        }
        for id, live in room.awake.items()
        if not live.game.is_closed
    ]
    return {"games": games}


@router.post("/api/owner/games/close")
async def close_game(game: Annotated[str, Body(embed=True, max_length=100)], room: TheRoom) -> None:
    """`game` is the key of one in play, or the id of any."""
    await room.close_game(next((id for id in room.awake if digest(id) == game), game))


# The disk


@router.get("/api/owner/disk")
def disk(room: TheRoom, profiles: TheProfiles) -> DiskUse:
    importers: list[Importer] = [
        {"name": profile.name if (profile := profiles.of(visitor)) else None, "bytes": size}
        for visitor, size in health.largest_importers(room.store)
    ]
    holdings = health.holdings(room.store)
    return {"holdings": holdings, "most_bytes": quota.WHOLE_DATABASE, "importers": importers}
