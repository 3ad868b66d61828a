"""`run:COMMAND`: a program in any language, which plays through the bot protocol."""

import weakref
from typing import Any, Self

from badugi.bots import protocol
from badugi.bots.playing import ProgramError, ProxyBot
from badugi.bots.program import Program, quoted
from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.view import View

RUN = "run:"
USUAL_TIMEOUT = 10
LEAST_SECONDS_TO_LOAD = 30


class ProgramBot(ProxyBot):
    """Starts the program and greets it. Whatever it does wrong raises `ProgramError`."""

    def __init__(self, command: str, seed: int | None, timeout: float) -> None:
        if not timeout > 0:
            raise BadugiError(f"the timeout must be more than 0 seconds, not {timeout}")
        self._command, self._timeout = command, timeout
        self._hello, self._request = protocol.to_line(protocol.hello(seed)), b""
        try:
            self._program = Program(command)
        except BadugiError as error:
            raise ProgramError(f"the bot {RUN}{command} {error}") from None
        weakref.finalize(self, self._program.close)
        try:
            self._tell(self._hello, "hello", max(timeout, LEAST_SECONDS_TO_LOAD))
        except ProgramError:
            self._program.close(patience=0)
            raise

    def act(self, view: View) -> Action:
        self._request = protocol.to_line(protocol.act(view))
        answer = self._ask(self._request, "act", self._timeout)
        try:
            return protocol.action_in(answer)
        except BadugiError as error:
            raise self.failure(f"gave no action: {error}") from None

    def finish(self, view: View) -> None:
        self._request = protocol.to_line(protocol.finish(view))
        self._tell(self._request, "finish", self._timeout)

    def _tell(self, request: bytes, kind: str, seconds: float) -> None:
        if self._ask(request, kind, seconds)["type"] != protocol.OK["type"]:
            raise self.failure(f'must answer {kind} with {{"type":"ok"}}, and each request once')

    def _ask(self, request: bytes, kind: str, seconds: float) -> dict[str, Any]:
        try:
            line = self._program.ask(request, seconds)
        except BadugiError as error:
            raise self.failure(f"was sent {kind}, and {error}") from None
        try:
            return protocol.from_line(line)
        except BadugiError as error:
            example = '{"type":"fold"}' if kind == "act" else '{"type":"ok"}'
            advice = f"Answer with one line such as {example}, and print the rest to standard error"
            raise self.failure(f"gave no answer to {kind}: {error}. {advice}") from None

    def failure(self, what: str) -> ProgramError:
        said = self._program.said
        sent = "" if said is None else f". It sent {quoted(said)}"
        error = ProgramError(f"the bot {RUN}{self._command} {what}{sent}")
        error.command, error.requests = self._command, self._hello + self._request
        return error

    def dismiss(self) -> None:
        """Ask the program to exit, without waiting for that."""
        self._program.dismiss()

    def close(self) -> None:
        """End the program, and all that it has started."""
        self._program.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
