"""A record as pictures to step through, and as a line in a list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from badugi.cards import HAND_SIZE, Cards
from badugi.game import events as e
from badugi.game.replaying import follow, replay
from badugi.game.view import View
from badugi.history.record import Record
from badugi.history.stats import position
from badugi.room import scene
from badugi.web.review.money import game_name, worth
from badugi.web.untyped import Data
from badugi.words.games import DRAW_NAMES, draws_so_far
from badugi.words.hands import card_texts, named_hand
from badugi.words.money import signed
from badugi.words.narrator import verdicts

Worth = Callable[[int], str]
_FOLDS = ("before the draw", "after the first draw", "after the second draw", "at the end")


@dataclass(frozen=True)
class Moment:
    """The deal just before event `at`, which is a player's, or else at its end."""

    at: int
    view: View
    hands: Sequence[Cards]
    """What the record has told of each hand so far."""


def moments(events: Sequence[e.Event]) -> Iterator[Moment]:
    deal = replay(events[:2])
    while True:
        at, seats = len(deal.events), range(len(deal.stacks))
        yield Moment(at, deal.view(None), [deal.view(seat).hand for seat in seats])
        if at >= len(events):
            return
        follow(deal, events[at])


def hindsight(steps: Sequence[Moment], events: Sequence[e.Event]) -> list[list[Cards]]:
    """Each moment's hands, given the end: a shown hand was held ever since its last draw."""
    known = [list(steps[-1].hands)]
    for step in reversed(steps[:-1]):
        hands, event = known[-1].copy(), events[step.at]
        if isinstance(event, e.Drew) and event.count:
            kept = set(hands[event.seat]) - set(event.received)
            is_told = len(event.received) == event.count
            before = {*step.hands[event.seat], *(kept if is_told else ()), *event.discarded}
            hands[event.seat] = tuple(sorted(before))
        known.append(hands)
    return known[::-1]


def picture(moment: Moment, names: Sequence[str], worth: Worth) -> Data:
    """The room's scene, with every hand that is known, and its amounts written out."""
    data: Data = dict(scene.scene(moment.view, names))
    for seat, hand in zip(data["seats"], moment.hands, strict=True):
        seat |= {name: worth(seat[name]) for name in ("stack", "bet", "won") if seat.get(name)}
        if len(hand) == HAND_SIZE:
            seat["hand"] = named_hand(hand)
    return data | {"pot": worth(data["pot"]), "pots": [worth(pot) for pot in data["pots"]]}


def moves(events: Sequence[e.Event], worth: Worth) -> list[Data]:
    """A line for each post and action, under the heading of its round. `at` is its event."""
    posts = [post for post in cast(e.Started, events[0]).posts if post.kind != "ante"]
    lines = [{"at": 0, "seat": post.seat, "text": f"posts {worth(post.chips)}"} for post in posts]
    headings, is_paid = ["Before the draw"] * len(lines), False
    for at, event in enumerate(events):
        is_paid |= isinstance(event, e.Won)
        if isinstance(event, (e.Acted, e.Showed, e.Mucked)):
            lines.append({"at": at, "seat": event.seat, **_move(event, worth)})
            if isinstance(event, e.Drew):
                headings.append(DRAW_NAMES[event.round])
            elif isinstance(event, (e.Showed, e.Mucked)):
                headings.append("Afterwards" if is_paid else "Showdown")
            else:
                headings.append(headings[-1])
    return [line | {"heading": heading} for line, heading in zip(lines, headings, strict=True)]


def _move(event: e.Acted | e.Showed | e.Mucked, worth: Worth) -> Data:
    match event:
        case e.Folded():
            return {"text": "folds", "kind": "fold"}
        case e.Checked():
            return {"text": "checks"}
        case e.Called():
            return {"text": f"calls {worth(event.chips)}{', all-in' * event.all_in}"}
        case e.Raised():
            verb = "bets" if event.by == event.to else "raises to"
            return {"text": f"{verb} {worth(event.to)}{', all-in' * event.all_in}", "kind": "raise"}
        case e.Drew():
            text = f"draws {event.count}" if event.count else "stands pat"
            text = "draws" if 0 < event.count == len(event.received) else text
            cards = {"thrown": card_texts(event.discarded), "cards": card_texts(event.received)}
            return {"text": text, "kind": "draw", **cards}
        case _:
            verb = "shows" if isinstance(event, e.Showed) else "mucks"
            return {"text": verb, "cards": card_texts(event.cards)}


def _equity_question(
    step: Moment, hands: Sequence[Cards], events: Sequence[e.Event]
) -> Data | None:
    """What to ask of the odds page, if two hands or more are live and known."""
    view = step.view
    seats = [at for at, hand in enumerate(hands) if view.live[at] and len(hand) == HAND_SIZE]
    if len(seats) < 2 or view.over:
        return None
    draws = [event for event in events[: step.at] if isinstance(event, e.Drew)]
    dead = {card for draw in draws for card in draw.discarded}
    dead.update(*(hand for at, hand in enumerate(hands) if at not in seats))
    if any(draw.reshuffled for draw in draws):
        dead.clear()
    return {
        "seats": seats,
        "hands": ["".join(card_texts(hands[seat])) for seat in seats],
        "draws": view.draws_left,
        "dead": "".join(card_texts(tuple(sorted(dead)))),
        "unknown": sum(view.live) - len(seats),
    }


def _frames(
    record: Record, steps: Sequence[Moment], known: Sequence[Sequence[Cards]]
) -> list[Data]:
    """For each moment: the hands that are known whole, and the question of their equity."""
    frames: list[Data] = []
    for step, hands in zip(steps, known, strict=True):
        view = step.view
        # In mid-draw some have more draws to come than others, so the last figures stand.
        if view.drawing and any(len(draws) == view.round for draws in view.draws):
            question = frames[-1]["question"]
            question = question and question | {"stale": True}
        else:
            question = _equity_question(step, hands, record.events)
        whole = [named_hand(hand) if len(hand) == HAND_SIZE else None for hand in hands]
        frames.append({"hands": whole, "question": question})
    return frames


def replayer(record: Record, player: str | None = None) -> Data:
    """All that the replayer shows. A frame has its cards as known `then`, and as known `later`."""
    steps, amount = list(moments(record.events)), partial(worth, record)
    then = _frames(record, steps, [step.hands for step in steps])
    later = _frames(record, steps, hindsight(steps, record.events))
    frames = [
        {"at": step.at, "scene": picture(step, record.names, amount), "then": a, "later": b}
        for step, a, b in zip(steps, then, later, strict=True)
    ]
    return line(record, player) | {
        "id": record.id,
        "table": record.tournament or record.table,
        "ante": amount(record.rules.ante) if record.rules.ante else None,
        "names": record.names,
        "frames": frames,
        "moves": moves(record.events, amount),
        "verdicts": verdicts(steps[-1].view, record.names, amount),
        "rake": amount(sum(record.raked)) if sum(record.raked) else None,
    }


def line(record: Record, player: str | None = None) -> Data:
    """A deal in brief: for this player, or else for whoever recorded it, or else for nobody."""
    seat = record.names.index(player) if player in record.names else record.seat
    wins = [event for event in record.events if isinstance(event, e.Won)]
    data = {
        "key": record.key,
        "seat": seat,
        "time": record.time and record.time.isoformat(),
        "game": game_name(record),
        "others": [name for at, name in enumerate(record.names) if at != seat],
        "pot": worth(record, sum(won.chips for won in wins)),
    }
    if seat is None:
        return data | {"ending": f"{record.names[wins[0].seat]} won"}
    deal = replay(record.events)
    first, view = cast(e.Dealt, record.events[1]).hands[seat], deal.view(seat)
    return data | {
        "position": position(record, seat),
        "first": named_hand(first) if len(first) == HAND_SIZE else None,
        "last": named_hand(view.hand) if len(view.hand) == HAND_SIZE else None,
        "draws": draws_so_far(view.draws[seat]),
        "ending": _ending(view),
        "net": signed(record.nets[seat], record.currency),
        "bb": record.payoffs[seat] / record.rules.big_blind,
    }


def _ending(view: View) -> str:
    for event in view.events:
        if isinstance(event, e.Folded) and event.seat == view.seat:
            return f"Folded {_FOLDS[event.round - 1]}"
    if sum(view.live) == 1:
        return "Won without a showdown"
    winners = {won.seat for won in view.wins}
    verb = "Lost" if view.seat not in winners else "Won a share" if len(winners) > 1 else "Won"
    return f"{verb} at showdown"
