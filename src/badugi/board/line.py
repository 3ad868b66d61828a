"""Following a line of words through the referee, at any table."""

import re
import reprlib
from collections.abc import Sequence
from typing import NamedTuple

from badugi.board.address import BoardAddress, word_of
from badugi.board.amounts import exactly, read_chips, roughly
from badugi.coach.guidance import guidance
from badugi.errors import BadugiError
from badugi.game.events import Acted
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View
from badugi.policy.public_deal import without_cards
from badugi.solver.lines import LineError, Words, parse_line
from badugi.solver.tree import DRAW_WORDS
from badugi.words.narrator import raise_label
from badugi.words.positions import positions

_RAISE = re.compile(r"(?:bet|raise)([0-9.]*)")


class FollowedLine(NamedTuple):
    """A line that can happen."""

    views: list[View]
    """Before each action and after the last: the actor's view, which holds no cards."""
    words: Words
    """Spelled out, each raise with its amount."""
    at: int
    """How many of the actions have been played."""

    @property
    def here(self) -> View:
        return self.views[self.at]


def follow_line(address: BoardAddress) -> FollowedLine:
    """Raises `BadugiError` for an impossible table, or an impossible action among those played.

    The actions that are still to come are kept as far as they can happen.
    """
    deal, at = address.new_deal(), len(address.played)
    views, words = [_view(deal)], list[str]()
    for word in parse_line(address.line):
        move = _move_named(word, views[-1])
        if move is None and len(words) >= at:
            break
        if move is None:
            raise _refusal(word, words, views[-1])
        words.append(_make(deal, move))
        views.append(_view(deal))
    return FollowedLine(views, tuple(words), at)


def seat_names(view: View) -> list[str]:
    return [position.name for position in positions(len(view.live), view.started.posts)]


def in_a_sentence(name: str) -> str:
    """A seat's name: "the cutoff", but "UTG"."""
    return name if name.isupper() else f"the {name.lower()}"


def word_for(move: Move, turn: View) -> str:
    """The word for a move that the actor may make."""
    return _make(without_cards(turn), move)


def label_for(move: Move, turn: View) -> str:
    """A move in a player's words: "Limp", "Raise to 2.5", "Draw 2"."""
    options, seat = turn.own_options, turn.own_seat
    if move.kind == MoveKind.DRAW:
        return f"Draw {move.amount}" if move.amount else "Pat"
    if move.kind == MoveKind.RAISE:
        if turn.rules.limit == "fixed":
            return "Bet" if options.is_bet else "Raise"
        is_all_in = move.amount == turn.stacks[seat] + turn.bets[seat]
        amount = roughly(move.amount, turn.rules.big_blind)
        return f"{'All-in' if is_all_in else raise_label(options)} {amount}"
    if move == FOLD or not options.call:
        return "Fold" if move == FOLD else "Check"
    return "Limp" if turn.round == 1 and options.bet <= turn.rules.big_blind else "Call"


def _view(deal: RecordedDeal) -> View:
    return deal.view(deal.actor if deal.options else None)


def _make(deal: RecordedDeal, move: Move) -> str:
    deal.make(move)
    return word_of(next(it for it in reversed(deal.events) if isinstance(it, Acted)), deal.rules)


def _move_named(word: str, turn: View) -> Move | None:
    """None if it cannot be made. A raise with no amount is of the strategy's usual size."""
    options = turn.options
    if options is None:
        return None
    if options.drawing:
        return Move(MoveKind.DRAW, DRAW_WORDS.index(word)) if word in DRAW_WORDS else None
    if word in (options.check_or_call.tag, "fold"):
        return FOLD if word == "fold" else CHECK_OR_CALL
    stack = turn.stacks[turn.own_seat]
    if word == "allin" and options.call == stack:
        return CHECK_OR_CALL
    found = _RAISE.fullmatch(word)
    if not options.raise_to or not (found or word == "allin"):
        return None
    if not found:
        amount = stack + turn.bets[turn.own_seat]
    elif found[1]:
        try:
            amount = read_chips(found[1], turn.rules.big_blind, "an amount")
        except BadugiError:
            return None
    else:
        amount = _usual_raise(turn)
    return Move(MoveKind.RAISE, amount) if amount in options.raise_to else None


def _usual_raise(turn: View) -> int:
    allowed = turn.own_options.raise_to
    found = guidance(turn) if len(allowed) > 1 else None
    if found is None:
        return allowed[0]
    outlook = found.outlook
    shares = dict(zip(outlook.moves, outlook.ranges[turn.own_seat] @ outlook.mix, strict=True))
    raises = [move for move in shares if move.kind == MoveKind.RAISE]
    return max(raises, key=shares.__getitem__).amount if raises else allowed[0]


def _refusal(word: str, before: Sequence[str], turn: View) -> LineError:
    recent = " ".join(before if len(before) <= 6 else ["…", *before[-5:]])
    cannot = f"{reprlib.repr(word)} cannot come " + (
        f"after '{recent}'" if before else "at the start"
    )
    options = turn.options
    if options is None:
        return LineError(f"{cannot}: the deal is over")
    allowed = [*DRAW_WORDS] if options.drawing else ["fold", options.check_or_call.tag]
    if amounts := options.raise_to:
        least, most = (exactly(it, turn.rules.big_blind) for it in (amounts[0], amounts[-1]))
        span = least if least == most else f"between {least} and {most}"
        allowed.append(f"{raise_label(options).lower()} {span}")
    who = in_a_sentence(seat_names(turn)[turn.own_seat])
    return LineError(f"{cannot}: {who} may {', '.join(allowed[:-1])} or {allowed[-1]}")
