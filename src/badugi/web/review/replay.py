"""A record as pictures to step through."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NotRequired, cast

from pydantic_core import to_json
from typing_extensions import TypedDict

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import (
    Acted,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Showed,
    Started,
    Won,
)
from badugi.game.view import View
from badugi.history.hindsight import Moment, hindsight, moments
from badugi.history.record import Record
from badugi.room.scene import Amount, Scene, scene
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.web.review.listing import ListedDeal, listed_deal, named_if_whole
from badugi.web.review.stored import StoredDeal
from badugi.words.games import DRAW_NAMES, ROUND_NAMES
from badugi.words.hands import NamedHand, card_texts
from badugi.words.money import Worth, in_money
from badugi.words.narrator import Deed, deed, verdicts

_KINDS: dict[type, str] = {Folded: "fold", Raised: "raise", Drew: "draw"}


class MoveLine(TypedDict):
    at: int
    """Its event in the record."""
    seat: int
    heading: str
    text: str
    kind: str
    """fold, raise or draw, which stand out, or else empty."""
    thrown: list[str]
    cards: list[str]


class EquityAsk(TypedDict):
    """Whose equity can be had, and what to ask of the odds page."""

    seats: list[int]
    hands: list[str]
    draws: int
    dead: str
    unknown: int
    """How many more hands are live."""
    stale: NotRequired[bool]
    """It dates from the start of the draw that is under way."""


class KnownHands(TypedDict):
    hands: list[NamedHand | None]
    question: EquityAsk | None


class ReplayFrame(TypedDict):
    """The table just before event `at`, with the hands as known `then`, and as known `later`."""

    at: int
    scene: Scene
    then: KnownHands
    later: KnownHands


class Replay(ListedDeal):
    id: str
    table: str
    ante: str | None
    names: list[str]
    frames: list[ReplayFrame]
    moves: list[MoveLine]
    verdicts: list[str]
    rake: str | None


class ListedReplay(Replay):
    above: str | None
    below: str | None
    """The keys of the deals beside it in the list."""
    player: str | None
    """Whose point of view it takes, if one was chosen."""


def listed_replay(deal: StoredDeal, chosen: deals.Filter) -> bytes:
    """A job for the runner: a `ListedReplay`, as JSON."""

    def neighbour(*, back: bool) -> str | None:
        store = StoreReader(deal.database)
        beside = deals.page(store, deal.owner, chosen, 1, after=deal.key, back=back)
        return beside[0].key if beside else None

    record = deal.read()
    player = chosen.player if chosen.player in record.names else None
    listed: ListedReplay = {
        **replayer(record, player),
        "above": neighbour(back=True),
        "below": neighbour(back=False),
        "player": player,
    }
    return to_json(listed)


def replayer(record: Record, player: str | None = None) -> Replay:
    """All that the replayer shows, from the point of view that `listed_deal` takes."""
    steps, worth = list(moments(record.events)), in_money(record.chip, record.currency)
    draws = {at: event for at, event in enumerate(record.events) if isinstance(event, Drew)}
    as_then = _known_hands(steps, [step.hands for step in steps], draws)
    as_later = _known_hands(steps, hindsight(steps, record.events), draws)
    frames: list[ReplayFrame] = [
        {"at": step.at, "scene": picture(step, record.names, worth), "then": then, "later": later}
        for step, then, later in zip(steps, as_then, as_later, strict=True)
    ]
    return {
        **listed_deal(record, player),
        "id": record.id,
        "table": _where(record),
        "ante": worth(record.rules.ante) if record.rules.ante else None,
        "names": list(record.names),
        "frames": frames,
        "moves": move_lines(record.events, worth),
        "verdicts": verdicts(steps[-1].view, record.names, worth),
        "rake": worth(sum(record.raked)) if sum(record.raked) else None,
    }


def _where(record: Record) -> str:
    if record.tournament and record.level:
        return f"{record.tournament}, level {record.level}"
    return record.tournament or record.table


def picture(moment: Moment, names: Sequence[str], worth: Worth) -> Scene:
    """The room's scene, with every hand that is known, and its amounts written out."""

    def written(chips: Amount) -> str:
        return worth(int(chips))

    table = scene(moment.view, names)
    for seat, hand in zip(table["seats"], moment.hands, strict=True):
        for amount in ("stack", "bet", "won"):
            if seat.get(amount):  # 0 stays a number, for the page to tell that there is none
                seat[amount] = written(seat[amount])
        if named := named_if_whole(hand):
            seat["hand"] = named
    table["pot"] = written(table["pot"])
    table["pots"] = [written(pot) for pot in table["pots"]]
    return table


def move_lines(
    events: Sequence[Event], worth: Worth, unseen_winners: Iterable[int] = ()
) -> list[MoveLine]:
    """A line for each blind and action. A round's bets go under the heading of its draw.

    The referee has a hand that wins unseen as the last to be mucked, and here it is said to win.
    Before the payout, only `unseen_winners` can tell which that is.
    """
    heading, is_paid = ROUND_NAMES[1], False
    blinds = [post for post in cast(Started, events[0]).posts if post.kind != "ante"]
    paid = {event.seat for event in events if isinstance(event, Won)}
    winners = {it.seat for it in events if isinstance(it, Mucked)} & {*paid, *unseen_winners}
    lines = [_move_line(0, post, heading, worth) for post in blinds]
    for at, event in enumerate(events):
        if isinstance(event, Won):
            is_paid = True
        elif isinstance(event, Drew):
            heading = DRAW_NAMES[event.round]
        elif isinstance(event, (Showed, Mucked)):
            heading = "Afterwards" if is_paid else "Showdown"
        if isinstance(event, (Acted, Showed, Mucked)):
            lines.append(_move_line(at, event, heading, worth))
        if isinstance(event, Mucked) and winners:
            if event.seat in winners:
                lines[-1]["text"] = "wins with" if event.cards else "wins, cards not known"
            elif event.cards:
                lines[-1]["text"] = "loses with"
    return lines


def _move_line(
    at: int, event: Post | Acted | Showed | Mucked, heading: str, worth: Worth
) -> MoveLine:
    done = cast(Deed, deed(event, worth))
    return {
        "at": at,
        "seat": event.seat,
        "heading": heading,
        "text": done.phrase(),
        "kind": _KINDS.get(type(event), ""),
        "thrown": card_texts(done.thrown),
        "cards": card_texts(done.cards),
    }


def _known_hands(
    steps: Sequence[Moment], hands_by_step: Sequence[Sequence[Cards]], draws: Mapping[int, Drew]
) -> list[KnownHands]:
    """For each moment: the hands that are known whole, and the question of their equity."""
    found: list[KnownHands] = []
    question: EquityAsk | None = None
    for step, hands in zip(steps, hands_by_step, strict=True):
        view = step.view
        is_mid_draw = view.drawing and any(len(drawn) == view.round for drawn in view.draws)
        if not is_mid_draw:
            earlier = [draw for at, draw in draws.items() if at < step.at]
            question = _equity_question(view, hands, earlier)
        elif question:  # some have more draws to come than others, so the last figures stand
            question = {**question, "stale": True}
        found.append({"hands": [named_if_whole(hand) for hand in hands], "question": question})
    return found


def _equity_question(view: View, hands: Sequence[Cards], draws: Sequence[Drew]) -> EquityAsk | None:
    """None unless two hands or more are live and known."""
    seats = [at for at, hand in enumerate(hands) if view.live[at] and len(hand) == HAND_SIZE]
    if len(seats) < 2 or view.over:
        return None
    dead = {card for draw in draws for card in draw.discarded}
    dead.update(*(hand for at, hand in enumerate(hands) if at not in seats))
    if any(draw.reshuffled for draw in draws):
        dead.clear()
    return {
        "seats": seats,
        "hands": ["".join(card_texts(hands[seat])) for seat in seats],
        "draws": view.draws_left,
        "dead": "".join(card_texts(sorted(dead))),
        "unknown": sum(view.live) - len(seats),
    }
