"""A tournament's news, as notices for its tables' chats."""

from badugi.room.players import Roster
from badugi.room.tournament_table import player_with
from badugi.tournament.director import Director
from badugi.tournament.news import (
    BreakBegan,
    CalledOff,
    EntriesClosed,
    Finished,
    HandForHand,
    LastTable,
    LevelBegan,
    News,
    Seated,
    TableBroke,
    WentOut,
)
from badugi.words.grammar import count_of, listed
from badugi.words.tournaments import ordinal, stakes_name

Notice = tuple[int | None, str]
"""The number of the table that it is for, or None for all, and its text."""


def telling(news: News, director: Director, roster: Roster) -> list[Notice]:
    match news:
        case Seated(key, table, _, from_table):
            name = player_with(key, roster).name
            if from_table is None:
                return [(table, f"{name} enters")] if director.deals_begun else []
            if from_table == table:
                return []
            return [
                (from_table, f"{name} moves to table {table}"),
                (table, f"{name} comes from table {from_table}"),
            ]
        case WentOut(key, table, place):
            where = f", in {ordinal(place)} place" if place else ""
            return [(table, f"{player_with(key, roster).name} is out{where}")]
        case TableBroke(table):
            return [(table, "This table breaks")]
        case LastTable(table):
            return [(table, "This is the last table, and its chairs are drawn afresh")]
        case LevelBegan(number):
            return [(None, f"Level {number}: {stakes_name(director.plan.schedule.rules(number))}")]
        case BreakBegan(seconds):
            return [(None, f"A break of {_duration(seconds)} begins")]
        case EntriesClosed():
            return [(None, "Entries are closed")]
        case HandForHand(begins):
            return [(None, f"Hand for hand {'begins' if begins else 'is over'}")]
        case Finished():
            firsts = [each.player for each in director.standings() if each.place == 1]
            names = [player_with(key, roster).name for key in firsts]
            return [(None, _victory(names))]
        case CalledOff():
            return [(None, f"The tournament is called off{_why_called_off(director)}")]


def time_added(host: str, seconds: int, director: Director) -> str:
    return (
        f"{host} adds {_duration(seconds)} to the {'break' if director.clock.on_break else 'level'}"
    )


def _victory(names: list[str]) -> str:
    if len(names) > 3:
        return f"{len(names)} players share first place"
    return f"{listed(names)} {'wins the tournament' if len(names) == 1 else 'share first place'}"


def _why_called_off(director: Director) -> str:
    return ", with too few entrants" if len(director.entries) < director.plan.min_entrants else ""


def _duration(seconds: int) -> str:
    return count_of(seconds, "second") if seconds % 60 else count_of(seconds // 60, "minute")
