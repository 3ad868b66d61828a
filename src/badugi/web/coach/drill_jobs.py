"""What the runner's workers do for the trainer. Each job imports the coach itself."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from fastapi import HTTPException
from typing_extensions import TypedDict

from badugi.board.address import address_of
from badugi.coach.choices import label
from badugi.coach.drill_cards import MistakeOrigin, SpotCard, decode_card
from badugi.coach.drill_filters import SpotFilter
from badugi.coach.drill_progress import spot_rating
from badugi.coach.graded_deals import decode_grades
from badugi.coach.reports import GradeReport, grade_json
from badugi.coach.results import PRIZES_NOTE, Effort
from badugi.coach.spot_kinds import SPOT_NAMES, SpotKind
from badugi.game.actions import Action
from badugi.game.view import View
from badugi.room.scene import LogLine, OwnSeat, Scene, log_lines, own_seat, scene
from badugi.store import grades
from badugi.store.database import StoreError, StoreReader
from badugi.store.drills import DrillReader
from badugi.store.grades import GradeBook
from badugi.web.review.stored import StoredDeal
from badugi.words.games import game_name
from badugi.words.positions import positions

_DEALS_WITH_MISTAKES = 200  # the latest, from which mistakes are taken


class FreshSpot(NamedTuple):
    """These name a spot, so the server keeps nothing and a link leads back to it."""

    wanted: SpotFilter
    seed: int
    day: date | None = None
    """If it is a daily puzzle."""

    @classmethod
    def daily(cls, day: date) -> "FreshSpot":
        return cls(SpotFilter(), day.toordinal(), day)


AskedSpot = FreshSpot | SpotCard


class TrainingSpot(TypedDict):
    game: str
    scene: Scene
    own: OwnSeat
    log: list[LogLine]
    topic: str
    """The name of its kind, which may give the answer away."""
    rating: int | None
    """None for one that has come back, since that is not rated."""
    leak: str | None
    """The name of the leak that it drills."""
    mistake: MistakeOrigin | None
    """If it is from one of the visitor's deals."""
    board: str
    """Its address on the analysis board."""


class GradedAnswer(NamedTuple):
    report: GradeReport
    topic: SpotKind
    rating: int
    card: SpotCard
    """The spot, as it would come back."""

    @property
    def is_right(self) -> bool:
        return self.report["verdict"] in ("best", "fine")


def deal_spot(spot: AskedSpot) -> TrainingSpot:
    from badugi.coach.drills import chance_to_err, topic_of

    view = _view_of(spot)
    names, is_fresh = _names(view), isinstance(spot, FreshSpot)
    pattern = spot.wanted.pattern if isinstance(spot, FreshSpot) else None
    return {
        "game": game_name(view.rules),
        "scene": scene(view, names),
        "own": own_seat(view),
        "log": log_lines(view, names),
        "topic": SPOT_NAMES[topic_of(view)],
        "rating": spot_rating(chance_to_err(view)) if is_fresh else None,
        "leak": pattern.name if pattern else None,
        "mistake": spot.origin if isinstance(spot, SpotCard) else None,
        "board": address_of(view).url,
    }


def study_spot(spot: AskedSpot) -> None:
    """Run the rollouts while the player thinks, so that the grade finds them ready."""
    from badugi.coach import advise

    advise(_view_of(spot))


def grade_spot(spot: AskedSpot, action: Action, effort: Effort, today: date) -> GradedAnswer:
    from badugi.coach import grade
    from badugi.coach.drills import chance_to_err, topic_of

    view = _view_of(spot)
    report = grade_json(view, grade(view, action, effort=effort), _names(view))
    card = spot if isinstance(spot, SpotCard) else SpotCard.of(view, today)
    if card.origin and card.origin["is_tournament"]:
        report["notes"].append(PRIZES_NOTE)
    return GradedAnswer(report, topic_of(view), spot_rating(chance_to_err(view)), card)


def new_mistakes(database: Path, book: GradeBook, most: int, today: date) -> list[SpotCard]:
    """Cards for the costliest of the mistakes in the latest graded deals that have none yet."""
    store = StoreReader(database)
    drills = DrillReader(store, book.owner)
    cards = map(decode_card, drills.from_deals())
    origins = [card.origin for card in cards if isinstance(card, SpotCard) and card.origin]
    taken = {(origin["deal"], origin["event"]) for origin in origins}
    losses: dict[tuple[str, int], float] = {}
    for key, data in grades.with_mistakes(store, book, _DEALS_WITH_MISTAKES).items():
        if deal := decode_grades(data):
            losses |= {(key, report["event"]): report["loss_bb"] for report in deal.mistakes}

    new: dict[str, SpotCard] = {}
    for key, event in sorted(losses.keys() - taken, key=lambda at: (-losses[at], at)):
        card = _card_for(StoredDeal(database, book.owner, key), event, today)
        if card and drills.card(card.key) is None:  # two deals may have had the very same spot
            new.setdefault(card.key, card)
        if len(new) == most:
            break
    return list(new.values())


def _card_for(deal: StoredDeal, event: int, today: date) -> SpotCard | None:
    """None if the deal is damaged, or has just been deleted."""
    from badugi.coach.reviewing import turns

    try:
        record = deal.read()
    except (StoreError, HTTPException):
        return None
    [turn] = [turn for turn in turns(record) if turn.at == event]
    played, is_tournament = label(turn.view, turn.played), bool(record.tournament)
    origin = MistakeOrigin(deal=deal.key, event=event, played=played, is_tournament=is_tournament)
    return SpotCard.of(turn.view, today, origin)


def _view_of(spot: AskedSpot) -> View:
    from badugi.coach.drills import drill

    return spot.view() if isinstance(spot, SpotCard) else drill(spot.wanted, spot.seed)


def _names(view: View) -> list[str]:
    return [position.name for position in positions(len(view.live), view.started.posts)]
