"""The list of a visitor's deals: each in brief, as a line."""

from dataclasses import replace
from pathlib import Path
from typing import NotRequired, cast

from typing_extensions import TypedDict

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import Dealt, Folded, Won
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.words.games import LIMIT_NAMES, ROUND_NAMES, draws_so_far, game_name
from badugi.words.hands import NamedHand, named_hand
from badugi.words.money import CURRENCY_SYMBOLS, in_money, signed
from badugi.words.positions import positions

DEALS_A_PAGE = 30
MOST_GAMES = 50


class ListedDeal(TypedDict):
    """The optional parts need a player's point of view."""

    key: str
    seat: int | None
    time: str | None
    game: str
    others: list[str]
    pot: str
    ending: str
    position: NotRequired[str]
    first: NotRequired[NamedHand | None]
    last: NotRequired[NamedHand | None]
    draws: NotRequired[str]
    net: NotRequired[str]
    bb: NotRequired[float]


class DamagedLine(TypedDict):
    key: str
    damage: str


class DealList(TypedDict):
    deals: list[ListedDeal | DamagedLine]
    more: bool


def deal_list(database: Path, owner: str, chosen: deals.Filter, after: str) -> DealList:
    """A job for the runner: the first page, or the one after the deal with this key."""
    store = StoreReader(database)
    places = deals.page(store, owner, chosen, DEALS_A_PAGE + 1, after=after)
    lines: list[ListedDeal | DamagedLine] = [
        listed_deal(found, chosen.player)
        if isinstance(found, Record)
        else DamagedLine(key=found.key, damage=found.reason)
        for found in deals.load(store, owner, places[:DEALS_A_PAGE])
    ]
    return {"deals": lines, "more": len(places) > DEALS_A_PAGE}


def game_titles(database: Path, owner: str) -> dict[str, str]:
    """A job for the runner: the titles of the most played games, by the filter's value."""
    examples = deals.games(StoreReader(database), owner, MOST_GAMES)
    return {
        game: game_title(example) if isinstance(example, Record) else game
        for game, example in examples.items()
    }


def listed_deal(record: Record, player: str | None = None) -> ListedDeal:
    """For this player, or else for whoever recorded it, or else for nobody."""
    seat = record.names.index(player) if player in record.names else record.seat
    wins = [event for event in record.events if isinstance(event, Won)]
    line: ListedDeal = {
        "key": record.key,
        "seat": seat,
        "time": record.time.isoformat() if record.time else None,
        "game": game_title(record),
        "others": [name for at, name in enumerate(record.names) if at != seat],
        "pot": in_money(record.chip, record.currency)(sum(won.chips for won in wins)),
        "ending": f"{record.names[wins[0].seat]} won",
    }
    if seat is None:
        return line
    view = replay(record.events).view(seat)
    return {
        **line,
        "position": positions(len(record.names), record.started.posts)[seat].group,
        "first": named_if_whole(cast(Dealt, record.events[1]).hands[seat]),
        "last": named_if_whole(view.hand),
        "draws": draws_so_far(view.draws[seat]),
        "ending": _ending(view),
        "net": signed(record.nets[seat], record.currency),
        "bb": record.payoffs[seat] / record.rules.big_blind,
    }


def game_title(record: Record) -> str:
    """Names all that the filter takes for one game: any ante, and any level of a tournament."""
    if record.tournament:
        return f"{LIMIT_NAMES[record.rules.limit]} tournament"
    name = game_name(replace(record.rules, ante=0), in_money(record.chip, record.currency))
    return name if record.currency in CURRENCY_SYMBOLS else f"{name} {record.currency}".strip()


def named_if_whole(hand: Cards) -> NamedHand | None:
    return named_hand(hand) if len(hand) == HAND_SIZE else None


def _ending(view: View) -> str:
    for event in view.events:
        if isinstance(event, Folded) and event.seat == view.seat:
            return f"Folded {ROUND_NAMES[event.round].lower()}"
    if sum(view.live) == 1:
        return "Won without a showdown"
    winners = {won.seat for won in view.wins}
    if view.seat not in winners:
        return "Lost at showdown"
    return "Won a share at showdown" if len(winners) > 1 else "Won at showdown"
