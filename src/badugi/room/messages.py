"""What a browser may ask of a table, who may ask it, and what it does. See `docs/protocol.md`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypeAliasType

from badugi._strict import Strict
from badugi.bots.levels import DEFAULT_LEVEL, check_level
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.room.players import Player
from badugi.room.refusals import Refused
from badugi.room.settings import Settings
from badugi.room.table_game import TableGame

_MAX_ID = 2**53 - 1  # the last whole number that JavaScript holds exactly
_MAX_REASON = 400
Level = Annotated[str, AfterValidator(check_level)]


class _Numbered(Strict):
    id: Annotated[int, Field(ge=0, le=_MAX_ID)]

    def do(self, game: TableGame, visitor: str) -> None:
        """Change the game as the visitor asks, or raise `BadugiError` and change nothing."""
        raise NotImplementedError


class JoinMessage(_Numbered):
    type: Literal["join"]
    name: str
    sit: bool = True
    chair: int | None = None

    def do(self, game: TableGame, visitor: str) -> None:
        game.join(visitor, self.name, sit=self.sit, chair=self.chair)


class Chosen(Strict):
    """An action, as a page sends it."""

    action: Literal["fold", "check", "call", "raise", "draw"]
    to: int = 0
    cards: list[str] = Field(default_factory=list, max_length=4)

    def as_action(self) -> Action:
        if self.action == "draw":
            return Draw(self.cards)
        simple: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}
        return simple.get(self.action, Raise(self.to))


class ActMessage(_Numbered, Chosen):
    type: Literal["act"]
    turn: str

    def do(self, game: TableGame, visitor: str) -> None:
        player = _player(game, visitor)
        if self.turn != game.turn:
            raise Refused("the deal has moved on since that action was chosen")
        if game.actor is not player:
            raise Refused("it is not your turn")
        if game.paused:
            raise Refused("the game is paused")
        game.act(self.as_action())


class ChatMessage(_Numbered):
    type: Literal["chat"]
    text: str

    def do(self, game: TableGame, visitor: str) -> None:
        game.say(_player(game, visitor), self.text)


class PlayerMessage(_Numbered):
    """What a player may do about their own chair."""

    type: Literal[
        "sit_out",
        "come_back",
        "wait_for_blind",
        "top_up",
        "leave",
        "show",
        "next",
        "move",
        "take_host",
    ]

    def do(self, game: TableGame, visitor: str) -> None:
        player = _player(game, visitor)
        match self.type:
            case "sit_out":
                game.sit_out(player)
            case "come_back":
                game.come_back(player)
            case "wait_for_blind":
                game.come_back(player, at_big_blind=True)
            case "top_up":
                game.top_up(player)
            case "leave":
                game.leave(player)
            case "show":
                game.show(player)
            case "next":
                game.ask_for_next_deal(player)
            case "move":
                player.make_move_code()
            case "take_host":
                game.host.check_may_be_replaced(by_seated_player=player in game.seated)
                game.make_host(player)


class TakeOverMessage(_Numbered):
    type: Literal["take_over"]
    code: str

    def do(self, game: TableGame, visitor: str) -> None:
        game.move_to_device(self.code, visitor)


class HostMessage(_Numbered):
    """How the host runs the game."""

    type: Literal["start", "pause", "end", "lock", "unlock"]

    def do(self, game: TableGame, visitor: str) -> None:
        game.host.check_is(_player(game, visitor))
        match self.type:
            case "start":
                game.started, game.paused, game.ended = True, False, False
            case "pause":
                game.paused = True
            case "end":
                game.paused, game.ended = False, True
            case "lock" | "unlock":
                game.host.has_locked = self.type == "lock"


class ConfigureMessage(_Numbered):
    type: Literal["configure"]
    settings: dict[str, object]
    """Only those to change."""

    def do(self, game: TableGame, visitor: str) -> None:
        game.host.check_is(_player(game, visitor))
        with _refusing():
            settings = Settings.model_validate(game.settings.model_dump() | self.settings)
        game.configure(settings)


class AddBotMessage(_Numbered):
    type: Literal["add_bot"]
    level: Level = DEFAULT_LEVEL
    chair: int | None = None

    def do(self, game: TableGame, visitor: str) -> None:
        game.host.check_is(_player(game, visitor))
        game.add_bot(self.level, self.chair)


class ManageMessage(_Numbered):
    """What the host may do about a player."""

    type: Literal["remove", "readmit", "make_host", "adjust"]
    player: int
    chips: int = 0

    def do(self, game: TableGame, visitor: str) -> None:
        game.host.check_is(_player(game, visitor))
        player = game.roster.with_id(self.player)
        match self.type:
            case "remove":
                game.remove(player)
            case "readmit":
                game.readmit(player)
            case "adjust":
                game.adjust(player, self.chips)
            case "make_host":
                game.make_host(player)


Message = TypeAliasType(
    "Message",
    Annotated[
        JoinMessage
        | TakeOverMessage
        | ActMessage
        | ChatMessage
        | PlayerMessage
        | HostMessage
        | ConfigureMessage
        | AddBotMessage
        | ManageMessage,
        Field(discriminator="type"),
    ],
)
_READER: TypeAdapter[Message] = TypeAdapter(Message)


def parse(text: str | bytes) -> Message:
    """Raises `Refused`, saying what is wrong, if the text is no message."""
    with _refusing():
        return _READER.validate_json(text)


def id_in(text: str | bytes) -> int | None:
    """The id of a message that may be malformed, if it has one to answer to."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        id = json.loads(text)["id"]
        if isinstance(id, int) and abs(id) <= _MAX_ID:
            return id
    return None


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":  # one of ours, which needs no introduction
            raise Refused(str(first["ctx"]["error"])) from None
        where = f"{first['loc'][-1]}: " if first["loc"] else ""
        raise Refused(f"that message is malformed ({where}{first['msg']})"[:_MAX_REASON]) from None


def _player(game: TableGame, visitor: str) -> Player:
    """Who sent a message. Raises `Refused` for a stranger, or one who has been removed."""
    player = game.roster.find(visitor)
    if player is None:
        raise Refused("join the table first")
    game.host.check_not_removed(player)
    return player
