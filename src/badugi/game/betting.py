"""The chips of one deal: who is to bet, and how much they may."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import get_args

from badugi.errors import RulesError
from badugi.game.actions import Options, share_of
from badugi.game.copying import Copyable
from badugi.game.events import Post, PostKind, Returned
from badugi.game.rules import PLAYERS, Rules, whole_number

NOT_YET = -1
_MOST_OF_THE_POT = {"pot": 1, "half-pot": 0.5}
_POST_KINDS = get_args(PostKind)
# By the number of players and a seat: all the seats, starting with the one to its left.
CLOCKWISE: dict[int, list[list[int]]] = {
    n: [[*range(seat + 1, n), *range(seat + 1)] for seat in range(n)] for n in PLAYERS
}


@lru_cache(4096)
def _options(call: int, bet: int, pot: int, least: int = 0, most: int = -1) -> Options:
    return Options(False, call, range(least, most + 1), bet, pot)


def big_blind_seat(players: int) -> int:
    """The small blind is the other of seats 0 and 1: heads-up, that is the button."""
    return 0 if players == 2 else 1


def usual_posts(rules: Rules, players: int) -> list[Post]:
    big = big_blind_seat(players)
    antes = [Post(seat, "ante", rules.ante) for seat in range(players)] if rules.ante else []
    return [*antes, Post(1 - big, "small", rules.small_blind), Post(big, "big", rules.big_blind)]


def check_posts(posts: Sequence[Post], rules: Rules, stacks: Sequence[int]) -> None:
    """Refuse the posts of a record that no card room could have taken."""
    kinds = [post.kind for post in posts]
    if kinds.count("big") != 1 or kinds.count("small") > 1:
        raise RulesError("a deal has one big blind and at most one small blind")
    left, bets = list(stacks), [0] * len(stacks)
    due = {"ante": rules.ante, "small": rules.small_blind, "big": rules.big_blind}
    for post in posts:
        if post.seat not in range(len(stacks)) or post.kind not in _POST_KINDS:
            raise RulesError(f"seat {post.seat} cannot make a {post.kind!r} post in this deal")
        chips = min(whole_number(post.chips, "a post", 0), left[post.seat])
        if post.kind in due and chips != min(due[post.kind], left[post.seat]):
            raise RulesError(
                f"seat {post.seat}'s {post.kind} post must be {due[post.kind]}, not {post.chips}"
            )
        left[post.seat] -= chips
        bets[post.seat] += chips if post.is_bet else 0
    if max(bets) > rules.big_blind:
        raise RulesError(f"a live post is at most the big blind, {rules.big_blind}")


class Betting(Copyable):
    """Stacks, bets and the pot. It trusts its caller to act only as `options` allows.

    These are our house rules. `rulebooks.py` has where other card rooms depart from them.
    """

    def __init__(self, rules: Rules, stacks: Sequence[int], posts: Iterable[Post]) -> None:
        self.rules = rules
        self.stacks = list(stacks)
        self.live = [True] * len(stacks)
        self.paid = [0] * len(stacks)  # in the whole deal, dead posts aside
        self.pot = 0
        self._open(1)
        self.bet = rules.big_blind
        self.posts = tuple([self._post(post) for post in posts])

    def _open(self, round: int) -> None:
        self.round = round
        self.bets = [0] * len(self.stacks)
        self.bet = 0
        self.last_raiser: int | None = None
        self._full_raise = self.rules.min_bet(round)
        self._acted_at = [NOT_YET] * len(self.stacks)  # the bet as each seat last left it
        self._blinds_short_by = 0

    def _post(self, post: Post) -> Post:
        seat, kind = post.seat, post.kind
        chips = min(post.chips, self.stacks[seat])
        self._pay(seat, chips)
        if not post.is_bet:
            self.bets[seat] -= chips
        if kind == "dead":
            self.paid[seat] -= chips
        elif kind == "small":
            self._blinds_short_by += self.rules.small_blind - chips
        elif kind == "big":
            self._blinds_short_by += self.rules.big_blind - chips
            self.big_blind_seat = seat
        return post if chips == post.chips else Post(seat, kind, chips)

    def _pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.paid[seat] += chips
        self.pot += chips

    def next_actor(self, after: int) -> int | None:
        """The first seat clockwise that still has a say in this round."""
        stacks, live, bets = self.stacks, self.live, self.bets
        for seat in CLOCKWISE[len(stacks)][after]:
            if self._acted_at[seat] < self.bet and live[seat] and stacks[seat]:
                # The last player with chips is asked only to answer a larger bet.
                for other in CLOCKWISE[len(stacks)][after]:
                    if (
                        live[other]
                        and other != seat
                        and (stacks[other] or bets[other] > bets[seat])
                    ):
                        return seat
        return None

    def options(self, seat: int) -> Options:
        stack, bet = self.stacks[seat], self.bet
        owed = bet - self.bets[seat]
        call = owed if owed < stack else stack
        pot = self.pot + call + self._blinds_short_by
        limit, before = self.rules.limit, self._acted_at[seat]
        is_capped = limit == "fixed" and bet >= self.rules.cap * self._full_raise
        is_open = before == NOT_YET or self._is_reopened(before)
        if call == stack or is_capped or not (is_open and self._can_be_answered(seat)):
            return _options(call, bet, pot)

        all_in = stack + self.bets[seat]
        if limit == "fixed":
            to = min(self._fixed_raise(), all_in)
            return _options(call, bet, pot, to, to)
        least = bet + self._full_raise
        most = all_in if limit == "none" else bet + share_of(pot, _MOST_OF_THE_POT[limit])
        return _options(call, bet, pot, min(least, all_in), min(max(least, most), all_in))

    def _fixed_raise(self) -> int:
        return (self.bet // self._full_raise + 1) * self._full_raise

    def _is_reopened(self, before: int) -> bool:
        """Whether a player who left the bet at `before` faces enough more to raise again."""
        bet, size = self.bet, self._full_raise
        if self.rules.limit == "fixed":
            return 2 * (bet - before) >= size or bet // size > before // size
        return bet - before >= size

    def _can_be_answered(self, seat: int) -> bool:
        """Whether an opponent could put in more than the bet."""
        for other, alive in enumerate(self.live):
            if alive and other != seat and self.stacks[other] + self.bets[other] > self.bet:
                return True
        return False

    def call(self, seat: int, chips: int) -> None:
        """A check is a call of nothing."""
        self._pay(seat, chips)
        self._acted_at[seat] = self.bet

    def raise_to(self, seat: int, to: int) -> None:
        if self.rules.limit != "fixed":
            self._full_raise = max(self._full_raise, to - self.bet)
        self.bet = to
        self.last_raiser = seat
        self.call(seat, to - self.bets[seat])

    def close_round(self) -> Returned | None:
        """Sweep the bets into the pot, and give back what nobody matched."""
        self.bets = [0] * len(self.stacks)
        second, most = sorted(self.paid)[-2:]
        if most == second:
            return None
        seat, chips = self.paid.index(most), most - second
        self.paid[seat] = second
        self.pay_out(seat, chips)
        return Returned(seat, chips)

    def open_next_round(self) -> None:
        self._open(self.round + 1)

    def pay_out(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.pot -= chips
