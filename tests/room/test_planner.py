"""A club's planned games, over weeks and restarts, and their calendar."""

import asyncio
import json
from contextlib import closing
from datetime import UTC, date, datetime
from itertools import islice

import pytest
import vobject
from dateutil import rrule

from badugi.errors import BadugiError
from badugi.room.clubs import dates, planner
from badugi.room.clubs.directory import Clubs
from badugi.room.clubs.feed import feed
from badugi.room.clubs.plans import NewClubGame
from badugi.room.room import Room
from badugi.room.timing import Clock
from badugi.store import clubs, listings, plans
from badugi.store.database import Store

TOURNAMENT = {"tournament": {"name": "Ann", "entrants": 6}}
TABLE = {"table": {"name": "Ann"}}


class Killed(BaseException):
    pass


class Site:
    """Each `at` is a server's whole run, at a moment in UTC, on what the last one stored."""

    def __init__(self, folder, zone="Europe/London", name="Aces"):
        self.folder, self.club = folder, clubs.Club("club", name, zone)
        with Store(folder) as store:
            store.write([clubs.adding(self.club)]).result()

    def at(self, time, act=None):
        now = datetime.fromisoformat(time).replace(tzinfo=UTC).timestamp()
        clock = type("Stopped", (Clock,), {"date": lambda self: now})()

        async def run(store, room):
            directory = Clubs(room)
            await directory.planner.make_those_due()
            await directory.planner.end_deserted_tables()
            if act:
                await act(directory)
            self.games = listings.of_club(store, "club")
            self.dates = directory.planner.dates(self.club, self.games)
            self.plans = plans.of_club(store, "club")
            ids = store.read("SELECT id FROM tournaments UNION ALL SELECT id FROM tables")
            self.ever_made = len([*ids])
            await room.stop()

        with Store(self.folder) as store, closing(Room(store, clock)) as room:
            asyncio.run(run(store, room))
        self.now = int(now)
        return self

    def plan(self, time, starts, repeat="weekly", game=TOURNAMENT):
        new = NewClubGame.model_validate({**game, "starts": starts, "repeat": repeat})
        return self.at(time, lambda it: it.planner.add(self.club, "ann", new))

    def skip(self, time, day):
        id = self.plans[0].id
        return self.at(time, lambda it: it.planner.skip(self.club, id, date.fromisoformat(day)))

    @property
    def calendar(self):
        text = feed(self.club, self.dates, "https://cards.example/club/club", self.now).decode()
        return vobject.readOne(text, validate=True)

    @property
    def events(self):
        """Each one's start in UTC, by its UID, as another library reads them."""
        found = self.calendar.contents.get("vevent", [])
        return {it.uid.value: utc(it.dtstart.value.timestamp()) for it in found}

    @property
    def starts(self):
        return [utc(game.starts_at) for game in self.games]


def utc(seconds):
    return f"{datetime.fromtimestamp(seconds, UTC):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("zone", "first", "expected"),
    [
        ("Europe/London", "03-19T19:30", ["03-19 19:30", "03-26 19:30", "04-02 18:30"]),
        ("Australia/Sydney", "03-27T08:00", ["03-26 21:00", "04-02 21:00", "04-09 22:00"]),
        # On 14 March there is no 02:30, and on 7 November there are two 01:30s.
        ("America/New_York", "03-07T02:30", ["03-07 07:30", "03-14 07:30", "03-21 06:30"]),
        ("America/New_York", "10-31T01:30", ["10-31 05:30", "11-07 05:30", "11-14 06:30"]),
    ],
)
def test_a_weekly_game_keeps_its_hour_as_the_clocks_change(tmp_path, zone, first, expected):
    site = Site(tmp_path, zone).plan("2027-01-01", f"2027-{first}")
    announced = dict(islice(site.events.items(), 3))
    assert ([*announced.values()], site.ever_made) == (expected, 0)
    for week, start in enumerate(expected, 1):
        assert site.at(f"2027-{start[:5]}").starts == expected[:week]
    assert announced.items() <= site.events.items()  # with the same UIDs


def test_a_game_is_made_once_though_the_server_is_killed_before_noting_it(tmp_path, monkeypatch):
    site, hold = Site(tmp_path).plan("2027-01-01", "2027-02-05T19:30"), Room.hold

    async def hold_and_die(*arguments):
        await hold(*arguments)
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(Room, "hold", hold_and_die)
        with pytest.raises(Killed):
            site.at("2027-02-01")
    for _ in range(2):
        assert (site.at("2027-02-02").starts, site.ever_made) == (["02-05 19:30"], 1)
    assert site.dates[0].listing == site.games[0]


def test_a_server_that_was_off_for_weeks_makes_only_the_next_game(tmp_path):
    site = Site(tmp_path).plan("2027-01-01", "2027-02-05T19:30")
    site.plan("2027-01-01", "2027-02-05T20:00", game=TABLE)
    assert (site.at("2027-05-04").starts, site.ever_made) == (["05-07 18:30"], 1)


def test_a_cash_table_opens_just_before_its_time_and_ends_when_it_is_left(tmp_path):
    site = Site(tmp_path).plan("2027-01-01", "2027-01-08T20:00", "never", TABLE)
    assert site.at("2027-01-08T19:44").games == []
    (game,) = site.at("2027-01-08T19:45").games
    assert (game.status, game.players, game.members_only) == ("running", 0, True)
    assert site.at("2027-01-09T07:44").games
    assert site.at("2027-01-09T09:00").games == []
    assert [*site.events.values()] == ["01-08 20:00"]
    assert (site.at("2027-03-01").plans, site.ever_made) == ([], 1)


def test_a_table_with_no_set_time_ends_too_unless_it_waits_for_its_organiser(tmp_path):
    site = Site(tmp_path)
    for start in (True, False):
        new = NewClubGame.model_validate({"table": {"name": "Ann", "start": start}})
        site.at("2027-01-08T20:00", lambda it, new=new: it.planner.add(site.club, "ann", new))
    assert len(site.at("2027-01-09T07:59").games) == 2
    assert [game.status for game in site.at("2027-01-09T08:01").games] == ["waiting"]


def test_dates_are_skipped_and_a_repeat_is_stopped(tmp_path):
    site = Site(tmp_path).plan("2027-01-04", "2027-01-08T19:30")
    assert site.skip("2027-01-04", "2027-01-08").games == []  # it had been made
    site.skip("2027-01-04", "2027-01-15")
    with pytest.raises(BadugiError, match="not to come on that day"):
        site.skip("2027-01-04", "2027-01-16")
    assert site.at("2027-01-14").ever_made == 1
    site.at("2027-01-20", lambda it: it.planner.stop_repeat(site.club, site.plans[0].id))
    assert site.starts == [*site.events.values()] == ["01-22 19:30"]
    assert site.at("2027-01-28").ever_made == 2


def test_another_time_zone_moves_only_the_games_not_yet_made(tmp_path):
    site = Site(tmp_path).plan("2027-01-04", "2027-01-08T19:30")
    site.club = site.club._replace(time_zone="Asia/Seoul")
    site.at("2027-01-05", lambda it: it.edit(*site.club))
    assert site.at("2027-01-08T11:00").starts == ["01-08 19:30", "01-15 10:30"]
    assert [*site.events.values()][:2] == site.starts


def test_closing_a_club_ends_its_games(tmp_path):
    site = Site(tmp_path).plan("2027-01-04", "2027-01-08T19:30")
    site.at("2027-01-05", lambda it: it.close(site.club))
    assert (site.at("2027-01-12").games, site.plans, site.ever_made) == ([], [], 1)


def test_the_first_stored_form_opens_and_a_damaged_plan_holds_up_no_other(tmp_path, caplog):
    site = Site(tmp_path)
    stored = {"version": 1, "wanted": {"name": "The organisers", "entrants": 6}, "seed": "seed"}
    stored |= {"members_only": True, "first": "2027-01-01T19:30:00", "repeat": "monthly"}
    rows = {"cut": '{"version": 1, "wan', "newer": json.dumps(stored | {"version": 2})}
    rows["whole"] = json.dumps(stored)
    with Store(tmp_path) as store:
        store.write([plans.saving(id, "club", data, 0) for id, data in rows.items()]).result()
    assert (site.at("2027-02-01").starts, len(site.plans)) == (["02-05 19:30"], 3)
    assert caplog.text.count("is damaged") == 2


def test_names_stay_text_in_the_calendar(tmp_path):
    name, title = r"Kings; Queens, \n: END:VEVENT 바둑이", r'"A\Nb",<i>;\\'
    game = {"tournament": {"name": "Ann", "entrants": 6, "title": title}}
    site = Site(tmp_path, name=name).plan("2027-01-04", "2027-01-08T19:30", "never", game)
    (event,) = site.calendar.vevent_list
    assert event.summary.value.replace("\u2060", "") == f"{name}: {title}"


def test_what_cannot_be_planned_is_refused_and_leaves_nothing(tmp_path, monkeypatch):
    site, listed = Site(tmp_path), {"tournament": {"name": "Ann", "entrants": 6, "listed": True}}
    for cause, *wanted in [
        ("has passed in Europe/London", "2027-06-01T12:30"),
        ("has passed", "0001-01-01T00:00"),
        ("at most a year", "9999-12-31T23:59"),
        ("not the last of its weekday", "2027-06-04T19:00", "monthly_last"),
        ("cannot be listed", "2027-06-04T19:00", "weekly", listed),
    ]:
        with pytest.raises(BadugiError, match=cause):
            site.plan("2027-06-01T12:00", *wanted)
    monkeypatch.setattr(planner, "MAX_PLANS", 1)
    assert len(site.plan("2027-06-01", "2027-06-04T19:00").plans) == 1
    with pytest.raises(BadugiError, match="at most 1 repeats"):
        site.plan("2027-06-01", "2027-06-05T19:00")


def test_the_days_of_a_repeat_agree_with_dateutil():
    for first in rrule.rrule(rrule.DAILY, datetime(2028, 1, 1), count=60):
        weekday, nth = rrule.weekday(first.weekday()), (first.day + 6) // 7
        rules = {
            "weekly": rrule.rrule(rrule.WEEKLY, first),
            "fortnightly": rrule.rrule(rrule.WEEKLY, first, interval=2),
            "monthly": rrule.rrule(rrule.MONTHLY, first, byweekday=weekday(-1 if nth > 4 else nth)),
            "monthly_last": rrule.rrule(rrule.MONTHLY, first, byweekday=weekday(-1)),
        }
        for repeat, rule in rules.items():
            expected = [it.date() for it in rule.xafter(datetime(2028, 2, 10), 13, inc=True)]
            assert [*islice(dates.days(first.date(), repeat, date(2028, 2, 10)), 13)] == expected
