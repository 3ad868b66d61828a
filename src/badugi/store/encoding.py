"""Events and records as JSON. Stored data depends on these tags and this order of fields."""

import json
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any

import pydantic_core

from badugi.cards import DECK, Cards
from badugi.errors import BadugiError
from badugi.game import events as e
from badugi.game.rules import Rules
from badugi.history.record import Record

VERSION = 1
_NAMES = [str(card) for card in DECK]
_CARDS = dict(zip(_NAMES, DECK, strict=True))


def to_json(data: object) -> str:
    return pydantic_core.to_json(data).decode()  # several times as fast as the json module


def encode_events(events: Iterable[e.Event]) -> list[list[Any]]:
    return [_ENCODERS[type(event)](event) for event in events]


def decode_events(rows: Iterable[list[Any]]) -> list[e.Event]:
    return [_DECODERS[tag](*fields) for tag, *fields in rows]


def encode_record(record: Record) -> str:
    return json.dumps(  # which, unlike `to_json`, takes any text that a file may hold
        {
            "version": VERSION,
            "id": record.id,
            "names": record.names,
            "seat": record.seat,
            "time": record.time and record.time.isoformat(),
            "table": record.table,
            "chairs": record.chairs,
            "tournament": record.tournament,
            "currency": record.currency,
            "chip": str(record.chip),
            "raked": record.raked,
            "events": encode_events(record.events),
        },
        separators=(",", ":"),
    )


def decode_record(text: str) -> Record:
    data = json.loads(text)
    if data.pop("version") > VERSION:
        raise BadugiError("this deal was stored by a newer version of Badugi: upgrade to open it")
    data["events"] = decode_events(data["events"])
    data["time"] = data["time"] and datetime.fromisoformat(data["time"])
    data["chip"] = Decimal(data["chip"])
    return Record(**data)


def _text(cards: Cards) -> str:
    return "".join([_NAMES[card] for card in cards])


def _cards(text: str) -> Cards:
    return tuple([_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])


def _encode_start(event: e.Started) -> list[Any]:
    r, posts = event.rules, [[post.seat, post.kind, post.chips] for post in event.posts]
    return ["start", [r.limit, r.small_blind, r.big_blind, r.ante, r.cap], event.stacks, posts]


def _decode_start(rules: list[Any], stacks: list[int], posts: list[list[Any]]) -> e.Started:
    limit, small, big, ante, cap = rules
    return e.Started(
        Rules(limit=limit, small_blind=small, big_blind=big, ante=ante, cap=cap),
        tuple(stacks),
        tuple([e.Post(*post) for post in posts]),
    )


def _encode_draw(x: e.Drew) -> list[Any]:
    return ["draw", x.seat, x.round, x.count, _text(x.discarded), _text(x.received), x.reshuffled]


def _decode_draw(seat: int, round: int, count: int, out: str, new: str, shuffle: bool) -> e.Drew:
    return e.Drew(seat, round, count, _cards(out), _cards(new), shuffle)


_ENCODERS: dict[type, Any] = {
    e.Started: _encode_start,
    e.Dealt: lambda x: ["deal", *map(_text, x.hands)],
    e.Folded: lambda x: ["fold", x.seat, x.round],
    e.Checked: lambda x: ["check", x.seat, x.round],
    e.Called: lambda x: ["call", x.seat, x.round, x.chips, x.all_in],
    e.Raised: lambda x: ["raise", x.seat, x.round, x.to, x.by, x.all_in],
    e.Drew: _encode_draw,
    e.Returned: lambda x: ["return", x.seat, x.chips],
    e.Showed: lambda x: ["show", x.seat, _text(x.cards)],
    e.Mucked: lambda x: ["muck", x.seat, _text(x.cards)],
    e.Won: lambda x: ["win", x.seat, x.chips, x.pot],
}
_DECODERS: dict[str, Any] = {
    "start": _decode_start,
    "deal": lambda *hands: e.Dealt(tuple(map(_cards, hands))),
    "fold": e.Folded,
    "check": e.Checked,
    "call": e.Called,
    "raise": e.Raised,
    "draw": _decode_draw,
    "return": e.Returned,
    "show": lambda seat, cards: e.Showed(seat, _cards(cards)),
    "muck": lambda seat, cards: e.Mucked(seat, _cards(cards)),
    "win": e.Won,
}
