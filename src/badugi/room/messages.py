"""What a browser may ask of a table, who may ask it, and what it does. See `docs/protocol.md`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypeAliasType

from badugi._strict import Strict
from badugi.bots.levels import DEFAULT_LEVEL, check_level
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.room.game import Game
from badugi.room.players import MAX_CHAT, Player, Refused, tidy
from badugi.room.settings import Settings

HOST_GONE_SECONDS = 60
Level = Annotated[str, AfterValidator(check_level)]


class _Numbered(Strict):
    id: Annotated[int, Field(ge=0, lt=2**53)]

    def do(self, game: Game, visitor: str) -> None:
        raise NotImplementedError


class JoinMessage(_Numbered):
    type: Literal["join"]
    name: str
    sit: bool = True
    chair: int | None = None

    def do(self, game: Game, visitor: str) -> None:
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

    def do(self, game: Game, visitor: str) -> None:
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

    def do(self, game: Game, visitor: str) -> None:
        game.say(tidy(self.text, "a message", MAX_CHAT), _player(game, visitor))


class PlayerMessage(_Numbered):
    """What a player may do about their own chair."""

    type: Literal["sit_out", "come_back", "top_up", "leave", "show", "next", "move", "take_host"]

    def do(self, game: Game, visitor: str) -> None:
        player = _player(game, visitor)
        match self.type:
            case "sit_out" | "come_back":
                game.sit_out(player, self.type == "sit_out")
            case "top_up":
                game.top_up(player)
            case "leave":
                game.leave(player)
            case "move":
                code = game.move_codes[player.id] = secrets.token_urlsafe(16)
                player.move_digest = _digest(code)
            case "take_host":
                if player.chair is None or game.host_gone_seconds < HOST_GONE_SECONDS:
                    raise Refused(
                        "a seated player may take over once the host has been gone a minute"
                    )
                game.make_host(player)
            case "next":
                if game.table.deal:
                    raise Refused("the next deal has begun")
                game.ready.add(player.id)
            case "show":
                seat = game.seat_of(player)
                if seat is None or not game.played or not game.played.deal.over:
                    raise Refused("you may show your cards after a deal, until the next begins")
                game.played.deal.show(seat)


class TakeOverMessage(_Numbered):
    type: Literal["take_over"]
    code: str

    def do(self, game: Game, visitor: str) -> None:
        own = game.find(visitor)
        for player in game.players:
            if player.move_digest == _digest(self.code):
                if own and own is not player:
                    raise Refused(f"this device is at the table already, as {own.name}")
                player.visitor, player.move_digest = visitor, None
                game.move_codes.pop(player.id, None)
                return
        raise Refused("that link has been used or replaced: make a new one on the other device")


class HostMessage(_Numbered):
    """How the host runs the game."""

    type: Literal["start", "pause", "end", "lock", "unlock"]

    def do(self, game: Game, visitor: str) -> None:
        _check_host(game, visitor)
        match self.type:
            case "start":
                game.started, game.paused, game.ended = True, False, False
            case "pause":
                game.paused = True
            case "end":
                game.paused, game.ended = False, True
            case "lock" | "unlock":
                game.locked = self.type == "lock"


class ConfigureMessage(_Numbered):
    type: Literal["configure"]
    settings: dict[str, object]
    """Only those to change."""

    def do(self, game: Game, visitor: str) -> None:
        _check_host(game, visitor)
        with _refusing():
            settings = Settings.model_validate(game.settings.model_dump() | self.settings)
        game.configure(settings)


class AddBotMessage(_Numbered):
    type: Literal["add_bot"]
    level: Level = DEFAULT_LEVEL
    chair: int | None = None

    def do(self, game: Game, visitor: str) -> None:
        _check_host(game, visitor)
        game.add_bot(self.level, self.chair)


class ManageMessage(_Numbered):
    """What the host may do about a player."""

    type: Literal["remove", "make_host", "adjust"]
    player: int
    chips: int = 0

    def do(self, game: Game, visitor: str) -> None:
        _check_host(game, visitor)
        if self.player not in range(len(game.players)):
            raise Refused("there is no such player at this table")
        player = game.players[self.player]
        match self.type:
            case "remove":
                game.leave(player)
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
    with _refusing():
        return _READER.validate_json(text)


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":  # one of ours, which needs no introduction
            raise Refused(str(first["ctx"]["error"])) from None
        where = f"{first['loc'][-1]}: " if first["loc"] else ""
        raise Refused(f"that message is malformed ({where}{first['msg']})"[:400]) from None


def _player(game: Game, visitor: str) -> Player:
    if player := game.find(visitor):
        return player
    raise Refused("join the table first")


def _check_host(game: Game, visitor: str) -> None:
    if _player(game, visitor).id != game.host:
        raise Refused("only the host may do that")
