"""From nothing to a match, by self-play. In this folder, with PyTorch installed:

    python learner.py
    badugi match learner:Learner book --deals 20000

One network plays both seats of heads-up fixed limit, and learns by PPO when to fold, call and
raise, and how many cards to draw. It meets no other bot until the match.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn

from badugi.arena import rl

WEIGHTS = Path("learner.pt")
DEALS = 800_000
TABLES, STEPS, BATCH = 1024, 32, 2048
RATE = 2e-3
TRACE = 0.7  # GAE's lambda: how much of the result to trust, beside the next turn's value
ENTROPY = 0.2, 0.03  # its worth in big blinds, at the start and at the end
VALUE_SCALE = 4  # big blinds

# Of the observation (see docs/rl.md): the hand's size and strength; the round and the amounts;
# the button; and each seat's draws and bets. Suits and discards matter little, and slow learning.
COLUMNS = np.r_[72:77, 133:140, 142, 146, 151:182, 190:221]
AT_MOST = np.triu(np.ones((14, 13), np.float32))  # a rank as "is it at most an ace, a 2, ...?"
BETS, CHOICES = 3, 8  # fold, call, raise; then draw 0 to 4


def simplify(observations, masks):
    """The network's inputs, which of its choices are allowed, and the action for each choice.

    The cards that play come first, lowest first, and a draw throws from the other end.
    """
    cards = observations[:, :72].reshape(-1, 4, 18)
    ranks = np.where(cards[:, :, 17], cards[:, :, :13].argmax(axis=2), 13)
    hand = AT_MOST[np.sort(ranks)].reshape(len(ranks), -1)
    actions = np.tile([0, 1, 2, 6, 6, 6, 6, 6], (len(ranks), 1))
    actions[:, BETS + 1 :] += (1 << ranks.argsort(kind="stable")[:, ::-1]).cumsum(axis=1)
    allowed = np.take_along_axis(masks, actions, axis=1) > 0
    inputs = np.hstack([hand, observations[:, COLUMNS]])
    return torch.from_numpy(inputs), torch.from_numpy(allowed), actions


class Network(nn.Sequential):
    def __init__(self, width=128):
        first = nn.Linear(AT_MOST.shape[1] * 4 + len(COLUMNS), width)
        last = nn.Linear(width, CHOICES + 1)
        super().__init__(first, nn.ReLU(), nn.Linear(width, width), nn.ReLU(), last)

    def forward(self, inputs, allowed):
        """The log of each choice's chance, and the big blinds that the seat expects to win."""
        logits, value = super().forward(inputs).split(CHOICES, dim=1)
        return logits.masked_fill(~allowed, -1e4).log_softmax(dim=1), VALUE_SCALE * value[:, 0]


@torch.no_grad()
def play(network, env, seen, info):
    """Play STEPS turns at every table. Gives them, how many deals ended, and where to go on."""
    rows, turns, outcomes = np.arange(TABLES), [], []
    for _ in range(STEPS):
        inputs, allowed, actions = simplify(seen["observation"], seen["action_mask"])
        logs, values = network(inputs, allowed)
        choices = logs.exp().multinomial(1)[:, 0]
        seats = info["seat"]
        seen, rewards, ended, _, info = env.step(actions[rows, choices])
        turns.append([inputs, allowed, choices, logs[rows, choices], values])
        outcomes.append((seats, values.numpy(), rewards, ended))

    # Backwards, a seat's turn is worth what its own next turn was, or what the deal paid it.
    later = np.full((TABLES, 2), np.nan, np.float32)
    for turn, (seats, values, rewards, ended) in zip(turns[::-1], outcomes[::-1], strict=True):
        later[ended] = rewards[ended]
        worth = np.where(np.isnan(later[rows, seats]), values, later[rows, seats])
        later[rows, seats] = TRACE * worth + (1 - TRACE) * values
        turn.append(torch.from_numpy(worth))
    deals = sum(ended.sum() for *_, ended in outcomes)
    return [torch.cat(column) for column in zip(*turns, strict=True)], deals, seen, info


def improve(network, optimiser, turns, entropy):
    """One pass of PPO. The reward for entropy keeps self-play from going round in circles."""
    for batch in torch.randperm(TABLES * STEPS).split(BATCH):
        inputs, allowed, choices, old_logs, old_values, worth = (it[batch] for it in turns)
        logs, values = network(inputs, allowed)
        ratio, gain = (logs.gather(1, choices[:, None])[:, 0] - old_logs).exp(), worth - old_values
        loss = -torch.min(ratio * gain, ratio.clamp(0.8, 1.2) * gain)
        loss += entropy * (logs.exp() * logs).sum(dim=1) + 0.1 * (values - worth) ** 2
        optimiser.zero_grad()
        loss.mean().backward()
        optimiser.step()


def train(deals=DEALS, seed=0):
    torch.set_num_threads(1)  # the network is too small to gain from more
    torch.manual_seed(seed)
    env, network = rl.vector_env(TABLES, seed=seed), Network()
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    (seen, info), played = env.reset(), 0
    while played < deals:
        left = 1 - played / deals
        turns, ended, seen, info = play(network, env, seen, info)
        optimiser.param_groups[0]["lr"] = RATE * left
        improve(network, optimiser, turns, np.interp(left**2, [0, 1], ENTROPY[::-1]))
        played += ended
        print(f"\r{played:,} deals of {deals:,}", end="", flush=True)
    return network


class Learner:
    """The trained network as a bot. It always makes its likeliest choice."""

    def __init__(self):
        self.network = Network().requires_grad_(False)
        self.network.load_state_dict(torch.load(WEIGHTS))

    def act(self, view):
        inputs, allowed, actions = simplify(rl.encode(view)[None], rl.action_mask(view)[None])
        logs, _ = self.network(inputs, allowed)
        return rl.decode(view, actions[0, logs.argmax()])


if __name__ == "__main__":
    torch.save(train(int(sys.argv[1]) if sys.argv[1:] else DEALS).state_dict(), WEIGHTS)
    print(f"\nSaved {WEIGHTS}. Now try: badugi match learner:Learner book --deals 20000")
