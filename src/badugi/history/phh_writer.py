"""Writing PHH, the Poker Hand History format. Fields that begin with `_` are our own."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

import tomli_w

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Showed,
)
from badugi.game.rules import HOUSE, Limit, Rules
from badugi.history.amounts import UNKNOWN_STACK, chips_won
from badugi.history.record import Record

VERSION = 2
"""Of our own fields. 2 added `_rulebook` and `_away`, and a deal without them is written as 1."""
VARIANTS: dict[Limit, str] = {"fixed": "FB", "pot": "PB", "half-pot": "HPB", "none": "NB"}
"""Only FB is in the standard."""
_INF = Decimal("inf")


def to_phh(record: Record) -> str:
    """One deal as the text of a `.phh` file."""
    fields = {**_game(record), "actions": list(_actions(record)), **_setting(record)}
    fields |= {f"_{name}": value for name, value in _private(record).items() if value}
    return "".join(
        f"{name} = {_toml(value, tall=name == 'actions')}\n" for name, value in fields.items()
    )


def _game(record: Record) -> dict[str, object]:
    rules, chip, stacks = record.rules, record.chip, record.started.stacks
    antes, blinds = [0] * len(stacks), [0] * len(stacks)
    for post in _posts(record):  # PHH lists what was due, even from a short stack
        if not post.is_bet:
            antes[post.seat] += rules.ante if post.kind == "ante" else post.chips
        else:
            due = {"small": rules.small_blind, "big": rules.big_blind, "live": -post.chips}
            blinds[post.seat] = due[post.kind]
    if len(stacks) == 2:  # heads-up, PHH lists these the other way round
        antes.reverse()
        blinds.reverse()
    bet = rules.big_blind * chip
    bets = {"small_bet": bet, "big_bet": 2 * bet} if rules.limit == "fixed" else {"min_bet": bet}
    return {
        "variant": VARIANTS[rules.limit],
        "ante_trimming_status": len(set(antes)) == 1,
        "antes": [chips * chip for chips in antes],
        "blinds_or_straddles": [chips * chip for chips in blinds],
        **bets,
        "starting_stacks": _stacks(record),
    }


def _stacks(record: Record) -> list[Decimal]:
    unknown = UNKNOWN_STACK * record.rules.big_blind
    return [_INF if chips == unknown else chips * record.chip for chips in record.started.stacks]


def _result(record: Record) -> dict[str, object]:
    stacks = _stacks(record)
    if _INF in stacks:
        won = zip(chips_won(record.events, len(stacks)), record.raked, strict=True)
        return {"winnings": [(chips - rake) * record.chip for chips, rake in won]}
    return {"finishing_stacks": [s + net for s, net in zip(stacks, record.nets, strict=True)]}


def _actions(record: Record) -> Iterator[str]:
    for _, run in groupby(record.events, key=_draw_number):
        replacements = []  # they follow all the discards of a draw
        for event in run:
            match event:
                case Dealt():
                    for seat, hand in enumerate(event.hands):
                        yield f"d dh p{seat + 1} {_cards(hand, HAND_SIZE)}"
                case Folded():
                    yield f"p{event.seat + 1} f"
                case Checked() | Called():
                    yield f"p{event.seat + 1} cc"
                case Raised():
                    yield f"p{event.seat + 1} cbr {event.to * record.chip:f}"
                case Drew(seat=seat, count=count):
                    yield f"p{seat + 1} sd {_cards(event.discarded, count)}".rstrip()
                    if count:
                        replacements.append(f"d dh p{seat + 1} {_cards(event.received, count)}")
                case Showed():
                    yield f"p{event.seat + 1} sm {_cards(event.cards)}"
                case Mucked():
                    yield f"p{event.seat + 1} sm"
        yield from replacements


def _draw_number(event: Event) -> int | None:
    return event.round if isinstance(event, Drew) else None


def _setting(record: Record) -> dict[str, object]:
    fields: dict[str, object] = {
        "players": list(record.names),
        **_result(record),
        "hand": int(record.id) if re.fullmatch("[1-9][0-9]{0,17}", record.id) else record.id,
        "event": record.tournament,
        "level": record.level or "",
        "table": record.table,
        "seats": [chair + 1 for chair in record.chairs],
        "currency": record.currency,
    }
    if when := record.time:
        fields |= {"year": when.year, "month": when.month, "day": when.day}
        fields |= {"time": when.time(), "time_zone": "UTC"}
    return {name: value for name, value in fields.items() if value != ""}


def _private(record: Record) -> dict[str, object]:
    """What the standard has no field for. Each is written only where it says something."""
    rules = record.rules
    draws = [event for event in record.events if isinstance(event, Drew)]
    mucks = [event for event in record.events if isinstance(event, Mucked) and event.cards]
    small_posted = any(post.kind == "small" for post in _posts(record))
    return {
        "badugi": 1 if rules.customs == HOUSE else VERSION,
        "rulebook": rules.customs != HOUSE and rules.customs.rulebook,
        "away": [seat + 1 for seat in rules.customs.away],
        "chip": record.chip != 1 and record.chip,
        "rake": record.rake,
        "cap": rules.cap != Rules().cap and rules.cap,
        "small_blind": not small_posted and rules.small_blind * record.chip,
        "reshuffled": [nth for nth, draw in enumerate(draws, 1) if draw.reshuffled],
        "mucked": [f"p{muck.seat + 1} {_cards(muck.cards)}" for muck in mucks],
    }


def _cards(known: Cards, count: int = 0) -> str:
    return "".join(map(str, known)) + "??" * (count - len(known))


def _toml(value: object, tall: bool = False) -> str:
    """tomli-w spells the values, but would give each number in a list a line of its own."""
    if tall and isinstance(value, list):
        return "[\n" + "".join(f'  "{action}",\n' for action in value) + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return "inf" if value == _INF else f"{value:f}"
    if isinstance(value, str):
        value = value.encode(errors="replace").decode()  # TOML cannot hold half a surrogate pair
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def _posts(record: Record) -> list[Post]:
    """PHH has one blind for a seat, so a live post takes in that seat's small blind."""
    posts = record.started.posts
    live = {post.seat for post in posts if post.kind == "live" and post.chips}
    joined = [post for post in posts if post.seat in live and post.kind in ("small", "live")]
    sums = [Post(seat, "live", sum(it.chips for it in joined if it.seat == seat)) for seat in live]
    return [post for post in posts if post not in joined] + sums
