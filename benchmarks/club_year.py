"""How quick a club's pages are after ten times a large club's year, beside a tenth of that.

Each figure is the median processor time of the whole process, so a request includes its client.
"""

import argparse
import asyncio
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from badugi.room.new_table import NewTable
from badugi.room.new_tournament import NewTournament
from badugi.room.results import recording
from badugi.room.results.points import points_by_place
from badugi.room.results.rating import Finisher, rerate
from badugi.room.room import Room
from badugi.room.settings import Settings
from badugi.room.stored_game import StoredGame
from badugi.room.timing import Clock
from badugi.store import clubs, profiles, results, seasons
from badugi.store.database import Store
from badugi.store.results import Heading, Line
from badugi.tournament.fast_forward import fast_forward
from badugi.web.app import create_app
from badugi.web.network import Network
from badugi.web.pages.seasons import results_file
from badugi.web.runner import Runner
from badugi.web.visitors import DEVICE_COOKIE, digest

CLUB, COOKIE = "club", "c" * 43
YEAR = 364 * 24 * 3600
FIELDS = range(6, 41)
_ids = map("game{}".format, count())


def add_members(store, members):
    """The first is an organiser, who plays in every fifth game, and reads the pages."""
    found = "INSERT INTO clubs (id, name, time_zone) VALUES (?, 'Club', 'Europe/Paris')"
    changes = [(found, [CLUB])]
    join = "INSERT INTO club_members (club, visitor, is_organiser, joined) VALUES (?, ?, ?, 0)"
    for nth, visitor in enumerate(members):
        changes.append(profiles.saving(profiles.Profile(visitor, f"p{nth}", f"Member {nth}", 0)))
        changes.append((join, [CLUB, visitor, nth == 0]))
    changes.append(profiles.adding(profiles.Device(digest(COOKIE), "d", members[0], "", 0, 0)))
    store.write(changes).result()


def tournament_result(id, people, began):
    points = points_by_place(range(1, len(people) + 1), len(people))
    lines = [Line(nth, it, "Name", points[nth], nth) for nth, it in enumerate(people, 1)]
    rating = partial(rerate, [Finisher(line.place, line.person) for line in lines])
    heading = Heading(id, "tournament", CLUB, "Weekly", began, len(people))
    return [results.adding_tournament(heading, lines, rating)]


def cash_result(id, people, began, number=1):
    lines = [Line(nth, it, "Name", nth - 2.5) for nth, it in enumerate(people)]
    return results.adding_deal(Heading(id, "cash", CLUB, "Cash", began), number, lines)


def finished_tournament(people):
    game = NewTournament(name="Host", plays=False, entrants=len(people), minutes=180).game(None, 0)
    game.give_to_club(CLUB, members_only=True)
    for nth, visitor in enumerate(people):
        game.register(visitor, f"Player {nth}")
    game.start()
    for news in fast_forward(game.director, lambda it: [sum(it.stacks)] + [0] * len(it.stacks[1:])):
        game.follow(news)
    return game


async def play_a_year(store, members, games, luck):
    """One game in five is a listed cash table that nobody ends, and the others are tournaments.

    Those tables are stored as games, so the lobby and the club's page have them all to choose from.
    """
    now, writes = int(time.time()), []
    table = NewTable(name="Host", settings=Settings(listed=True), plays=False).game(None)
    table.give_to_club(CLUB, members_only=False)
    for nth in range(games):
        id, began = next(_ids), now - YEAR + YEAR * nth // games
        is_cash = nth % 5 == 0
        people = luck.sample(members[1:], 6 if is_cash else luck.choice(FIELDS))
        if luck.random() < 0.2:
            people[luck.randrange(len(people))] = members[0]
        result = cash_result if is_cash else tournament_result
        writes.append(asyncio.wrap_future(store.write(result(id, people, began))))
        if is_cash:
            writes.append(StoredGame(store, id).write(table))
    await asyncio.gather(*writes)


def milliseconds(work, runs):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return median(times)


def open_club(stack, runner, size, games):
    """What there is to time, by name."""
    store = stack.enter_context(Store(Path(stack.enter_context(TemporaryDirectory()))))
    luck = Random(size)
    members = [f"{luck.getrandbits(128):032x}" for _ in range(size)]
    add_members(store, members)
    asyncio.run(play_a_year(store, members, games, luck))
    today = datetime.now(UTC).date()
    season = seasons.add(store, CLUB, "Year", today - timedelta(366), today + timedelta(1))
    app = create_app(Room(store, Clock()), Network(), runner)
    client = TestClient(app, "http://localhost", cookies={DEVICE_COOKIE: COOKIE})
    stack.enter_context(client)

    def get(*paths):
        return lambda: [client.get(path).raise_for_status() for path in paths]

    def record(people):
        game = finished_tournament(people)
        return lambda: store.write(recording.of_tournament(next(_ids), game)).result()

    api, deals, now = f"/api/clubs/{CLUB}", count(1), int(time.time())
    standings = f"{api}/seasons/{season}"
    field = (members + [f"guest{nth}" for nth in range(500)])[:500]
    parts = "", "/games", "/seasons", f"/seasons/{season}?most=5", "/results"
    club_page = f"/club/{CLUB}", *(api + part for part in parts)
    return {
        "Standings and graph": get(standings),
        "Standings, with every row": get(f"{standings}?most={size}"),
        "A profile's page": get("/api/players/p0"),
        "The club's page, all its requests": get(*club_page),
        "The lobby": get("/api/lobby"),
        "Recording and rating 20 entrants": record(members[:20]),
        "Recording and rating 500": record(field),
        "Recording a cash deal": lambda: store.write(
            cash_result("live", members[:6], now, next(deals))
        ).result(),
        "The CSV of results, in a worker": lambda: results_file(
            store, clubs.find(store, CLUB), seasons.of_club(store, CLUB)[0]
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=2000)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with ExitStack() as stack:
        runner = Runner()
        stack.callback(runner.close)
        small = open_club(stack, runner, args.members // 10, args.games // 10)
        large = open_club(stack, runner, args.members, args.games)
        print(f"Milliseconds, at {args.members} members and {args.games} games, and at a tenth")
        for name in large:
            runs = 1 if "CSV" in name else args.runs
            whole, tenth = (milliseconds(club[name], runs) for club in (large, small))
            print(f"{name:<36} {whole:7.1f} {tenth:7.1f}   {whole / tenth:4.1f} times")


if __name__ == "__main__":
    main()
