"""From a little training to a match. In this folder, with the `rl` extra:

    python learner.py
    badugi match learner:Learner caller

A linear policy learns when to bet, call and fold by REINFORCE. It makes the usual discard.
"""

import sys
from pathlib import Path

import numpy as np

import badugi as bg
from badugi.arena import rl

WEIGHTS = Path("learner.npy")
FEATURES = np.r_[72:77, 142]  # of the observation: how many cards play, their strength, the price


def chances(weights, features, mask):
    scores = np.where(mask, weights @ features, -np.inf)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def usual_draw(view):
    thrown = bg.usual_discard(view.hand, view.draws_left)
    return rl.ACTIONS.index("stand pat") + sum(1 << view.hand.index(card) for card in thrown)


def train(deals, seed=0):
    env, random = rl.env(opponents=["caller"]), np.random.default_rng(seed)
    weights = np.zeros((len(rl.ACTIONS), len(FEATURES)))
    critic = np.zeros(len(FEATURES))  # predicts the reward, so that luck teaches less
    for deal in range(deals):
        env.reset(seed=None if deal else seed)
        decisions = []
        for agent in env.agent_iter():
            if env.terminations[agent]:
                break
            if (view := env.view(agent)).drawing:
                env.step(usual_draw(view))
                continue
            seen = env.observe(agent)
            features = seen["observation"][FEATURES]
            policy = chances(weights, features, seen["action_mask"])
            action = random.choice(len(policy), p=policy)
            decisions.append((features, policy, action))
            env.step(action)

        for features, policy, action in decisions:
            surprise = env.rewards["player_0"] - critic @ features
            critic += 0.02 * surprise * features
            policy[action] -= 1
            weights -= 0.01 * surprise * np.outer(policy, features)
    return weights


class Learner:
    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def act(self, view):
        if view.drawing:
            return rl.decode(view, usual_draw(view))
        policy = chances(self.weights, rl.encode(view)[FEATURES], rl.action_mask(view))
        return rl.decode(view, policy.argmax())


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else 3000))
    print(f"Saved {WEIGHTS}. Now try: badugi match learner:Learner caller")
