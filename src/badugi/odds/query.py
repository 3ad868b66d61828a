"""A question about a showdown: who holds what, and how each of them draws."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral

from badugi.cards import (
    DECK,
    HAND_SIZE,
    RANKS,
    SUITS,
    Card,
    Cards,
    CardsLike,
    as_cards,
    parse_cards,
)
from badugi.errors import BadugiError, CardError
from badugi.game.rules import DRAWS, PLAYERS
from badugi.hands.draws import Floats
from badugi.hands.masks import FULL_DECK, Masks, cards_of, mask_of
from badugi.hands.places import WORST_BADUGI
from badugi.hands.ranks import parse_holding, parse_ranks, ranks_in
from badugi.odds.ranges import HandRange, parse_range, places_of
from badugi.ranking import STRENGTHS, best_subset

MAX_PLAYERS = max(PLAYERS)
KING = len(RANKS) - 1

Rank = str | int
"""A rank as it is said: "J", "8" or 8."""


@dataclass(frozen=True)
class Contender:
    """One of the hands or ranges in a query, and how it draws."""

    name: str
    cards: Cards = ()
    """Four cards, or only those kept for the first draw. Empty if the player has a range."""
    range: HandRange | None = None
    thrown: Cards = ()
    pat: int | None = None
    """The place of the worst badugi to stand on, if one was set."""
    keep: int = KING
    """The highest rank to keep before the last draw."""

    @property
    def badugi(self) -> int | None:
        """The place of the player's badugi, if it was given as four cards."""
        place = best_subset(self.cards)[1].place if self.cards else None
        return place if place and place <= WORST_BADUGI else None


@dataclass(frozen=True)
class Query:
    """Raises `CardError` if a card is in two places, or there are too few to go round."""

    players: tuple[Contender, ...]
    draws: int
    dead: Cards

    def __post_init__(self) -> None:
        owners: dict[Card, str] = dict.fromkeys(self.dead, "the dead cards")
        for player in self.players:
            for card in player.cards + player.thrown:
                if card in owners:
                    raise CardError(f"{card} is in two places: {owners[card]} and {player.name}")
                owners[card] = player.name
            if not self.draws and not player.range and len(player.cards) < HAND_SIZE:
                raise CardError(
                    f"{player.name} is short of 4 cards, and no draw is left to fill it"
                )
        if self.spare_cards < 0:
            raise CardError(
                f"too few cards left: the hands take {HAND_SIZE * len(self.players)}, "
                f"and only {len(DECK) - len(self.dead)} are not dead"
            )

    @property
    def spare_cards(self) -> int:
        """How many cards are neither dead nor needed to give everyone four."""
        return len(DECK) - len(self.dead) - HAND_SIZE * len(self.players)

    @cached_property
    def stub(self) -> int:
        """The cards that are not known to be anywhere."""
        known = [card for player in self.players for card in player.cards + player.thrown]
        return FULL_DECK & ~mask_of([*known, *self.dead])

    @cached_property
    def pools(self) -> dict[int, tuple[Masks, Floats]]:
        """For each seat with a range, the hands that it can hold, and their weights."""
        pools = {}
        for seat, player in enumerate(self.players):
            if player.range:
                pools[seat] = player.range.hands(FULL_DECK & ~self.stub)
                if not len(pools[seat][0]):
                    blocked = len(player.range.hands()[0])
                    why = "each of its hands needs a card that is held or dead"
                    raise BadugiError(
                        f"the range {player.name} is empty: {why if blocked else 'no hand fits it'}"
                    )
        return pools

    @cached_property
    def to_beat(self) -> int:
        """The place of the best badugi that is given as four cards and stands pat."""
        if len(self.players) == 1:
            return WORST_BADUGI
        standing = [
            place
            for player in self.players
            if (place := player.badugi) and place <= (player.pat or WORST_BADUGI)
        ]
        return min(standing, default=WORST_BADUGI)

    def pat(self, seat: int) -> int:
        """The place of the worst badugi on which a seat stands."""
        return self.players[seat].pat or self.to_beat

    def keepable(self, seat: int, draw: int) -> int:
        """The cards that are low enough for a seat to keep at a draw, the first being 0."""
        rank = self.players[seat].keep if draw < self.draws - 1 else KING
        return (1 << len(SUITS) * (rank + 1)) - 1

    def opening(self, seat: int) -> int:
        """The known cards with which a seat goes into the first draw, or else the showdown."""
        cards = self.players[seat].cards
        if self.draws and len(cards) == HAND_SIZE:
            plays, strength = best_subset(cards)
            if strength.place > self.pat(seat):
                return mask_of(plays[:3]) & self.keepable(seat, 0)
        return mask_of(cards)

    def with_player(self, seat: int, player: Contender) -> "Query":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_own_cards(self) -> "Query":
        """For a question about the first player's own hand: ranks such as A23 become cards.

        Raises `BadugiError` if that player has any other range.
        """
        player = self.players[0]
        if not player.range:
            return self
        if not ranks_in(player.name):
            raise BadugiError(
                "give your cards, such as As2h3dKs, or the ranks that play, such as A23, "
                f"not the range {player.name}"
            )
        cards = parse_holding(player.name, gone=cards_of(FULL_DECK & ~self.stub))
        name = "".join(map(str, cards))
        return self.with_player(0, replace(player, name=name, cards=cards, range=None))

    @property
    def policy(self) -> str:
        """How everyone draws, in words."""
        if not self.draws:
            return "No draws are left: the hands are shown down as they are."
        groups: dict[str, list[str]] = {}
        for player in self.players:
            groups.setdefault(self._habit(player), []).append(player.name)
        if len(groups) == 1:
            [habit] = groups
            return f"{'Everyone' if len(self.players) > 1 else 'The hand'} {habit}."
        *exceptions, (usual, most) = sorted(groups.items(), key=lambda group: len(group[1]))
        sentences = []
        for habit, names in exceptions:
            who = f"Each of {', '.join(names)}" if len(names) > 1 else names[0]
            sentences.append(f"{who} {habit}.")
        the_rest = "Everyone else" if len(most) > 1 else most[0]
        return " ".join([*sentences, f"{the_rest} {usual}."])

    def _habit(self, player: Contender) -> str:
        """How one player draws, as the rest of a sentence that begins with their name."""
        keeps = "keeps the cards that play"
        if player.keep < KING and self.draws > 1:
            keeps += f" (before the last draw, none above {RANKS[player.keep]})"
        place = player.pat or self.to_beat
        if place == WORST_BADUGI:
            return f"{keeps} and stands pat on any badugi"
        if player.pat:
            return f"{keeps} and stands pat on {badugis_down_to(place)}, else throws its top card"
        ranks = "-".join(RANKS[rank] for rank in STRENGTHS[place - 1].ranks)
        return f"{keeps} and stands pat on a badugi, but throws its top card if {ranks} beats it"


def badugis_down_to(place: int) -> str:
    """The badugis of that place or better, in the fewest ranks: "a badugi of 8-6 or better"."""
    if place == WORST_BADUGI:
        return "any badugi"
    worst, next_worse = STRENGTHS[place - 1].ranks, STRENGTHS[place].ranks
    told = next(at for at in range(HAND_SIZE) if worst[at] != next_worse[at]) + 1
    return f"a badugi of {'-'.join(RANKS[rank] for rank in worst[:told])} or better"


def parse_query(
    hands: Iterable[CardsLike], draws: int, dead: CardsLike, pat: Rank | None, keep: Rank | None
) -> Query:
    """Read a question as `equity` takes it. Raises `BadugiError`, naming what is wrong."""
    given = [hands] if isinstance(hands, str) else list(hands)
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise BadugiError(f"give 2 to {MAX_PLAYERS} hands or ranges, not {len(given)}")
    check_count("draws", draws, 0, DRAWS)
    return Query(tuple(parse_player(hand, pat, keep) for hand in given), draws, parse_cards(dead))


def parse_player(hand: CardsLike, pat: Rank | None = None, keep: Rank | None = None) -> Contender:
    """Cards or a range. Text may end in a policy of the player's own: `tri:7@pat=9,keep=7`."""
    policy = {"pat": pat, "keep": keep}
    if isinstance(hand, str):
        hand, *own = hand.split("@")
        for setting in filter(None, re.split(r"[\s,]*(?=pat|keep)", " ".join(own).lower().strip())):
            if not (match := re.fullmatch(r"(pat|keep)[\s=:]*(.+)", setting)):
                raise BadugiError(
                    f"{reprlib.repr(setting)} is not a policy: write @pat=9, @keep=8, or both"
                )
            policy[match[1]] = match[2]

    if isinstance(hand, str) and not _is_one_hand(hand):
        player = Contender(" ".join(hand.split()), range=parse_range(hand))
    else:
        cards = parse_cards(hand)
        player = Contender("".join(map(str, cards)), cards)
        if not 0 < len(cards) <= HAND_SIZE:
            raise CardError(f"a hand has 1 to 4 cards, not {len(cards)} {player.name}".strip())
    return replace(player, pat=_pat_place(policy["pat"]), keep=_keep_rank(policy["keep"]))


def _is_one_hand(text: str) -> bool:
    """Commas may stand between the cards of one hand, or between the hands of a range."""
    try:
        sizes = [len(as_cards(part)) for part in re.split("[,;|]", text)]
    except CardError:
        return False
    return sum(sizes) <= HAND_SIZE or len(sizes) == 1 or min(sizes) < 3


def _pat_place(rank: Rank | None) -> int | None:
    if rank is None:
        return None
    if parse_ranks(str(rank))[0] < HAND_SIZE - 1:
        raise BadugiError(f"pat is a rank from 4 to K, not {rank}: the best badugi is 4-3-2-A")
    return places_of(str(rank), HAND_SIZE)[1]


def _keep_rank(rank: Rank | None) -> int:
    ranks = parse_ranks(str(rank)) if rank is not None else (KING,)
    if len(ranks) > 1:
        raise BadugiError(f"keep is one rank, such as 8, not {reprlib.repr(rank)}")
    return ranks[0]


def check_count(name: str, count: object, least: int, most: int) -> None:
    """Raise `BadugiError` unless `count` is a whole number from `least` to `most`."""
    if not isinstance(count, Integral) or not least <= int(count) <= most:
        raise BadugiError(f"{name} is a whole number from {least} to {most:,}, not {count!r}")
