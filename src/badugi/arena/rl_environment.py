"""The PettingZoo environment. `rl.env` makes one."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from badugi.arena.rl_encoding import ACTIONS, OBSERVATION_SIZE, action_mask, decode, encode
from badugi.arena.rotations import starting_stack
from badugi.bots.loading import load
from badugi.bots.playing import Bot, take_turn, tell_result
from badugi.cards import format_cards
from badugi.errors import BadugiError
from badugi.game.deal import Deal
from badugi.game.events import Dealt
from badugi.game.rules import Rules, check_players
from badugi.game.view import View
from badugi.words.narrator import narrate, verdicts


class Environment(AECEnv):  # type: ignore[misc]
    """Agents and bots keep their order round the table, and the button falls at random."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "badugi_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        opponents: Sequence[str | Bot],
        rules: Rules,
        stack: int | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        check_players(players)
        if isinstance(opponents, str) or len(opponents) >= players:
            raise BadugiError(
                f"opponents is a list of at most {players - 1} bots, to leave an agent a seat"
            )
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadugiError(f"the render mode is 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{n}" for n in range(players - len(opponents))]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        stack = starting_stack(stack, rules)
        self._rules, self._stacks, self._opponents = rules, [stack] * players, opponents
        self._deal: Deal | None = None
        self._seed(None)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def _seed(self, seed: int | None) -> None:
        self._random = Random(seed if seed is None else int(seed))
        self._bots = {
            f"bot_{n}": load(bot, self._random.getrandbits(32)) if isinstance(bot, str) else bot
            for n, bot in enumerate(self._opponents)
        }

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed(seed)
        self.agents = list(self.possible_agents)
        names = [*self.agents, *self._bots]
        while True:  # an episode may not begin at its end, as when bots fold to the big blind
            first = self._random.randrange(len(names))
            self._names = names[first:] + names[:first]
            self._deal = Deal(self._rules, self._stacks, seed=self._random.getrandbits(64))
            if self._play_bots(self._deal):
                break
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: SupportsIndex) -> None:
        deal = self._current_deal()
        if not self.agents:
            raise BadugiError("the deal is over: call reset()")
        if deal.over:
            self._was_dead_step(action)
            return
        deal.apply(decode(deal.view(deal.actor), action))
        if not self._play_bots(deal):
            for agent in self.agents:
                self.rewards[agent] = deal.payoffs[self._names.index(agent)] / deal.rules.big_blind
                self.terminations[agent] = True
            self._accumulate_rewards()
            if self.render_mode == "human":
                self.render()

    def _play_bots(self, deal: Deal) -> bool:
        """Play on to an agent's turn. False if the deal ends first."""
        while deal.actor is not None:
            name = self._names[deal.actor]
            if name not in self._bots:
                self.agent_selection = name
                return True
            take_turn(deal, self._bots[name])
        for name, bot in self._bots.items():
            tell_result(deal, self._names.index(name), bot)
        return False

    def view(self, agent: str) -> View:
        """What the agent's observation is made from, for those who would encode it themselves."""
        return self._current_deal().view(self._names.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": encode(view), "action_mask": action_mask(view)}

    def render(self) -> str | None:
        """The deal so far, with everyone's cards."""
        deal = self._current_deal()
        names = self._names
        hands = cast(Dealt, deal.events[1]).hands
        lines = [f"{name} is dealt {format_cards(hands[at])}" for at, name in enumerate(names)]
        lines += [line for event in deal.events for line in narrate(event, names)]
        text = "\n".join(lines + (verdicts(deal.view(None), names) if deal.over else []))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _current_deal(self) -> Deal:
        if self._deal is None:
            raise BadugiError("there is no deal yet: call reset()")
        return self._deal


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )
