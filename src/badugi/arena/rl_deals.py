"""Many deals with real cards: the bets of `policy/play.py`, and the dealer of `odds/kernels.py`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from badugi.arena import rl_kernels
from badugi.arena.rl_encoding import ACTIONS, LAYOUT, OBSERVATION_SIZE, SEAT
from badugi.arena.rotations import starting_stack
from badugi.errors import BadugiError, IllegalAction, RulesError
from badugi.game.deal import Deal
from badugi.game.moves import MoveKind
from badugi.game.rules import HOUSE, Rules, check_players, whole_number
from badugi.hands.masks import FULL_DECK
from badugi.odds.kernels import fill
from badugi.policy import batch, play
from badugi.policy.followers import Flags, Ints, Singles

Seen = dict[str, NDArray[Any]]
"""`observation` and `action_mask`, each with a row for each deal."""

MOST_DEALS = 2**20
MOST_CHIPS = 10**14
"""A whole table of such stacks is still exact in double precision."""


class CardDeals:
    """`count` deals at like tables. A *row* is a deal's place among them.

    The arguments are those of `rl.vector_env`, and bad ones raise `RulesError`.
    """

    def __init__(
        self, count: int, players: int, rules: Rules | None, stack: int | Sequence[int] | None
    ) -> None:
        count = whole_number(count, "num_envs", 1)
        if count > MOST_DEALS:
            raise RulesError(f"num_envs may be at most {MOST_DEALS:,}, not {count:,}")
        self.started = _first_deal(players, rules or Rules(), stack).view(None).started
        self.players, self.rows = len(self.started.stacks), np.arange(count)
        self.random = np.random.default_rng()
        self._stacks = np.array(self.started.stacks, np.int64)
        self._new = batch.posted([self.started])
        play.start(self._new)

        self.betting = np.zeros(count, batch.DEAL)
        self.actors = np.full(count, batch.NOBODY, np.int64)
        """By row: the seat to act, or NOBODY. It is quicker to read than `betting`."""
        # The cards go by seat and then by row, as `fill` has them.
        self.indices = np.zeros((self.players, count), np.int64)
        """Of each hand, in `all_hands()`."""
        self._hands, self._thrown = np.zeros_like(self.indices), np.zeros_like(self.indices)
        self._stubs, self._tops = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._rounds = np.zeros((count, self.players, *SEAT["rounds"].shape), np.float32)
        self._masks: NDArray[np.int8] | None = None

    @property
    def over(self) -> Flags:
        return np.asarray(self.actors == batch.NOBODY)

    def seed(self, seed: int | None) -> None:
        """Start the cards' randomness again from a seed. None leaves it as it is."""
        if seed is not None:
            self.random = np.random.default_rng(whole_number(seed, "the seed", 0))

    def deal(self, rows: Ints) -> None:
        """Start a new deal in each of these rows."""
        whole = np.dtype((np.void, batch.DEAL.itemsize))  # or NumPy copies field by field
        self.betting.view(whole)[rows] = self._new.view(whole)
        self._hands[:, rows] = self._thrown[:, rows] = self._tops[rows] = self._rounds[rows] = 0
        self._stubs[rows], self.actors[rows] = FULL_DECK, self._new["actor"][0]
        self._fill(np.tile(np.arange(self.players), len(rows)), rows.repeat(self.players))

    def observe(self, seats: Ints) -> Seen:
        """What one seat of each row sees. Its mask is what `checked` then goes by."""
        observations = np.empty((len(seats), OBSERVATION_SIZE), np.float32)
        self._masks = np.zeros((len(seats), len(ACTIONS)), np.int8)
        rl_kernels.observe(
            self.betting, seats, self._stacks, rl_kernels.hand_facts(), self.indices, self._thrown,
            self._rounds, observations, observations.reshape(-1).view(LAYOUT), self._masks,
        )  # fmt: skip
        return {"observation": observations, "action_mask": self._masks.copy()}

    def checked(self, actions: ArrayLike, ignored: Flags | bool = False) -> Ints:
        """A user's actions as plain integers. Raises `IllegalAction`, naming the first bad row."""
        if self._masks is None:
            raise BadugiError("there are no deals yet: call reset()")
        given = _integers(actions, len(self.rows))
        is_action = (given >= 0) & (given < len(ACTIONS))
        numbers: Ints = np.where(is_action, given, 0).astype(np.int64)
        is_fine = ignored | is_action & (self._masks[self.rows, numbers] > 0)
        if not is_fine.all():
            row = is_fine.argmin()
            raise IllegalAction(
                f"row {row}: action {given[row]} is not allowed now: "
                f"the mask allows {np.flatnonzero(self._masks[row]).tolist()}"
            )
        return numbers

    def decode(self, rows: Ints, actions: Ints) -> tuple[Ints, Ints]:
        """The kinds and amounts of these rows' actions, for `make`."""
        kinds, amounts = np.empty_like(rows), np.empty_like(rows)
        rl_kernels.decode(self.betting, rows, actions, kinds, amounts)
        return kinds, amounts

    def make(self, rows: Ints, kinds: Ints, amounts: Ints) -> None:
        """Make a legal move in each of these rows, and pay out the deals that it ends.

        A draw's amount has a bit for each card of the sorted hand that is thrown.
        """
        facts = rl_kernels.hand_facts()
        rl_kernels.note(
            self.betting, rows, kinds, amounts, facts, self.indices, self._hands, self._thrown,
            self._rounds,
        )  # fmt: skip
        drawers = rows.compress(kinds == MoveKind.DRAW.value)
        self._fill(self.actors[drawers], drawers)
        play.advance_some(self.betting, rows, kinds, public_amounts(kinds, amounts))
        self.actors[:] = self.betting["actor"]
        ended = rows[self.over[rows]]
        play.pay_out(self.betting, ended, facts["place"][self.indices.take(ended, axis=1)])

    def results(self, ended: Flags) -> Singles:
        """By row and seat: the big blinds won in the `ended` deals, and 0 in the others."""
        results, rows = np.zeros((len(ended), self.players), np.float32), np.flatnonzero(ended)
        chips = self.betting["stacks"][rows, : self.players] - self._stacks
        results[rows] = chips / self.started.rules.big_blind
        return results

    def _fill(self, seats: Ints, rows: Ints) -> None:
        state = np.uint64(self.random.bit_generator.random_raw())
        fill(self._hands, seats, rows, self._thrown, self._stubs, self._tops, state, self.indices)


def public_amounts(kinds: Ints, amounts: Ints) -> Ints:
    """The amounts that `make` takes, as the table sees them: a draw's is only its count."""
    return np.where(kinds == MoveKind.DRAW.value, np.bitwise_count(amounts), amounts)


def _first_deal(players: int, rules: Rules, stack: Any) -> Deal:
    """The referee's own start, which checks the table and makes the posts."""
    players = whole_number(players, "players", 0)
    check_players(players)
    if not isinstance(rules, Rules) or rules.customs != HOUSE:
        raise RulesError(
            f"the rules must be a Rules object with the house's customs, not {rules!r}"
        )
    is_by_seat = isinstance(stack, (list, tuple)) or getattr(stack, "ndim", 0) > 0
    stacks = list(stack) if is_by_seat else [starting_stack(stack, rules)] * players
    if len(stacks) != players:
        raise RulesError(
            f"give one stack, or one for each of the {players} seats, not {len(stacks)}"
        )
    deal = Deal(rules, stacks, seed=0)
    if max(*stacks, rules.big_blind, rules.cap) > MOST_CHIPS:
        raise RulesError(f"a stack, a blind or the cap may be at most {MOST_CHIPS:,} here")
    return deal


def _integers(actions: ArrayLike, count: int) -> NDArray[Any]:
    """One for each row, from a flat array or a column."""
    wanted = f"give one whole number for each of the {count} rows"
    try:
        array = np.asarray(actions)
    except (ValueError, TypeError, RuntimeError) as error:  # ragged, or a tensor on a GPU
        raise IllegalAction(f"{wanted}: {error}") from None
    if array.shape not in ((count,), (count, 1)):
        raise IllegalAction(f"{wanted}, not an array of shape {array.shape}")
    array = array.reshape(count)
    if array.dtype.kind not in "iu":
        # As objects, the items of a list keep their own types: one 1.5 does not spoil the rest.
        array = np.asarray(actions, object).reshape(count)
        for row, action in enumerate(array):
            if isinstance(action, bool) or not isinstance(action, (int, np.integer)):
                raise IllegalAction(f"row {row}: action {action!r} is not of an integer type")
    return array
