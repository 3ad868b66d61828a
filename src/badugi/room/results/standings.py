"""A season's standings, and the race among its leaders."""

from collections.abc import Iterator
from hashlib import sha256

from typing_extensions import TypedDict

from badugi.room.clubs.dates import day_at
from badugi.room.results.days import span_of
from badugi.store import seasons
from badugi.store.clubs import Club
from badugi.store.database import StoreReader
from badugi.store.past_results import Person
from badugi.store.results import ResultKind
from badugi.store.seasons import Season, Total

LEADERS_IN_GRAPH = 5


class PersonData(TypedDict):
    name: str
    profile: str | None
    """The id of their page, if they have one."""
    is_you: bool


class StandingData(PersonData):
    rank: int
    score: float
    games: int
    wins: int | None
    deals: int | None


class RaceLine(PersonData):
    totals: list[float]


class SeasonRace(TypedDict):
    """The running totals of the leaders and the reader, after each day on which one played."""

    days: list[str]
    lines: list[RaceLine]


def person_data(person: Person, reader: str) -> PersonData:
    profile = None if person.is_deleted else person.profile
    return {"name": person.name, "profile": profile, "is_you": person.key == reader}


def lasting_id(person: Person, club: Club) -> str:
    """A profile's own. Anyone else's is the same throughout one club, and opens nothing."""
    return person.profile or "guest-" + sha256(f"{club.id} {person.key}".encode()).hexdigest()[:12]


def ranked(totals: list[Total]) -> Iterator[tuple[int, Total]]:
    """Those with the same score have the best of their ranks."""
    ranks: dict[float, int] = {}
    for nth, total in enumerate(totals, 1):
        yield ranks.setdefault(total.score, nth), total


def standings(totals: list[Total], most: int, reader: str) -> list[StandingData]:
    """The first so many, and the reader wherever they stand."""
    return [
        {
            **person_data(total.person, reader),
            "rank": rank,
            "score": total.score,
            "games": total.games,
            "wins": total.wins,
            "deals": total.deals,
        }
        for nth, (rank, total) in enumerate(ranked(totals))
        if nth < most or total.person.key == reader
    ]


def race(
    store: StoreReader,
    club: Club,
    season: Season,
    kind: ResultKind,
    totals: list[Total],
    reader: str,
) -> SeasonRace:
    people = [
        total.person
        for nth, total in enumerate(totals)
        if nth < LEADERS_IN_GRAPH or total.person.key == reader
    ]
    so_far = {person.key: 0.0 for person in people}
    after: dict[str, dict[str, float]] = {}
    for time, key, score in seasons.scores_of(store, span_of(season, club), kind, list(so_far)):
        so_far[key] += score
        after[str(day_at(time, club.time_zone))] = dict(so_far)
    lines: list[RaceLine] = [
        {**person_data(it, reader), "totals": [round(day[it.key], 2) for day in after.values()]}
        for it in people
    ]
    return {"days": list(after), "lines": lines}
