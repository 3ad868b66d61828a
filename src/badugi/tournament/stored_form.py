"""A director as plain data, and back. Stored tournaments depend on these keys.

To change them, raise `VERSION` and add an upgrade from the version before.
"""

from operator import attrgetter
from typing import Any

from badugi.errors import TournamentError
from badugi.tournament.director import BubbleRound, Director
from badugi.tournament.floor import TournamentTable
from badugi.tournament.plan import TournamentPlan
from badugi.tournament.standings import Entrant

VERSION = 1
_OF_DIRECTOR = (
    "status",
    "entries_open",
    "paused",
    "is_ending",
    "deals_begun",
    "deals",
    "extra_chips",
)
_OF_CLOCK = ("number", "on_break", "left")
_OF_FLOOR = ("seed", "draws", "tables_opened")
# An entry is a row, in this order, since there may be hundreds to write after every deal.
_OF_ENTRANT = ("player", "stack", "table", "chair", "removed", "out_in", "last_stack")


def to_state(director: Director) -> dict[str, Any]:
    """All of it, with its luck to come. It shares nothing with the director that could change."""
    round = director.round
    return {
        "version": VERSION,
        "plan": director.plan.to_data(),
        **_values(director, _OF_DIRECTOR),
        "clock": _values(director.clock, _OF_CLOCK),
        "floor": _values(director.floor, _OF_FLOOR),
        "round": round and [round.out_in, sorted(round.tables_to_deal)],
        "entries": list(map(attrgetter(*_OF_ENTRANT), director.entries)),
        "tables": [_stored_table(table) for table in director.tables.values()],
    }


def from_state(state: dict[str, Any]) -> Director:
    """Raises `TournamentError` for a state that is damaged, or of a later version."""
    try:
        if state["version"] <= VERSION:
            return _restored(state)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise TournamentError("this tournament is damaged, and cannot be opened") from error
    raise TournamentError(
        "this tournament was stored by a newer version of Badugi: upgrade to open it"
    )


def _values(holder: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in names}


def _restore(holder: object, names: tuple[str, ...], stored: dict[str, Any]) -> None:
    for name in names:
        setattr(holder, name, stored[name])


def _stored_table(table: TournamentTable) -> list[Any]:
    lineup = table.lineup
    return [table.number, table.big_blind, lineup and [lineup.number, lineup.level, lineup.chairs]]


def _restored(state: dict[str, Any]) -> Director:
    director = Director(TournamentPlan.from_data(state["plan"]), seed=0)
    _restore(director, _OF_DIRECTOR, state)
    _restore(director.clock, _OF_CLOCK, state["clock"])
    _restore(director.floor, _OF_FLOOR, state["floor"])
    if state["round"]:
        out_in, tables_to_deal = state["round"]
        director.round = BubbleRound(out_in, set(tables_to_deal))
    for number, big_blind, _ in state["tables"]:
        director.tables[number] = TournamentTable(number, big_blind)
    for row in state["entries"]:
        entrant = Entrant(**dict(zip(_OF_ENTRANT, row, strict=True)))
        director.add_entry(entrant)
        if entrant.table is not None and entrant.chair is not None:
            director.floor.sit(entrant, director.tables[entrant.table], entrant.chair)
    for number, _, in_play in state["tables"]:
        if in_play:
            table, (deal, level, chairs) = director.tables[number], in_play
            table.lineup = director.lineup_at(table, deal, level, tuple(chairs))
    _check_chips(director)
    return director


def _check_chips(director: Director) -> None:
    holders = director.entries
    if director.status == "running":
        holders = [each for table in director.tables.values() for each in table.entrants.values()]
    chips = sum(entrant.stack for entrant in holders)
    if chips != director.chips:
        raise ValueError("the chips do not add up")
