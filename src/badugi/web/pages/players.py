"""A profile's public page: its rating and its results. It has no cards, and no game's link."""

from itertools import accumulate
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.room.results.rating import BOT_RATINGS, NEWCOMER
from badugi.store import past_results, ratings
from badugi.store.past_results import OwnResult
from badugi.store.profiles import Profile
from badugi.store.results import ResultKind
from badugi.web.shell import page
from badugi.web.visitors import TheProfiles, TheRoom, Visitor

router = APIRouter()
_PAGE = 20
_GRAPH_STEPS = 200  # the latest


class PlayerResult(TypedDict):
    kind: ResultKind
    title: str | None
    """For the player alone."""
    time: int
    place: int | None
    entries: int | None
    big_blinds: float | None
    deals: int | None
    rating_change: float | None


class PlayerCurve(TypedDict):
    start: float
    times: list[int]
    values: list[float]
    """After each game."""


class PlayerRating(TypedDict):
    mean: float
    margin: float
    """Two deviations."""
    games: int
    curve: PlayerCurve


class PlayerTournaments(TypedDict):
    played: int
    won: int
    outlasted: float
    """The mean share of the other entries that finished no higher."""


class PlayerCash(TypedDict):
    games: int
    deals: int
    big_blinds: float
    curve: PlayerCurve


class PlayerPage(TypedDict):
    name: str
    created: int
    is_you: bool
    rating: PlayerRating | None
    bot_ratings: dict[str, int]
    tournaments: PlayerTournaments | None
    cash: PlayerCash | None
    results: list[PlayerResult]
    """The latest first, after `skip` of them."""
    has_more: bool


async def _the_player(profile_id: str, profiles: TheProfiles) -> Profile:
    profile = profiles.with_id(profile_id)
    if profile is None or profile.is_deleted:
        raise HTTPException(404, "there is no profile at this link: it may have been deleted")
    return profile


ThePlayer = Annotated[Profile, Depends(_the_player)]


@router.get("/p/{profile_id}")
def player_page(player: ThePlayer) -> HTMLResponse:
    return page("player/player", player.name)


@router.get("/api/players/{profile_id}")
def player_data(
    player: ThePlayer, room: TheRoom, visitor: Visitor, skip: Annotated[int, Query(ge=0)] = 0
) -> PlayerPage:
    results, is_you = past_results.of_visitor(room.store, player.visitor), visitor == player.visitor
    rating = ratings.rating_of(room.store, player.visitor)
    return {
        "name": player.name,
        "created": player.created,
        "is_you": is_you,
        "rating": _rating(rating, results) if rating else None,
        "bot_ratings": BOT_RATINGS,
        "tournaments": _tournaments(results),
        "cash": _cash([result for result in results if result.kind == "cash"]),
        "results": [_result(result, is_you) for result in results[::-1][skip : skip + _PAGE]],
        "has_more": len(results) > skip + _PAGE,
    }


def _rating(rating: ratings.Rating, results: list[OwnResult]) -> PlayerRating:
    steps = [(result.time, result.rating) for result in results if result.rating is not None]
    curve = _curve(NEWCOMER.mean, steps)
    return {
        "mean": rating.mean,
        "margin": 2 * rating.deviation,
        "games": len(steps),
        "curve": curve,
    }


def _tournaments(results: list[OwnResult]) -> PlayerTournaments | None:
    places = [(it.place, it.entries) for it in results if it.place and it.entries]
    if not places:
        return None
    outlasted = sum((entries - place) / (entries - 1) for place, entries in places) / len(places)
    won = sum(place == 1 for place, _ in places)
    return {"played": len(places), "won": won, "outlasted": outlasted}


def _cash(games: list[OwnResult]) -> PlayerCash | None:
    if not games:
        return None
    totals = list(accumulate(game.score for game in games))
    return {
        "games": len(games),
        "deals": sum(game.deals or 0 for game in games),
        "big_blinds": totals[-1],
        "curve": _curve(0, [(game.time, total) for game, total in zip(games, totals, strict=True)]),
    }


def _curve(start: float, steps: list[tuple[int, float]]) -> PlayerCurve:
    earlier, latest = steps[:-_GRAPH_STEPS], steps[-_GRAPH_STEPS:]
    return {
        "start": earlier[-1][1] if earlier else start,
        "times": [time for time, _ in latest],
        "values": [value for _, value in latest],
    }


def _result(result: OwnResult, is_you: bool) -> PlayerResult:
    return {
        "kind": result.kind,
        "title": result.title if is_you else None,
        "time": result.time,
        "place": result.place,
        "entries": result.entries,
        "big_blinds": result.score if result.kind == "cash" else None,
        "deals": result.deals,
        "rating_change": result.rating_change,
    }
