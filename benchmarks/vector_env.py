"""The vector environments, beside `rl.env` and PokerKit: python -m benchmarks.vector_env

Everything runs on one thread and is timed in CPU time.
"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from badugi.arena import rl
from benchmarks.referee import DEALS, fastest, their_deals

ROWS = 4096
FOLD, CALL, RAISE = range(3)
THROWS = rl.ACTIONS.index("stand pat") + np.array([0, 0b1, 0b11])


def choose(masks, chances):
    """The play of `benchmarks.referee`, so that deals are as long here as PokerKit's are."""
    bets = np.where((chances > 0.8) & masks[..., FOLD], FOLD, CALL)
    bets = np.where((chances < 0.2) & masks[..., RAISE], RAISE, bets)
    return np.where(masks[..., CALL], bets, THROWS[np.int64(3 * chances)])


class Run:
    """Counts the steps and deals of an environment, and the time inside its own calls."""

    def __init__(self):
        self.steps = self.deals = self.seconds = 0
        self.random = np.random.default_rng(0)

    def timed(self, call, *arguments):
        start = time.process_time()
        result = call(*arguments)
        self.seconds += time.process_time() - start
        return result


def one_at_a_time(players):
    env, run = rl.env(players=players), Run()
    env.reset(seed=0)
    while run.steps < 1500:
        seen, _, is_over, _, _ = run.timed(env.last)
        if is_over:
            run.timed(env.reset)
            continue
        run.timed(env.step, int(choose(seen["action_mask"], run.random.random())))
        run.steps += 1
    return run


def all_at_once(env, steps):
    run = Run()
    seen, _ = env.reset(seed=0)
    for step in range(-steps // 3, steps):
        if step == 0:  # by now the rows are at all stages of their deals
            run.steps = run.deals = run.seconds = 0
        run.steps += seen["action_mask"].any(axis=1).sum()
        actions = choose(seen["action_mask"], run.random.random(env.num_envs))
        seen, _, ended, _, _ = run.timed(env.step, actions)
        run.deals += ended.sum()
    return run


def measure(players, turns=3):
    """The best of a few turns. All take turns, so that all meet the same load."""
    rates = []
    for _ in range(turns):
        single = one_at_a_time(players)
        vector = all_at_once(rl.vector_env(ROWS, players), 120)
        master = all_at_once(rl.gymnasium_env(ROWS // 4, players), 6)
        [seconds] = fastest(lambda: their_deals(players), rounds=1, clock=time.process_time)
        steps = [run.steps / run.seconds for run in (single, vector, master)]
        rates.append([*steps, vector.deals / vector.seconds, DEALS / seconds])
    single, vector, master, deals, theirs = np.max(rates, axis=0)
    print(
        f"{players} players:\n"
        f"  {vector:,.0f} steps a second, rl.env {single:,.0f}: {vector / single:,.0f} times\n"
        f"  {deals:,.0f} deals a second, PokerKit {theirs:,.0f}: {deals / theirs:,.0f} times\n"
        f"  {master:,.0f} of the agent's steps a second against master",
        flush=True,
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        measure(2)
        measure(6)
