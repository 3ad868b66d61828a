"""What the board shows at an address."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from badugi.board.address import BoardAddress, hands_text
from badugi.board.amounts import exactly, roughly
from badugi.board.held_cards import held_cards
from badugi.board.line import (
    FollowedLine,
    follow_line,
    in_a_sentence,
    label_for,
    seat_names,
    word_for,
)
from badugi.board.presets import presets
from badugi.board.reports import (
    BoardHand,
    BoardSeat,
    BoardSpot,
    BoardStep,
    RaiseSpan,
    SolveProgress,
)
from badugi.board.solving import Pause, solving_of
from badugi.cards import HAND_SIZE, Cards, format_cards
from badugi.coach.guidance import guidance, why_not_solved
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind
from badugi.game.view import View
from badugi.solver import load_strategy
from badugi.solver.figures import Figures
from badugi.solver.finding import find_hand
from badugi.solver.model import draw_transitions
from badugi.solver.subgame import why_unsolvable
from badugi.solver.tree import DRAW_WORDS, transition_number
from badugi.words.games import DRAW_NAMES, ROUND_NAMES, draws_so_far
from badugi.words.grammar import capital, listed
from badugi.words.hand_classes import CELLS
from badugi.words.positions import short_name

_MODEL = "Draws come from a fresh deck, and discards are forgotten."
_DEEPEST_TRAINED = 300  # big blinds


class Reading(NamedTuple):
    """A strategy at one point of a line."""

    moves: Sequence[Move]
    figures: Figures
    strayed: Sequence[bool]
    source: Literal["solved", "learned"]
    solving: SolveProgress | None = None
    awaits_values: bool = False


def analyse(
    address: BoardAddress, *, is_hurried: bool = False, pause: Pause = lambda: None
) -> BoardSpot:
    """Everything about the spot. Raises `BadugiError` for whatever in the address cannot be.

    If it `is_hurried`, the shipped solution's values are left out. If the address asks for a pot
    to be solved, that is finished first, with a call of `pause` between iterations.
    """
    line = follow_line(address)
    view, names = line.here, seat_names(line.here)
    big_blind = view.rules.big_blind
    held = held_cards(address, view)
    reading = read(address, line, is_hurried, pause)
    labels = [label_for(move, view) for move in reading.moves]
    if reading.solving and view.drawing:
        labels[-1] += "+"
    strengths = reading.figures.strengths()
    spelled_out = replace(
        address,
        line="-".join(line.words),
        at=line.at if line.at < len(line.words) else None,
        hand=hands_text(held),
    )
    return {
        "address": spelled_out.query,
        "limit": view.rules.limit,
        "ante": exactly(view.rules.ante, big_blind),
        "seats": [_seat(view, seat, name) for seat, name in enumerate(names)],
        "line": list(line.words[: line.at]),
        "steps": _steps(line),
        "presets": [] if address.posts else presets(address.players),
        "heading": _heading(view, names),
        "notes": _notes(view, names, reading),
        "seat": view.seat,
        "round": view.round,
        "drawing": view.drawing,
        "pot": round((view.pot + sum(won.chips for won in view.wins)) / big_blind, 2),
        "actions": [word_for(move, view) for move in reading.moves],
        "labels": labels,
        "sizes": _sizes(view),
        "source": reading.source,
        "method": _method(reading),
        "solving": reading.solving,
        "unsolvable": why_unsolvable(view),
        "hand": _hand(address.seat, held, view),
        **reading.figures.summary(),
        "hands": {cell: strengths[rows[0] : rows[-1] + 1] for cell, rows in CELLS.items()},
        "awaits_values": reading.awaits_values,
    }


def read(
    address: BoardAddress, line: FollowedLine, is_hurried: bool = False, pause: Pause = lambda: None
) -> Reading:
    """The strategy that speaks where the line has got to. The rest is as for `analyse`."""
    view = line.here
    if view.options is None:
        return _at_the_end(read(address, line._replace(at=line.at - 1), True, pause), view)
    if address.solve is not None and address.solve <= line.at:
        return _solved_here(address, line, pause)
    found = guidance(view)
    assert found is not None
    outlook, awaits_values = found.outlook, is_hurried and found.is_solved
    # No strategy draws four cards, and its column would only take room.
    kept = [at for at, move in enumerate(outlook.moves) if move != Move(MoveKind.DRAW, HAND_SIZE)]
    values = None if awaits_values else found.values[:, kept]
    return Reading(
        [outlook.moves[at] for at in kept],
        Figures(view.seat, view.drawing, outlook.ranges, outlook.mix[:, kept], values),
        found.strayed,
        "solved" if found.is_solved else "learned",
        awaits_values=awaits_values,
    )


def _solved_here(address: BoardAddress, line: FollowedLine, pause: Pause) -> Reading:
    solving, view = solving_of(address, line), line.here
    progress = solving.advance(pause=pause)
    turn = solving.subgame.after(line.words[address.solve : line.at])
    ranges, strayed = np.zeros((len(view.live), len(turn.mix))), np.zeros(len(view.live), bool)
    ranges[solving.seats], strayed[solving.seats] = turn.ranges, turn.strayed
    moves = [_move_in_the_tree(word, view) for word in turn.node.actions]
    figures = Figures(view.seat, view.drawing, ranges, turn.mix, turn.values)
    return Reading(moves, figures, strayed.tolist(), "solved", progress)


def _move_in_the_tree(word: str, turn: View) -> Move:
    if word in DRAW_WORDS:
        return Move(MoveKind.DRAW, DRAW_WORDS.index(word))
    if word in ("bet", "raise"):
        return Move(MoveKind.RAISE, turn.own_options.raise_to[0])
    return FOLD if word == "fold" else CHECK_OR_CALL


def _at_the_end(before: Reading, view: View) -> Reading:
    """The ranges once the deal is over, from the reading at its last turn."""
    last, seat, ranges = view.moves[-1], before.figures.seat, before.figures.ranges.copy()
    if last in before.moves:
        reach = ranges[seat] * before.figures.mix[:, before.moves.index(last)]
        ranges[seat] = reach / reach.sum() if reach.any() else ranges[seat]
    if last.kind == MoveKind.DRAW:
        draw = draw_transitions()[transition_number(0, last.amount, or_more=True)]
        ranges[seat] = draw.forward(ranges[seat].astype(np.float32))
    figures = Figures(None, False, ranges, before.figures.mix[:, :0], None)
    return before._replace(moves=(), figures=figures, awaits_values=False)


def _seat(view: View, seat: int, name: str) -> BoardSeat:
    big_blind = view.rules.big_blind
    return {
        "name": name,
        "short": short_name(name),
        "began_with": exactly(view.started.stacks[seat], big_blind),
        "stack": roughly(view.stacks[seat], big_blind),
        "bet": roughly(view.bets[seat], big_blind) if view.bets[seat] else None,
        "live": view.live[seat],
        "draws": draws_so_far(view.draws[seat]),
    }


def _sizes(view: View) -> RaiseSpan | None:
    amounts, big_blind = view.options.raise_to if view.options else (), view.rules.big_blind
    if len(amounts) < 2:
        return None
    return {"least": exactly(amounts[0], big_blind), "most": exactly(amounts[-1], big_blind)}


def _steps(line: FollowedLine) -> list[BoardStep]:
    return [
        {
            "seat": turn.own_seat,
            "round": turn.round,
            "drawing": turn.drawing,
            "label": label_for(move, turn),
            "word": word,
        }
        for turn, move, word in zip(line.views, line.views[-1].moves, line.words, strict=False)
    ]


def _hand(holder: int | None, held: Sequence[Cards], view: View) -> BoardHand | None:
    cards = held[0 if holder is None else len(view.draws[holder])]
    return {**find_hand(format_cards(cards)), "holder": holder} if cards else None


def _heading(view: View, names: Sequence[str]) -> str:
    if view.seat is None and sum(view.live) > 1:
        return "Showdown"
    who = capital(in_a_sentence(names[view.live.index(True) if view.seat is None else view.seat]))
    if view.seat is None:
        return f"{who} wins the pot"
    if view.drawing:
        return f"{who}'s {DRAW_NAMES[view.round].lower()}"
    return f"{who} acts {ROUND_NAMES[view.round].lower()}"


def _notes(view: View, names: Sequence[str], reading: Reading) -> list[str]:
    notes = []
    live = [seat for seat, is_live in enumerate(view.live) if is_live]
    if strays := [in_a_sentence(names[seat]) for seat in live if reading.strayed[seat]]:
        guess = "those ranges are guesses" if strays[1:] else "that range is a guess"
        notes.append(f"The strategy hardly ever plays this way as {listed(strays)}, so {guess}.")
    if reading.solving and view.seat is not None and reading.figures.values is None:
        notes.append("Without the opponent's range there are no values.")
    if reading.source == "learned" and not why_not_solved(view):
        notes.append("This line has left the solver's strategy, so these figures are learned.")
    depth = sorted(view.started.stacks[seat] for seat in live)[-2:][0] / view.rules.big_blind
    if view.rules.limit != "fixed" and depth > _DEEPEST_TRAINED:
        notes.append(f"The strategy learned with stacks of up to {_DEEPEST_TRAINED} big blinds.")
    return notes


def _method(reading: Reading) -> str:
    if progress := reading.solving:
        return (
            f"Solved for this pot and these ranges, in {progress['iterations']} iterations. "
            f"A perfect opponent with those ranges would gain {progress['share_of_pot']:.2%} of "
            f"the pot, or {progress['exploitability_bb']:.3f} big blinds. {_MODEL}"
        )
    if reading.source == "learned":
        return (
            "Learned: this is how the master bot plays, and it is no equilibrium. Its values are "
            f"estimates, which may be off by some tenths of a big blind. {_MODEL}"
        )
    measured = load_strategy().exploitability
    assert measured is not None
    return (
        f"Solved: a perfect opponent wins {measured.mbb_per_deal:.1f} thousandths of a big blind a "
        f"deal from this strategy, in its model. {_MODEL}"
    )
