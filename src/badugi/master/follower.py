"""`master` at many deals at once. Its memory of a deal is each seat's range, as it believes it."""

from collections.abc import Sequence

import numpy as np

from badugi.game.events import Started
from badugi.game.moves import MoveKind
from badugi.game.rules import DRAWS
from badugi.master import kernels, model, passes
from badugi.master.model import BUCKETS, FIRST_RAISE, HANDS, MOST_DRAWN, USUAL_SIZES, Family
from badugi.master.network import RAREST_PLAYED, StageNetwork, as_played, mixes
from badugi.master.self_play import turn_inputs
from badugi.policy.batch import SEATS, Deals
from badugi.policy.followers import ILLEGAL, Flags, Ints, Menus, Singles

_RANGE, _BEATEN = range(2)


class MasterFollower:
    """The same as `Beliefs`, which plays one deal with no Numba."""

    bucket_of_strength = BUCKETS.of_strength
    most_drawn: tuple[int, ...] = (MOST_DRAWN,) * DRAWS

    def __init__(self, family: Family, networks: Sequence[StageNetwork]) -> None:
        self.family, self.networks, self.rarest = family, networks, RAREST_PLAYED[family]

    def begin(self, starts: Sequence[Started]) -> Singles:
        """By deal and seat: its range, and `model.beaten` of that. A last seat is NOBODY's."""
        seats = max(len(started.stacks) for started in starts)
        memories = np.ones((len(starts), seats + 1, 2, HANDS), np.float32)
        memories[:, :seats] = BUCKETS.dealt, model.beaten(BUCKETS.dealt)
        return memories

    def menus(self, deals: Deals, memories: Singles, wanted: Flags | None = None) -> Menus:
        amounts, mix = self._mixes(deals, memories)

        def after(turns: Ints, kinds: Ints, made: Ints) -> Singles:
            is_draw = kinds == MoveKind.DRAW
            columns = np.where(is_draw, np.minimum(made, MOST_DRAWN), kinds)
            chances, later = mix[turns, columns], memories[turns]
            if self.family != "fixed":
                [raises] = (kinds == MoveKind.RAISE).nonzero()
                turn, to = turns[raises], made[raises]
                chances[raises] = self._raising(
                    deals[turn], later[raises], amounts[turn], mix[turn], to
                )
            own = np.arange(len(turns)), deals["actor"][turns]
            new = later[own]
            kernels.narrow_all(new, chances, columns * is_draw, *model.draw_tables())
            later[own] = new
            return later

        played = as_played(mix, self.rarest)
        return Menus(model.menu_kinds(self.family, _stage(deals)), amounts, played, after)

    def inputs(
        self, deals: Deals, memories: Singles, sizes: Singles | None = None
    ) -> tuple[Ints, Singles, Singles]:
        """As `turn_inputs`. The menus' raises have their usual sizes, unless others are given."""
        count, seats = memories.shape[:2]
        if sizes is None:
            sizes = np.tile(np.array(USUAL_SIZES, np.float32), (count, 1))
        places = np.minimum(np.arange(SEATS + 1), seats - 1) + seats * np.arange(count)[:, None]
        kinds = model.menu_kinds(self.family, _stage(deals))
        return turn_inputs(deals, sizes, kinds, 2 * places + _BEATEN, memories.reshape(-1, HANDS))

    def _mixes(
        self, deals: Deals, memories: Singles, sizes: Singles | None = None
    ) -> tuple[Ints, Singles]:
        amounts, inputs, chances = self.inputs(deals, memories, sizes)
        outputs = passes.run(self.networks[_stage(deals)], inputs, chances, values=False).outputs
        return amounts, mixes(passes.legal_logits(outputs, amounts, bool(deals["drawing"][0])))

    def _raising(
        self, deals: Deals, memories: Singles, amounts: Ints, mix: Singles, to: Ints
    ) -> Singles:
        """By raise and bucket: how often we would make it, on a menu that has that size."""
        [odd] = (amounts[:, FIRST_RAISE:] != to[:, None]).all(axis=1).nonzero()
        if len(odd):
            pots = deals["pot"] + deals["call"] + deals["blinds_short_by"]
            sizes = [model.sizes_with(size) for size in ((to - deals["bet"]) / pots)[odd]]
            amounts[odd], mix[odd] = self._mixes(deals[odd], memories[odd], np.array(sizes, "f4"))
        raises = amounts[:, FIRST_RAISE:]
        gaps = np.where(raises == ILLEGAL, np.inf, abs(raises - to[:, None]))
        chances: Singles = mix[np.arange(len(to)), FIRST_RAISE + gaps.argmin(axis=1)]
        return chances


def _stage(deals: Deals) -> int:
    return int(model.stage_of(deals["round"][0], deals["drawing"][0]))
