"""The bot protocol: requests and answers, each a line of JSON. See docs/bot-protocol.md."""

import json
from collections.abc import Mapping
from typing import Any, get_args

from badugi.cards import Cards
from badugi.errors import BadugiError
from badugi.game.actions import Action, Draw, Raise
from badugi.game.codec import from_data, schema_of, to_data
from badugi.game.events import payoffs
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.ranking import best_subset
from badugi.words.hands import card_texts

VERSION = 1
OK = {"type": "ok"}
"""The answer to every request but `act`."""
_ACTIONS = [kind.tag for kind in get_args(Action)]


def hello(seed: int | None) -> dict[str, Any]:
    return {"type": "hello", "protocol": VERSION, "seed": seed}


def act(view: View) -> dict[str, Any]:
    return {"type": "act", "protocol": VERSION, "view": _view_data(view)}


def finish(view: View) -> dict[str, Any]:
    ended = {"view": _view_data(view), "payoffs": payoffs(view.events)}
    return {"type": "finish", "protocol": VERSION, **ended}


def _view_data(view: View) -> dict[str, Any]:
    """With what a Python bot would get from the library."""
    is_to_draw = view.options is not None and view.drawing
    return to_data(view) | {
        "draws_left": view.draws_left,
        "discards": card_texts(view.discards),
        "plays": card_texts(sorted(best_subset(view.hand)[0])),
        "usual": card_texts(usual_discard(view.hand, view.draws_left)) if is_to_draw else None,
    }


def to_line(message: Mapping[str, Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def from_line(line: bytes) -> dict[str, Any]:
    """Raises `BadugiError` unless it is a JSON object with a type."""
    if not line.strip():
        raise BadugiError("the line is empty")
    try:
        message = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadugiError("it is not UTF-8") from None
    except (ValueError, RecursionError):
        raise BadugiError("it is not JSON") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise BadugiError('it is not an object with a "type"')
    return message


def action_in(answer: dict[str, Any]) -> Action:
    """Raises `BadugiError` unless the answer has an action's shape. It may still be illegal."""
    kind, to, cards = answer["type"], answer.get("to"), answer.get("cards")
    if kind not in _ACTIONS:
        raise BadugiError(f'the "type" of an action is one of {", ".join(_ACTIONS)}')
    if kind == Raise.tag:
        if not (type(to) is int or (type(to) is float and to.is_integer())):
            raise BadugiError('a raise needs "to", a whole number')
        return Raise(int(to))
    if kind == Draw.tag:
        if not (isinstance(cards, list) and all(isinstance(card, str) for card in cards)):
            raise BadugiError('a draw needs "cards", a list such as ["Kd"], or [] to stand pat')
        return Draw(cards)
    action: Action = from_data(Action, answer)
    return action


def schema() -> dict[str, Any]:
    """The JSON Schema of any line. Its `$defs` have `request` and `answer` apart."""

    def message(kind: str, **keys: Any) -> dict[str, Any]:
        properties = {"type": {"const": kind}, **keys}
        return {"type": "object", "properties": properties, "required": list(properties)}

    def named(name: str) -> dict[str, str]:
        return {"$ref": f"#/$defs/{name}"}

    view, version = schema_of(View), {"const": VERSION}
    view["properties"] = view["properties"] | {
        "draws_left": schema_of(int),
        "discards": schema_of(Cards),
        "plays": schema_of(Cards),
        "usual": schema_of(Cards | None),
    }
    view["required"] = list(view["properties"])
    requests = [
        message("hello", protocol=version, seed=schema_of(int | None)),
        message("act", protocol=version, view=named("view")),
        message("finish", protocol=version, view=named("view"), payoffs=schema_of(tuple[int, ...])),
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of the Badugi bot protocol, version {VERSION}",
        "anyOf": [named("request"), named("answer")],
        "$defs": {
            "request": {"anyOf": requests},
            "answer": {"anyOf": [message(OK["type"]), named("action")]},
            "action": schema_of(Action),
            "view": view,
        },
    }
