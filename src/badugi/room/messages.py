"""What a browser may ask of a game, who may ask it, and what it does. See `docs/protocol.md`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypeAliasType

from badugi._strict import Strict
from badugi.bots.levels import DEFAULT_LEVEL, check_level
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.room.connection import Connection, PageConnection, TableConnection
from badugi.room.games import Game
from badugi.room.players import Player
from badugi.room.refusals import Refused
from badugi.room.settings import Settings
from badugi.room.table_game import TableGame
from badugi.room.table_play import TablePlay
from badugi.room.text import likeness
from badugi.room.tournament_bulletin import ENTRANTS_A_PAGE
from badugi.room.tournament_game import TournamentGame, as_tournament
from badugi.room.tournament_table import player_with
from badugi.tournament.schedule import LONGEST_LEVEL

TOO_MANY_TABLES = "too many new tables: wait a minute"
_MAX_ID = 2**53 - 1  # the last whole number that JavaScript holds exactly
_MAX_REASON = 400
Level = Annotated[str, AfterValidator(check_level)]


class _Numbered(Strict):
    id: Annotated[int, Field(ge=0, le=_MAX_ID)]
    is_stored: ClassVar[bool] = True
    is_local: ClassVar[bool] = False
    """Whether it changes no more than a deal in play, unless it ends that deal."""

    def do(self, game: Game, sender: Connection) -> None:
        """See `obey`."""
        raise NotImplementedError


class JoinMessage(_Numbered):
    type: Literal["join"]
    name: str
    sit: bool = True
    chair: int | None = None
    wait: bool = False
    """Whether to go on the waiting list, if the table is full."""
    bot: bool = False
    """Whether the sender is a program, which plays as a guest bot."""

    def do(self, game: Game, sender: Connection) -> None:
        game.join(
            sender.visitor,
            self.name,
            sit=self.sit,
            chair=self.chair,
            wait=self.wait,
            as_bot=self.bot,
        )


class RegisterMessage(_Numbered):
    type: Literal["register"]
    name: str
    bot: bool = False

    def do(self, game: Game, sender: Connection) -> None:
        as_tournament(game).register(sender.visitor, self.name, as_bot=self.bot)


class BrowseMessage(_Numbered):
    """Turns the lists of a tournament's page to these indexes, or to the first name that fits."""

    type: Literal["browse"]
    entrants: Annotated[int, Field(ge=0, le=_MAX_ID)] | None = None
    tables: Annotated[int, Field(ge=0, le=_MAX_ID)] | None = None
    find: Annotated[str, Field(max_length=100)] | None = None
    is_stored: ClassVar[bool] = False
    is_local: ClassVar[bool] = True

    def do(self, game: Game, sender: Connection) -> None:
        if not isinstance(sender, PageConnection):
            raise Refused("only a tournament's page has lists to browse")
        if self.find is not None:
            sender.first_entrant = _page_with(self.find, game)
        elif self.entrants is not None:
            sender.first_entrant = self.entrants
        if self.tables is not None:
            sender.first_table = self.tables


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
    is_local: ClassVar[bool] = True

    def do(self, game: Game, sender: Connection) -> None:
        player = _player(game, sender)
        table = game.table_of(player) or _table_shown(game, sender)
        if self.turn != table.turn:
            raise Refused("the deal has moved on since that action was chosen")
        if table.actor is not player:
            raise Refused("it is not your turn")
        if game.paused:
            raise Refused("the game is paused")
        table.act(self.as_action())


class ChatMessage(_Numbered):
    type: Literal["chat"]
    text: str

    def do(self, game: Game, sender: Connection) -> None:
        player = _player(game, sender)
        game.check_has_a_say(player)
        _table_shown(game, sender).chat.say(player, self.text)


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
        "skip",
    ]

    def do(self, game: Game, sender: Connection) -> None:
        is_for_host = self.type == "skip" and sender.is_organiser
        player = game.host.player if is_for_host else _player(game, sender)
        match self.type:
            case "sit_out":
                game.sit_out(player)
            case "come_back":
                game.come_back(player)
            case "wait_for_blind":
                game.come_back(player, at_big_blind=True)
            case "top_up":
                _cash(game).top_up(player)
            case "leave":
                game.leave(player)
            case "show":
                _table_shown(game, sender).show(player)
            case "next":
                _table_shown(game, sender).ask_for_next_deal(player)
            case "move":
                player.make_move_code()
            case "take_host":
                game.take_host(player)
            case "skip":
                as_tournament(game).skip(player)


class TakeOverMessage(_Numbered):
    type: Literal["take_over"]
    code: str

    def do(self, game: Game, sender: Connection) -> None:
        game.move_to_device(self.code, sender.visitor)


class HostMessage(_Numbered):
    """How the host runs the game."""

    type: Literal["start", "pause", "end", "lock", "unlock"]

    def do(self, game: Game, sender: Connection) -> None:
        _acting_host(game, sender)
        match self.type:
            case "start":
                game.start()
            case "pause":
                game.pause()
            case "end":
                game.end()
            case "lock" | "unlock":
                game.set_lock(self.type == "lock")


class AddTimeMessage(_Numbered):
    type: Literal["add_time"]
    seconds: Annotated[int, Field(ge=1, le=LONGEST_LEVEL)]

    def do(self, game: Game, sender: Connection) -> None:
        by = _acting_host(game, sender)
        as_tournament(game).add_time(self.seconds, by)


class ConfigureMessage(_Numbered):
    type: Literal["configure"]
    settings: dict[str, object]
    """Only those to change."""

    def do(self, game: Game, sender: Connection) -> None:
        _acting_host(game, sender)
        with _refusing():
            settings = Settings.model_validate(game.settings.model_dump() | self.settings)
        game.configure(settings)


class AddBotMessage(_Numbered):
    type: Literal["add_bot"]
    level: Level = DEFAULT_LEVEL
    chair: int | None = None

    def do(self, game: Game, sender: Connection) -> None:
        _acting_host(game, sender)
        is_new_table = isinstance(game, TournamentGame) and game.is_next_bot_a_new_table
        if is_new_table and sender.new_tables and not sender.new_tables.take():
            raise Refused(TOO_MANY_TABLES)
        game.add_bot(self.level, self.chair)


class ManageMessage(_Numbered):
    """What the host may do about a player."""

    type: Literal["remove", "readmit", "make_host", "adjust"]
    player: int
    chips: int = 0

    def do(self, game: Game, sender: Connection) -> None:
        by, player = _acting_host(game, sender), game.roster.with_id(self.player)
        match self.type:
            case "remove":
                game.remove(player, by)
            case "readmit":
                game.readmit(player, by)
            case "adjust":
                _cash(game).adjust(player, self.chips)
            case "make_host":
                game.make_host(player)


Message = TypeAliasType(
    "Message",
    Annotated[
        JoinMessage
        | RegisterMessage
        | BrowseMessage
        | TakeOverMessage
        | ActMessage
        | ChatMessage
        | PlayerMessage
        | HostMessage
        | AddTimeMessage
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


def obey(message: Message, sender: Connection, game: Game) -> None:
    """Change the game as the sender asks, or raise `BadugiError` and change nothing."""
    if sender.is_cut_off:
        raise Refused("this connection has been closed")
    if message.is_stored:
        game.check_is_open()
    message.do(game, sender)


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


def _player(game: Game, sender: Connection) -> Player:
    """Who sent a message. Raises `Refused` for a stranger, or one who has been removed."""
    player = game.roster.find(sender.visitor)
    if player is None:
        raise Refused("join the table first")
    game.host.check_not_removed(player)
    return player


def _acting_host(game: Game, sender: Connection) -> str:
    """The sender's name, for notices. Raises `Refused` unless they are the host or an organiser."""
    if not sender.is_organiser:
        game.host.check_is(_player(game, sender))
    player = game.roster.find(sender.visitor)
    return player.name if player else "An organiser"


def _cash(game: Game) -> TableGame:
    if not isinstance(game, TableGame) or game.settings.blinds_every:
        raise Refused("in a tournament nobody buys chips, or has a stack adjusted")
    return game


def _table_shown(game: Game, sender: Connection) -> TablePlay:
    number = sender.table if isinstance(sender, TableConnection) else None
    if number is None or number not in game.tables:
        raise Refused("that is done at a table")
    return game.tables[number]


def _page_with(part_of_name: str, game: Game) -> int:
    """The index at which the page of the standings begins that first has such a name."""
    wanted = likeness(part_of_name)
    for index, standing in enumerate(as_tournament(game).director.standings()):
        if wanted in likeness(player_with(standing.player, game.roster).name):
            return index - index % ENTRANTS_A_PAGE
    raise Refused("no entrant has such a name")
