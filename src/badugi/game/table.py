"""A run of deals: chairs, stacks, and the moving button."""

from collections.abc import Collection, Mapping

from badugi.errors import RulesError
from badugi.game.betting import big_blind_seat, usual_posts
from badugi.game.deal import Deal
from badugi.game.events import Post
from badugi.game.rules import PLAYERS, Rules, whole_number

CHAIRS = range(PLAYERS[-1])


def first_after(chair: int, chairs: Collection[int]) -> int:
    """The first of these chairs that is reached clockwise from `chair`, which itself comes last."""
    return min(chairs, key=lambda other: (other - chair - 1) % len(CHAIRS))


def seat_order(chairs: Collection[int], big_blind: int) -> tuple[int, ...]:
    """The chair of each seat, in a deal among these chairs in which that one has the big blind."""
    ring = sorted(chairs)
    first = (ring.index(big_blind) - big_blind_seat(len(ring))) % len(ring)
    return tuple(ring[first:] + ring[:first])


class Table:
    """Players keep a chair, numbered clockwise from 0 to 7, while their seat changes each deal.

    `stacks` maps chairs to chips, as they stood after the last deal that was finished.
    """

    def __init__(self, rules: Rules, stacks: Mapping[int, int] | None = None) -> None:
        if not isinstance(stacks, Mapping | None):
            raise RulesError(f"give the stacks by chair, as in {{0: 200, 3: 200}}, not {stacks!r}")
        self.rules = rules
        self.stacks: dict[int, int] = {}
        self.sitting_out: set[int] = set()
        self.owes_blind: set[int] = set()
        """Chairs that the big blind passed while they were out. Each posts one when dealt in."""
        self.deal: Deal | None = None
        """The deal between `start` and `finish`."""
        self.chairs: tuple[int, ...] = ()
        """The chair of each seat, in the latest deal."""
        for chair, stack in (stacks or {}).items():
            self.join(chair, stack)

    def join(self, chair: int, stack: int) -> None:
        """Take a free chair, to be dealt in from the next deal."""
        if chair not in CHAIRS or chair in self.stacks:
            free = ", ".join(str(chair) for chair in CHAIRS if chair not in self.stacks)
            raise RulesError(f"chair {chair} is not free; the free chairs are: {free or 'none'}")
        self.stacks[chair] = whole_number(stack, "a stack", 0)

    def leave(self, chair: int) -> int:
        """Give up a chair, and take its chips."""
        self._check_between_deals(chair)
        self.sitting_out.discard(chair)
        self.owes_blind.discard(chair)
        return self.stacks.pop(chair)

    def add_chips(self, chair: int, chips: int) -> None:
        """Top up a stack or, with a negative number, take from it."""
        self._check_between_deals(chair)
        self.stacks[chair] = whole_number(self.stacks[chair] + chips, "a stack", 0)

    def in_deal(self, chair: int) -> bool:
        return self.deal is not None and chair in self.chairs

    @property
    def ready(self) -> list[int]:
        """The chairs that the next deal would include."""
        with_chips = {chair for chair, stack in self.stacks.items() if stack}
        return sorted(with_chips - self.sitting_out)

    def next_big_blind(self, chairs: Collection[int]) -> int:
        """Which of these chairs would post the big blind, if the next deal were theirs."""
        if not self.chairs:  # the first button is the lowest chair
            return sorted(chairs)[(1 + big_blind_seat(len(chairs))) % len(chairs)]
        return first_after(self._last_big_blind, chairs)

    def start(self, seed: int | None = None) -> Deal:
        """Move the big blind on to the next player who is ready, and deal."""
        if self.deal is not None:
            raise RulesError("finish this deal before starting the next")
        ready = self.ready
        if len(ready) < PLAYERS[0]:
            raise RulesError(f"a deal needs 2 players with chips, and the table has {len(ready)}")
        big_blind = self.next_big_blind(ready)
        if self.chairs:
            passed = self._last_big_blind
            while (passed := first_after(passed, self.stacks)) != big_blind:
                self.owes_blind.add(passed)
        self.chairs = seat_order(ready, big_blind)
        stacks = [self.stacks[chair] for chair in self.chairs]
        self.deal = Deal(self.rules, stacks, seed=seed, posts=self._posts())
        self.owes_blind -= set(self.chairs)
        return self.deal

    def finish(self) -> dict[int, int]:
        """Move the result of the deal into the stacks, and give each chair's net."""
        if self.deal is None or not self.deal.over:
            raise RulesError("there is no ended deal to finish")
        nets = dict(zip(self.chairs, self.deal.payoffs, strict=True))
        for chair, net in nets.items():
            self.stacks[chair] += net
        self.deal = None
        return nets

    @property
    def _last_big_blind(self) -> int:
        return self.chairs[big_blind_seat(len(self.chairs))]

    def _posts(self) -> list[Post]:
        """The usual ones, and a live big blind from each who owes, in place of a small blind."""
        owing = [seat for seat, chair in enumerate(self.chairs) if chair in self.owes_blind]
        usual = usual_posts(self.rules, len(self.chairs))
        big = big_blind_seat(len(self.chairs))
        kept = [post for post in usual if not (post.kind == "small" and post.seat in owing)]
        return kept + [Post(seat, "live", self.rules.big_blind) for seat in owing if seat != big]

    def _check_between_deals(self, chair: int) -> None:
        if chair not in self.stacks:
            raise RulesError(f"nobody sits in chair {chair}")
        if self.in_deal(chair):
            raise RulesError(f"chair {chair} is in a deal: finish the deal first")
