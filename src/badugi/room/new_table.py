"""What a host asks for, and the cash table that is made of it."""

from pydantic import Field

from badugi._strict import Strict
from badugi.room.messages import Level
from badugi.room.settings import Settings
from badugi.room.table_game import TableGame


class NewTable(Strict):
    name: str
    """The host's."""
    settings: Settings = Field(default_factory=Settings)
    bots: list[Level] = Field(default_factory=list, max_length=7)
    start: bool = False
    plays: bool = True
    """Whether the host sits down."""

    def game(self, visitor: str | None) -> TableGame:
        """Without a visitor the host is only a name, and does not play."""
        game = TableGame.hosted_by(visitor, self.name, self.settings)
        game.started = self.start
        if visitor and self.plays:
            game.join(visitor, self.name, sit=True)
        for level in self.bots:
            game.add_bot(level)
        return game
