"""Playing as a guest. The bot thinks on this thread, while another minds the socket and clock."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic, sleep

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection

from badugi.bots.playing import Bot, ask, play_action, tell_result
from badugi.errors import BadugiError
from badugi.game.replaying import replay
from badugi.terminal.guest_bot.link import Link
from badugi.terminal.guest_bot.seat import GuestSeat, Task

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_TRIES = 1
_SECONDS_TO_LEAVE = 5


class Visit:
    """One stay in a game, under a name and its secret, for at most so many `deals`."""

    def __init__(
        self, link: Link, name: str, secret: str, tell: Callable[[str], None], deals: int | None
    ) -> None:
        self._link, self._secret, self._tell = link, secret, tell
        self._tasks: SimpleQueue[Task | Exception | None] = SimpleQueue()
        self.seat = GuestSeat(name, tell, self._tasks.put, deals)
        self._lock = threading.Lock()  # over the seat
        self._socket: ClientConnection | None = None

    def play(self, bot: Bot) -> None:
        """Until the game is over for the bot. Whatever stops it sooner, the bot leaves its chair.

        Raises `BadugiError` if the bot fails, or the room cannot be reached or turns it away.
        """
        listener = threading.Thread(target=self._listen, daemon=True)
        listener.start()
        try:
            while task := self._tasks.get():
                if isinstance(task, Exception):
                    raise task
                self._do(task, bot)
        finally:
            with self._lock:
                self.seat.leave()
            listener.join(_SECONDS_TO_LEAVE)
            if listener.is_alive():
                self.seat.is_done = True
                self._tell("The room could not be told: it will act for the bot until it is back.")

    def _do(self, task: Task, bot: Bot) -> None:
        if task.view.over:
            tell_result(replay(task.view.events), task.view.own_seat, bot)
        elif self.seat.awaits(task):
            action = ask(bot, task.view)
            play_action(replay(task.view.events), bot, action)  # so that the referee may object
            with self._lock:
                self.seat.decide(task, action)
                self._speak()

    def _speak(self) -> None:
        if self._socket and (message := self.seat.next_message(monotonic())):
            with suppress(ConnectionClosed):  # the listener will notice
                self._socket.send(json.dumps(message, default=int))

    def _listen(self) -> None:
        try:
            self._converse(self._first_socket())
            while not self.seat.is_done:
                self._tell("The connection is lost. Trying again...")
                if socket := self._next_socket():
                    self._tell("Connected again.")
                    self._converse(socket)
            self._tasks.put(None)
        except (KeyError, TypeError, json.JSONDecodeError):
            self._tasks.put(BadugiError(f"{self._link.site} does not answer as a card room does"))
        except Exception as error:
            self._tasks.put(error)

    def _first_socket(self) -> ClientConnection:
        try:
            return self._link.connect(self._secret)
        except InvalidStatus as error:
            cause = f"it answers with status {error.response.status_code}"
        except (OSError, UnicodeError, WebSocketException) as error:
            cause = getattr(error, "strerror", None) or str(error)
        raise BadugiError(f"cannot reach a card room at {self._link.site}: {cause}")

    def _next_socket(self) -> ClientConnection | None:
        while not self.seat.is_done:
            sleep(_SECONDS_BETWEEN_TRIES)
            with suppress(OSError, WebSocketException):
                return self._link.connect(self._secret)
        return None

    def _converse(self, socket: ClientConnection) -> None:
        """Until the bot is done, or the connection is lost."""
        self._socket = socket
        with socket, suppress(ConnectionClosed):
            while not self.seat.is_done:
                text = None
                with suppress(TimeoutError):
                    text = socket.recv(_SECONDS_BETWEEN_LOOKS)
                with self._lock:
                    if text is not None:
                        self.seat.hear(json.loads(text), monotonic())
                    self._speak()
        with self._lock:
            self.seat.lose_connection()
