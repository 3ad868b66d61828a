"""What comes back to a player, and on which day. These are stored forms, scheduled by FSRS."""

import json
from datetime import UTC, date, datetime, time
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

import fsrs
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from badugi.game.codec import from_rows, to_rows
from badugi.game.replaying import replay
from badugi.game.rules import Limit
from badugi.game.view import View

SPOTS_IN_A_SET = 5
"""A leak is reviewed by a set of fresh spots."""

# With no steps of minutes, nothing comes back on the same day, when it would only be recalled.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)
_RATING_BY_MISSES = {0: fsrs.Rating.Good, 1: fsrs.Rating.Hard}
_KEY_DIGITS = 16


class Memory(BaseModel):
    """FSRS's model of how well a card is known."""

    stability: float
    difficulty: float
    reviewed: date


class _Scheduled(BaseModel):
    version: Literal[1] = 1
    due: date
    memory: Memory | None = None
    """None until the first review."""

    def _review(self, rating: fsrs.Rating, today: date) -> None:
        card = fsrs.Card(card_id=0)
        if memory := self.memory:
            card.state, card.step = fsrs.State.Review, None
            card.stability, card.difficulty = memory.stability, memory.difficulty
            card.last_review = _start_of(memory.reviewed)
        card, _ = _SCHEDULER.review_card(card, rating, _start_of(today))
        assert card.stability is not None
        assert card.difficulty is not None
        self.memory = Memory(stability=card.stability, difficulty=card.difficulty, reviewed=today)
        self.due = card.due.date()


class MistakeOrigin(TypedDict):
    deal: str
    """The key of a stored deal."""
    event: int
    played: str
    """The label of what was done there."""
    is_tournament: bool


class SpotCard(_Scheduled):
    """One decision that went wrong, in a deal or in a drill."""

    kind: Literal["spot"] = "spot"
    events: list[list[Any]]
    """The player's view, as the codec's rows. So the spot outlasts the strategy that dealt it."""
    origin: MistakeOrigin | None = None

    @classmethod
    def of(cls, view: View, due: date, origin: MistakeOrigin | None = None) -> Self:
        return cls(due=due, events=to_rows(view.events), origin=origin)

    @property
    def key(self) -> str:
        """The same for the same spot, however it came up."""
        return sha256(json.dumps(self.events).encode()).hexdigest()[:_KEY_DIGITS]

    def view(self) -> View:
        deal = replay(from_rows(self.events))
        return deal.view(deal.actor)

    def answer(self, is_right: bool, today: date) -> None:
        self._review(fsrs.Rating.Good if is_right else fsrs.Rating.Again, today)


class LeakCard(_Scheduled):
    """A leak's drill, at the table where it was last drilled."""

    kind: Literal["leak"] = "leak"
    key: str
    """The pattern's."""
    players: int
    limit: Limit
    stack: int
    answers: list[bool] = []
    """Those of the latest set, which may be unfinished."""

    @property
    def is_set_done(self) -> bool:
        return len(self.answers) == SPOTS_IN_A_SET

    def answer(self, is_right: bool, today: date) -> None:
        """The last answer of a set reviews the card: Good with no miss, Hard with one, or Again."""
        self.answers = [is_right] if self.is_set_done else [*self.answers, is_right]
        if self.is_set_done:
            self._review(_RATING_BY_MISSES.get(self.answers.count(False), fsrs.Rating.Again), today)


DrillCard = SpotCard | LeakCard
_FORM: TypeAdapter[DrillCard] = TypeAdapter(Annotated[DrillCard, Field(discriminator="kind")])


def decode_card(data: bytes | None) -> DrillCard | None:
    """None if there is none, or it is damaged."""
    try:
        return _FORM.validate_json(data or b"")
    except ValidationError:
        return None


def _start_of(day: date) -> datetime:
    """FSRS counts whole days between moments in UTC. Ours are days of the player's calendar."""
    return datetime.combine(day, time(), UTC)
