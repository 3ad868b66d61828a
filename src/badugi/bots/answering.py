"""The bot's side of the protocol, for any bot that `load` can build."""

import random
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from badugi.bots import protocol
from badugi.bots.loading import load
from badugi.bots.playing import Bot, BotError, ask, blaming
from badugi.errors import BadugiError
from badugi.game.actions import Action, Raise
from badugi.game.codec import from_data, to_data
from badugi.game.rules import whole_number
from badugi.game.view import View


def answers(name: str, lines: Iterable[bytes]) -> Iterator[bytes]:
    """A line for each request. Raises `BadugiError` if the bot fails, or a line is no request."""
    bot: Bot | None = None
    for number, line in enumerate(lines, 1):
        try:
            request = _request_in(line)
        except BadugiError as error:
            raise BadugiError(f"line {number} is no request: {error}") from None
        if request["type"] == "hello" or bot is None:
            bot = _seeded(name, request.get("seed"))
        if request["type"] == "act":
            yield protocol.to_line(_data_of(ask(bot, request["view"]), name))
            continue
        if request["type"] == "finish" and (finish := getattr(bot, "finish", None)):
            with blaming(f"the bot {name}"):
                finish(request["view"])
        yield protocol.to_line(protocol.OK)


def _request_in(line: bytes) -> dict[str, Any]:
    """With its view as a `View`."""
    request = protocol.from_line(line)
    if request.get("protocol") != protocol.VERSION:
        raise BadugiError(f'this release speaks only "protocol": {protocol.VERSION}')
    if request["type"] in ("act", "finish"):
        request["view"] = from_data(View, request.get("view"))
    return request


def _seeded(name: str, seed: Any) -> Bot:
    """Some bots use the global generators, and should repeat too."""
    if seed is None:
        return load(name)
    if type(seed) is not int:
        raise BadugiError(f"a seed is a whole number or null, not {seed!r}")
    random.seed(seed)
    bot = load(name, seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    return bot


def _data_of(action: object, name: str) -> dict[str, Any]:
    if not isinstance(action, Action):
        raise BotError(f"the bot {name} gave {action!r}, which is not an action")
    if isinstance(action, Raise):  # the amount may be NumPy's
        return to_data(Raise(whole_number(action.to, f"the raise of the bot {name}", 0)))
    return to_data(action)
