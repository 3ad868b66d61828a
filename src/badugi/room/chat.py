"""A table's chat: what players say, and the table's own notices."""

import re
from dataclasses import dataclass

from typing_extensions import TypedDict

from badugi.room.players import Player
from badugi.room.text import tidy

MAX_CHAT = 300
LINES_KEPT = 60


class ChatLine(TypedDict):
    number: int
    name: str | None
    """None for the table's own notices."""
    text: str


@dataclass
class Chat:
    lines: tuple[ChatLine, ...] = ()

    @property
    def latest(self) -> int:
        """The number of the last line, or 0 before the first."""
        return self.lines[-1]["number"] if self.lines else 0

    def say(self, speaker: Player, typed: str) -> None:
        self._add(speaker.name, tidy(typed, "a message", MAX_CHAT))

    def announce(self, text: str) -> None:
        self._add(None, text)

    def since(self, number: int) -> list[ChatLine]:
        """The lines after the one with this number."""
        if number == self.latest:
            return []
        return [line for line in self.lines if line["number"] > number]

    def forget(self, name: str, neutral_name: str) -> None:
        """Blank what this player has said, and put the neutral name for theirs in the notices."""
        mention = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")

        def without_them(line: ChatLine) -> ChatLine:
            if line["name"] is None:
                return {**line, "text": mention.sub(neutral_name, line["text"])}
            return {**line, "name": neutral_name, "text": "…"} if line["name"] == name else line

        self.lines = tuple(map(without_them, self.lines))

    def _add(self, name: str | None, text: str) -> None:
        line = ChatLine(number=self.latest + 1, name=name, text=text)
        self.lines = (*self.lines, line)[-LINES_KEPT:]
