"""A club's seasons: their dates, their standings and their spreadsheets."""

from collections.abc import Iterator
from typing import Annotated, Self, get_args

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import HTMLResponse
from pydantic import AfterValidator, model_validator
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.room.clubs.dates import day_at
from badugi.room.refusals import Refused
from badugi.room.results.days import Day, span_of
from badugi.room.results.standings import (
    SeasonRace,
    StandingData,
    lasting_id,
    race,
    ranked,
    standings,
)
from badugi.room.settings import MAX_TITLE
from badugi.room.text import tidy
from badugi.store import past_results, seasons
from badugi.store.clubs import Club
from badugi.store.database import StoreReader
from badugi.store.results import ResultKind
from badugi.store.seasons import Season
from badugi.web.club_roles import ClubMember, ClubOrganiser
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.spreadsheets import as_text, csv_file
from badugi.web.visitors import TheRoom

router = APIRouter()
_SEASONS = "/api/clubs/{club_id}/seasons"


class SeasonWanted(Strict):
    name: Annotated[str, AfterValidator(lambda typed: tidy(typed, "a season's name", MAX_TITLE))]
    first_day: Day
    last_day: Day

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last_day < self.first_day:
            raise Refused("a season cannot end before it begins")
        return self


class SeasonData(TypedDict):
    id: int
    name: str
    first_day: str
    last_day: str


class ClubSeasons(TypedDict):
    club: str
    """Its name."""
    time_zone: str
    today: str
    is_organiser: bool
    seasons: list[SeasonData]
    """The one that begins last comes first."""


class SeasonStandings(TypedDict):
    kind: ResultKind
    games: dict[ResultKind, int]
    people: int
    rows: list[StandingData]
    race: SeasonRace


def the_season(season_id: int, member: ClubMember, room: TheRoom) -> Season:
    for season in seasons.of_club(room.store, member.club.id):
        if season.id == season_id:
            return season
    raise HTTPException(404, "this club has no such season")


TheSeason = Annotated[Season, Depends(the_season)]


@router.get("/club/{club_id}/seasons/{season_id}")
def season_page(season: TheSeason) -> HTMLResponse:
    return page("season/standings", season.name)


@router.get(_SEASONS)
def club_seasons(member: ClubMember, room: TheRoom) -> ClubSeasons:
    club = member.club
    return {
        "club": club.name,
        "time_zone": club.time_zone,
        "today": str(day_at(room.clock.date(), club.time_zone)),
        "is_organiser": member.is_organiser,
        "seasons": [_season_data(season) for season in seasons.of_club(room.store, club.id)],
    }


@router.post(_SEASONS)
def add_season(organiser: ClubOrganiser, wanted: SeasonWanted, room: TheRoom) -> SeasonData:
    fields = wanted.name, wanted.first_day, wanted.last_day
    return _season_data(Season(seasons.add(room.store, organiser.club.id, *fields), *fields))


@router.post(_SEASONS + "/{season_id}")
def change_season(
    _: ClubOrganiser, season: TheSeason, wanted: SeasonWanted, room: TheRoom
) -> SeasonData:
    changed = Season(season.id, wanted.name, wanted.first_day, wanted.last_day)
    seasons.change(room.store, changed)
    return _season_data(changed)


@router.post(_SEASONS + "/{season_id}/delete")
def delete_season(_: ClubOrganiser, season: TheSeason, room: TheRoom) -> SeasonData:
    """Its results stay."""
    seasons.delete(room.store, season.id)
    return _season_data(season)


def _season_data(season: Season) -> SeasonData:
    first, last = str(season.first_day), str(season.last_day)
    return {"id": season.id, "name": season.name, "first_day": first, "last_day": last}


@router.get(_SEASONS + "/{season_id}")
def season_standings(
    member: ClubMember,
    season: TheSeason,
    room: TheRoom,
    kind: ResultKind | None = None,
    most: Annotated[int, Query(ge=1)] = 50,
) -> SeasonStandings:
    """With no `kind`, the tournaments', unless the season has had only cash games.

    It needs no worker: SQLite does the adding up, and lets other threads run meanwhile.
    """
    store, club, reader = room.store, member.club, member.visitor
    span = span_of(season, club)
    games = seasons.game_counts(store, span)
    kind = kind or ("cash" if list(games) == ["cash"] else "tournament")
    totals = seasons.totals(store, span, kind)
    return {
        "kind": kind,
        "games": games,
        "people": len(totals),
        "rows": standings(totals, most, reader),
        "race": race(store, club, season, kind, totals, reader),
    }


@router.get(_SEASONS + "/{season_id}/standings.csv")
async def standings_csv(
    member: ClubMember, season: TheSeason, room: TheRoom, work: Work
) -> Response:
    return await work.run(standings_file, StoreReader(room.store.path), member.club, season)


@router.get(_SEASONS + "/{season_id}/results.csv")
async def results_csv(member: ClubMember, season: TheSeason, room: TheRoom, work: Work) -> Response:
    return await work.run(results_file, StoreReader(room.store.path), member.club, season)


def standings_file(store: StoreReader, club: Club, season: Season) -> Response:
    """A row for each person in each kind of game."""
    head = ["Season", "From", "To", "Kind", "Rank", "Player id", "Player"]
    rows: list[list[object]] = [[*head, "Points", "Big blinds", "Games", "Wins", "Deals"]]
    for kind in get_args(ResultKind):
        start = [as_text(season.name), season.first_day, season.last_day, kind]
        for rank, total in ranked(seasons.totals(store, span_of(season, club), kind)):
            who = lasting_id(total.person, club), as_text(total.person.name)
            counts = total.games, total.wins, total.deals
            rows.append([*start, rank, *who, *_score_cells(kind, total.score), *counts])
    return csv_file(f"badugi-standings-{season.first_day}.csv", rows)


def results_file(store: StoreReader, club: Club, season: Season) -> Response:
    """A row for each person in each result, with those that are struck."""

    def rows() -> Iterator[list[object]]:
        head = ["Date", "Result id", "Game", "Kind", "Real cards", "Struck", "Player id", "Player"]
        yield [*head, "Place", "Entries", "Points", "Big blinds", "Deals"]
        for result, line in past_results.every_line(store, span_of(season, club)):
            day = day_at(result.time, club.time_zone)
            game = day, result.id, as_text(result.title), result.kind
            marks = ["yes" if mark else "no" for mark in (result.is_by_hand, result.is_struck)]
            who = lasting_id(line.person, club), as_text(line.person.name)
            score = _score_cells(result.kind, line.score)
            yield [*game, *marks, *who, line.place, result.entries, *score, line.deals]

    return csv_file(f"badugi-results-{season.first_day}.csv", rows())


def _score_cells(kind: ResultKind, score: float) -> tuple[float | None, float | None]:
    """Points, and big blinds."""
    return (None, round(score, 4)) if kind == "cash" else (round(score), None)
