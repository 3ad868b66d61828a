"""Records as JSON. Stored deals depend on these keys."""

import json
from datetime import datetime
from decimal import Decimal
from typing import Any

import pydantic_core

from badugi.errors import BadugiError
from badugi.game.codec import from_rows, to_rows
from badugi.history.record import Record

VERSION = 3  # since 2, the rules may name another card room's customs; since 3, there is a level


class NewerRecord(BadugiError):
    """A record in a format that this version does not know."""


def to_json(data: object) -> str:
    return pydantic_core.to_json(data).decode()  # several times as fast as the json module


def parsed(data: bytes) -> Any:
    """What some JSON holds, or None if it is damaged."""
    try:
        return json.loads(data)
    except ValueError:
        return None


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
            "level": record.level,
            "currency": record.currency,
            "chip": str(record.chip),
            "raked": record.raked,
            "events": to_rows(record.events),
        },
        separators=(",", ":"),
    )


def decode_record(text: str | bytes) -> Record:
    data = json.loads(text)
    if data.pop("version") > VERSION:
        raise NewerRecord("it was stored by a newer version of Badugi: upgrade to open it")
    data["events"] = from_rows(data["events"])
    data["time"] = data["time"] and datetime.fromisoformat(data["time"])
    data["chip"] = Decimal(data["chip"])
    return Record(**data)
