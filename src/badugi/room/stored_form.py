"""A cash table as plain data, and back. Stored tables depend on these keys.

To change them, raise `VERSION` and add an upgrade from the version before.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from badugi.game.codec import from_rows
from badugi.game.replaying import resume
from badugi.game.table import Table
from badugi.room.chat import Chat, ChatLine
from badugi.room.current_deal import CurrentDeal
from badugi.room.host import Host
from badugi.room.hosted_game import HostedGame
from badugi.room.ledger import Ledger, LedgerLine
from badugi.room.players import Player, Roster
from badugi.room.refusals import Refused
from badugi.room.seating import Place, PlayerStatus, Seating
from badugi.room.settings import MAX_CHIPS, Settings
from badugi.room.table_game import TableGame

VERSION = 4
Stored = dict[str, Any]


def to_state(game: TableGame) -> Stored:
    """All but the chat, which is stored apart since it seldom changes."""
    return {
        "version": VERSION,
        "settings": vars(game.settings).copy(),  # flat, so `model_dump` would only be slower
        **stored_access(game),
        "started": game.started,
        "paused": game.paused,
        "ended": game.ended,
        "host": game.roster.id_of(game.host.player),
        "locked": game.host.has_locked,
        "players": [_stored_player(game, player) for player in game.roster],
        "waiting_list": [game.roster.id_of(player) for player in game.waiting_list],
        "deal": stored_deal(game.current, game.roster) if game.current else None,
    }


def stored_access(game: HostedGame) -> Stored:
    """Whose game it is, and whom it is open to."""
    return {"club": game.club, "members_of": game.members_of, "is_closed": game.is_closed}


def restored_access(stored: Stored) -> Stored:
    """As a game's arguments. The versions from before clubs have none."""
    return {key: stored[key] for key in ("club", "members_of", "is_closed") if key in stored}


def _stored_player(game: TableGame, player: Player) -> Stored:
    table, line, stored_place = game.seating.table, game.ledger.lines[player], None
    if place := game.seating.places.get(player):
        stored_place = {
            "chair": place.chair,
            "status": place.status,
            "stack": table.stacks[place.chair],
            "owes_blind": place.chair in table.owes_blind,
        }
    return {
        **stored_identity(player, game.host),
        "place": stored_place,
        "ledger": {"bought": line.bought, "cashed": line.cashed, "orders": line.orders},
    }


def stored_identity(player: Player, host: Host) -> Stored:
    """Who a player is. Tournaments store that, and their deals, as tables do."""
    return {
        "name": player.name,
        "visitor": player.visitor,
        "level": player.level,
        "guest_bot": player.is_guest_bot,
        "move_digest": player.move_digest,
        "removed_by": host.removed_by.get(player),
    }


def restored_player(stored: Stored) -> Player:
    return Player(
        **_only(stored, "name", "visitor", "level", "move_digest"),
        is_guest_bot=stored.get("guest_bot", False),
    )


def stored_deal(current: CurrentDeal, roster: Roster) -> Stored:
    """The stub is not kept: what nobody has seen can as well be shuffled again."""
    return {
        "number": current.number,
        "time": current.time,
        "players": [roster.id_of(player) for player in current.players],
        "names": current.names,
        "chairs": current.chairs,
        "events": current.rows(),
    }


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except Exception as error:  # damage may take any form
        raise Refused(f"this {what} is damaged in the database, and cannot be opened") from error


@refusing_damage("table")
def from_state(state: Stored, chat: Iterable[ChatLine] = ()) -> TableGame:
    """Read a state of this version or an earlier one. A later or damaged one is `Refused`."""
    if state["version"] > VERSION:
        raise Refused("this table was stored by a newer version of Badugi: upgrade to open it")
    if state["version"] == 1:
        state = _upgrade_version_1(state)
    if state["version"] == 2:
        state = state | {"version": 3, "waiting_list": []}
    settings = Settings.model_validate(state["settings"])
    roster, seating = Roster(), Seating(Table(settings.rules))
    ledger, removed_by = Ledger(seating), {}
    for stored in state["players"]:
        player = roster.add(restored_player(stored))
        line = stored["ledger"]
        ledger.lines[player] = LedgerLine(line["bought"], line["cashed"], tuple(line["orders"]))
        if stored["removed_by"]:
            removed_by[player] = stored["removed_by"]
        if at := stored["place"]:
            place = Place(at["chair"], at["status"])
            seating.sit(player, place, at["stack"], owes_blind=at["owes_blind"])
    current = resumed_deal(state["deal"], roster) if state["deal"] else None
    if current:
        seating.table.chairs = current.chairs
        seating.table.deal = None if current.deal.over else current.deal
    return TableGame(
        settings=settings,
        roster=roster,
        seating=seating,
        ledger=ledger,
        host=Host(roster.with_id(state["host"]), state["locked"], removed_by),
        chat=Chat(tuple(chat)),
        current=current,
        waiting_list=[roster.with_id(id) for id in state["waiting_list"]],
        started=state["started"],
        paused=state["paused"],
        ended=state["ended"],
        **restored_access(state),
    )


@refusing_damage("table")
def is_against_bots(state: Stored) -> bool:
    """Whether one person plays alone, by any version's state or a tournament's main part."""
    people = [player for player in state["players"] if player["visitor"]]
    return len(people) == 1 and bool(state["started"])


@refusing_damage("table")
def level_seconds(state: Stored) -> float:
    """How long its blinds had been played, if it was stored before those made a tournament."""
    return float(state.get("level_seconds", 0))


def resumed_deal(stored: Stored, roster: Roster) -> CurrentDeal:
    deal, chairs = resume(from_rows(stored["events"])), tuple(stored["chairs"])
    players = [roster.with_id(id) for id in stored["players"]]
    return CurrentDeal(stored["number"], deal, players, stored["names"], chairs, stored["time"])


def _upgrade_version_1(old: Stored) -> Stored:
    """Version 1 kept flags in place of a status, and stacks apart from their players."""
    stacks, players, deal = dict(old["stacks"]), [], None
    for player in old["players"]:
        chair, place = player["chair"], None
        if chair is not None:
            status = _status_in_version_1(player, old["sitting_out"])
            place = {"chair": chair, "status": status, "stack": stacks[chair], "owes_blind": False}
        orders = filter(None, [player["pending"], player["topping_up"] and "top_up"])
        ledger = _only(player, "bought", "cashed") | {"orders": list(orders)}
        identity = _only(player, "name", "visitor", "level", "move_digest")
        players.append({**identity, "removed_by": None, "place": place, "ledger": ledger})
    if played := old["played"]:
        deal = _only(played, "number", "time", "players", "names")
        deal |= {"chairs": old["chairs"], "events": played["deal"]}
    settings = dict(old["settings"])
    for blind in ("small_blind", "big_blind"):  # they could rise past the limit
        settings[blind] = min(settings[blind], MAX_CHIPS)
    kept = _only(old, "level_seconds", "started", "paused", "ended", "host", "locked")
    return {"version": 2, **kept, "settings": settings, "players": players, "deal": deal}


def _status_in_version_1(player: Stored, chairs_out: list[int]) -> PlayerStatus:
    """The strongest flag decides: coming back cleared them all at once."""
    if player["leaving"]:
        return "leaving"
    if player["away"]:
        return "away"
    return "sitting_out" if player["chair"] in chairs_out else "playing"


def _only(stored: Stored, *keys: str) -> Stored:
    return {key: stored[key] for key in keys}
