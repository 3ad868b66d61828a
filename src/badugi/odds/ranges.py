"""Ranges in players' terms: `badugi:J`, `tri:7,two:3`, `20%!badugi`, `hit:tri:7`."""

import re
import reprlib
import unicodedata
from dataclasses import dataclass, field
from math import comb

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK, HAND_SIZE, RANKS, as_cards, parse_cards
from badugi.errors import BadugiError, CardError
from badugi.hands.draws import Floats
from badugi.hands.masks import Masks, mask_of
from badugi.hands.places import WORST_BADUGI
from badugi.hands.ranks import RANKS_PATTERN, parse_ranks
from badugi.hands.table import SUBSETS, all_hands
from badugi.ranking import STRENGTHS

MAX_TERMS = 40
SIZES = {"badugi": 4, "tri": 3, "three": 3, "two": 2, "one": 1}

HandChoice = NDArray[np.bool_]
"""Yes or no for each hand of `all_hands()`."""

_KIND = re.compile(rf"({'|'.join(SIZES)})(?:[: ]({RANKS_PATTERN})(?:-({RANKS_PATTERN}))?)?")
_SHARE = re.compile(r"(?:the )?(?:(?:best|top)[: ]?)?([0-9]*\.?[0-9]+) ?%")
_HIT = re.compile(r"(?:hit|drew(?: to)?)[: ](.+?)(?: and hit)?")
_EXCEPT = re.compile(rf"\b(?:except|but not|not)\b|-(?= ?(?:{'|'.join(SIZES)}|hit))")


@dataclass(frozen=True, eq=False)
class HandRange:
    dealt: HandChoice
    """Hands that are held as they were dealt."""
    drew: HandChoice
    """Hands that drew, and made a badugi."""
    barred: HandChoice
    """Hands that are excluded, however they came about."""
    _found: dict[int, tuple[Masks, Floats]] = field(default_factory=dict)

    def hands(self, gone: int = 0) -> tuple[Masks, Floats]:
        """The hands that hold no card that is `gone`, and how often each comes up."""
        if gone not in self._found:
            self._found[gone] = self._find(gone)
        return self._found[gone]

    def _find(self, gone: int) -> tuple[Masks, Floats]:
        masks = all_hands().masks
        live = masks & gone == 0
        weights = self.dealt.astype(np.float64)
        if self.drew.any():
            badugis = np.flatnonzero(all_hands().places <= WORST_BADUGI)
            stub = len(DECK) - HAND_SIZE - gone.bit_count()
            weights[badugis] += _hits(np.flatnonzero(self.drew & live), badugis, stub)
        chosen = np.flatnonzero((weights > 0) & live & ~self.barred)
        return masks[chosen], weights[chosen]


def _hits(starts: NDArray[np.intp], badugis: NDArray[np.intp], stub: int) -> Floats:
    """How many of the starting hands turn into each badugi, on average, in one draw."""
    table, weights = all_hands(), np.zeros(len(badugis))
    plays = table.subset_places[:, starts] == table.places[starts]
    share = 1 / plays.sum(axis=0)  # As2h3d3c keeps either three, so that no suit is favoured
    for size in (1, 2, 3):
        parts = [(at, list(part)) for at, part in enumerate(SUBSETS) if len(part) == size]
        kept = np.zeros((len(DECK),) * size)
        for at, part in parts:
            np.add.at(kept, tuple(table.cards[:, starts[plays[at]]][part]), share[plays[at]])
        ways = max(comb(max(stub, 0), HAND_SIZE - size), 1)
        for _, part in parts:
            weights += kept[tuple(table.cards[:, badugis][part])] / ways
    return weights


def parse_range(text: str) -> HandRange:
    """Terms joined by commas are a union. A term after `!` is taken out of the whole range."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    plain = re.sub(r" ?([:-]) ?", r"\1", re.sub(r"[\u2010-\u2015\u2212]", "-", plain))
    plain = re.sub(r"[+|;]|\bor\b", ",", _EXCEPT.sub("!", plain))
    terms = [(sign, term.strip()) for sign, term in re.findall(r"(!?)([^,!]+)", plain)]
    terms = [(sign, term) for sign, term in terms if term]
    if not 0 < len(terms) <= MAX_TERMS:
        raise BadugiError(f"a range has 1 to {MAX_TERMS} terms, not {len(terms)}")

    dealt, drew, barred = np.zeros((3, len(all_hands())), np.bool_)
    if all(sign for sign, _ in terms):  # `!badugi` is everything else
        dealt[:] = True
    for sign, term in terms:
        if hit := _HIT.fullmatch(term):
            draws = _choose(hit[1]) & (all_hands().places > WORST_BADUGI)
            drew = drew & ~draws if sign else drew | draws
        elif sign:
            barred |= _choose(term)
        else:
            dealt |= _choose(term)
    return HandRange(dealt, drew, barred)


def _choose(term: str) -> HandChoice:
    """The hands that one term names. Raises `BadugiError` if it cannot be read."""
    places = all_hands().places
    if term in ("any", "random"):
        return np.ones(len(places), np.bool_)
    if kind := _KIND.fullmatch(term):
        size, first, second = SIZES[kind[1]], kind[2], kind[3]
        if second:
            ends = places_of(first, size) + places_of(second, size)
            return (min(ends) <= places) & (places <= max(ends))
        best, worst = places_of("", size)[0], places_of(first or "", size)[1]
        return (best <= places) & (places <= worst)
    if share := _SHARE.fullmatch(term):
        if not 0 < float(share[1]) <= 100:
            raise BadugiError(f"{term} is no share of the hands: give more than 0%, up to 100%")
        at_least = np.bincount(places).cumsum() * 100 / len(places)
        return places <= int(np.searchsorted(at_least, float(share[1])))
    if re.fullmatch(RANKS_PATTERN, ranks := re.sub("[- ]", "", term)):
        size = min(len(ranks.replace("10", "t")), HAND_SIZE)
        return np.asarray(places == places_of(ranks, size)[0])
    held = _cards_in(term)
    return np.asarray(all_hands().masks & held == held)


def _cards_in(term: str) -> int:
    try:
        count = len(as_cards(term))
    except CardError:
        if re.match(r"\W*(10|[2-9atjqk])[cdhs♠-♧]", term):
            raise  # a mistyped hand
        count = 0
    if not count:
        raise BadugiError(
            f"{reprlib.repr(term)} is neither cards nor a range: write, for example, "
            "As2h3d, any, badugi:J, badugi:9-J, tri:7, two:5, A23, 20% or hit:tri:7"
        )
    if count > HAND_SIZE:
        raise CardError(f"a hand has at most 4 cards, not {count}: {reprlib.repr(term)}")
    return mask_of(parse_cards(term))


def places_of(top: str, size: int) -> tuple[int, int]:
    """The best and worst place among the strengths of a size that start with the `top` ranks."""
    ranks = parse_ranks(top) if top else ()
    found = [s.place for s in STRENGTHS if s.size == size and s.ranks[: len(ranks)] == ranks]
    if not found:
        kind = "badugi" if size == HAND_SIZE else f"{('one', 'two', 'three')[size - 1]}-card hand"
        raise BadugiError(
            f"no {kind} is headed by {reprlib.repr(top.upper())}, which leaves the range empty: "
            f"it plays {size} different ranks, at best {'-'.join(RANKS[:size][::-1])}"
        )
    return found[0], found[-1]
