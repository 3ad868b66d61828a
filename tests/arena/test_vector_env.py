"""The vector environments, against the referee, `rl.encode` and the `master` bot."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.arena import rl
from badugi.cards import DECK
from badugi.game.moves import move_of
from badugi.game.rules import LIMITS, PLAYERS
from badugi.master.model import BUCKETS
from badugi.master.policy import shipped_policy
from badugi.policy import batch, play
from badugi.policy.protocol import action_for
from tests.arena.shadow import Shadow

pytestmark = pytest.mark.slow  # compiling the kernels takes longer than the tests


def any_allowed(seen, random, folding=1.0):
    chances = random.random(seen["action_mask"].shape) * seen["action_mask"]
    chances[:, 0] *= folding
    return chances.argmax(axis=1)


def odd_table(random, players, limit):
    big_blind = random.randint(1, 10)
    rules = bg.Rules(
        limit=limit,
        small_blind=random.randint(1, big_blind),
        big_blind=big_blind,
        ante=random.choice([0, 1, 4]),
        cap=random.choice([4, 4, 1, 3]),
    )
    return rules, [random.randint(1, random.choice([12, 60, 300])) for _ in range(players)]


@pytest.mark.parametrize("limit", LIMITS)
def test_self_play_agrees_with_the_referee_at_every_step(limit):
    tables, random, met = Random(limit), np.random.default_rng(1), Counter()
    for players in [*PLAYERS, 2, 2, 3, 3, 4, 7, 8, 8]:
        rules, stacks = odd_table(tables, players, limit)
        env = rl.vector_env(12, players, rules, stacks, seed=tables.getrandbits(32))
        shadow, folding = Shadow(env, rules, stacks), tables.choice([0.5, 1.5])
        seen, info = env.reset()
        for _ in range(40):
            views = shadow.assert_sees(seen, info["seat"])
            assert [view.actor for view in views] == info["seat"].tolist()
            actions = any_allowed(seen, random, folding)
            seen, rewards, ended, cut_short, info = env.step(actions)
            made = [action for *_, action in shadow.turns[-12:]]
            assert made == list(map(rl.decode, views, actions))
            assert np.flatnonzero(ended).tolist() == sorted(shadow.ended)
            assert rewards[ended].tolist() == [shadow.won(r).tolist() for r in sorted(shadow.ended)]
            assert not rewards[~ended].any()
            assert not cut_short.any()
        met += shadow.met
    assert met["deals"] > 500
    for rarity in ("reshuffles", "all_ins", "antes", "short_blinds", "side_pots"):
        assert met[rarity] >= 5, rarity


def test_tied_hands_share_each_pot_as_the_referee_has_it():
    hands = ["As 2h 3d 4c", "Ah 2s 3c 4d", "Ad 2c 3s 4h", "Ks Kh Kd Kc"]
    deck = [hand.split()[at] for at in range(4) for hand in hands]
    deck = [*bg.parse_cards(deck), *set(DECK) - set(bg.parse_cards(deck))]
    deal = bg.Deal(bg.Rules(limit="none"), [20, 7, 31, 16], deck=deck)
    record = batch.posted([deal.events[0]])
    play.start(record)
    for action in [bg.Raise(31), *[bg.Call()] * 3, *[bg.Draw()] * 12]:
        deal.apply(action)
        play.advance(record, *np.array([move_of(action)]).T.copy())
    places = np.array([[bg.evaluate(hand).place] for hand in hands], np.int16)
    play.pay_out(record, np.array([0]), places)
    assert tuple(record[0]["stacks"][:4]) == deal.stacks == (28, 9, 37, 0)


def test_every_card_is_as_likely_to_be_dealt_and_to_be_drawn():
    env = rl.vector_env(5200, seed=1)

    def held(seen):
        cards = seen["observation"][:, :72].reshape(-1, 4, 18)
        return 4 * cards[:, :, :13].argmax(axis=2) + cards[:, :, 13:17].argmax(axis=2)

    hands = [held(env.reset()[0])]
    for action in (1, 1, 21, 21):  # call, check, and both throw everything
        seen, *_ = env.step(np.full(5200, action))
    for hand in [*hands, held(seen)]:
        counts = np.bincount(hand.ravel(), minlength=52)
        assert ((counts - 400) ** 2 / 400).sum() < 90  # chi-squared, which chance passes 1 in 1,000


@pytest.fixture(params=["vector_env", "gymnasium_env"])
def make(request):
    if request.param == "gymnasium_env":
        pytest.importorskip("pettingzoo")
    return getattr(rl, request.param)


def some_play(env, seen, dtype=np.int64):
    random, record = np.random.default_rng(0), []
    for _ in range(12):
        seen, rewards, *_ = env.step(any_allowed(seen, random).astype(dtype))
        record.append((seen["observation"], rewards))
    return [array.tolist() for step in record for array in step]


def test_a_seed_repeats_the_play_whatever_the_integer_type(make):
    env = make(4, seed=7)
    first = some_play(env, env.reset()[0])
    assert some_play(env, env.reset()[0]) != first
    for dtype in (np.int8, np.uint8, np.int32, np.uint64, ">i2", object):
        assert some_play(env, env.reset(seed=np.int64(7))[0], dtype) == first


def test_a_refused_action_names_its_row_and_changes_nothing(make):
    env = make(3, seed=7)
    with pytest.raises(bg.BadugiError, match=r"call reset\(\)"):
        env.step([1, 1, 1])
    first = some_play(env, env.reset()[0])
    seen, _ = env.reset(seed=7)
    a, b, c = seen["action_mask"].argmax(axis=1).tolist()
    env.reset(seed=7)[0]["action_mask"][:] = 1  # the caller's own array
    for bad in (5, -1, 22, 2**64 + b, 1.5, None, "call"):
        with pytest.raises(bg.IllegalAction, match=f"^row 1: action {bad!r} is not"):
            env.step([a, bad, c])
    for bad in (np.ones(3), np.ones(3, bool)):
        with pytest.raises(bg.IllegalAction, match=r"^row 0: .* integer type"):
            env.step(bad)
    for bad in (1, None, [], [a, b], [[a, b, c]], [a, [b, c], c]):
        with pytest.raises(bg.IllegalAction, match="each of the 3 rows"):
            env.step(bad)
    assert some_play(env, seen) == first
    env.reset(seed=7)
    env.step([[a], [b], [c]])


@pytest.mark.parametrize(
    ("players", "limit"), [(2, "fixed"), (6, "fixed"), (2, "none"), (3, "pot"), (8, "half-pot")]
)
def test_master_plays_the_other_seats_as_the_bot_would(players, limit):
    pytest.importorskip("pettingzoo")
    rules, stacks = bg.Rules(limit=limit), [200, 90, 31, 7, 200, 200, 200, 15][:players]
    env, random = rl.gymnasium_env(16, players, rules, stacks, seed=1), np.random.default_rng(1)
    shadow, seats, chances = Shadow(env, rules, stacks), set(), []
    (seen, _), ended = env.reset(), np.zeros(16, bool)
    for _ in range(20):
        views, was_over = shadow.assert_sees(seen, env._seats), ended
        assert [view.over for view in views] == ended.tolist()
        assert all(view.over or view.options for view in views)
        assert env.observation_space.contains(seen)
        seats.update(view.seat for view in views)
        shadow.turns.clear()
        seen, rewards, ended, _, _ = env.step(any_allowed(seen, random, 0.5))
        assert not (ended & was_over).any()
        wanted = [shadow.won(row)[views[row].seat] if ended[row] else 0 for row in range(16)]
        assert rewards.tolist() == wanted

        for _, view, action in shadow.turns[(~was_over).sum() :]:
            beliefs = shipped_policy().beliefs(view)
            menu, mix = beliefs.menu, beliefs.played[:, BUCKETS.of(view.hand)]
            assert action == action_for(view, move_of(action))
            chances.append((mix[menu.moves.index(move_of(action))], mix @ mix))
    assert seats == set(range(players))
    of_its_moves, expected = np.array(chances).T
    assert of_its_moves.min() > 0
    gaps = of_its_moves - expected  # too high if it always made its likeliest move
    assert abs(gaps.mean()) < 4 * gaps.std() / len(gaps) ** 0.5


def test_gymnasiums_own_wrapper_finds_the_episodes():
    wrappers = pytest.importorskip("gymnasium.wrappers.vector")
    env = wrappers.RecordEpisodeStatistics(rl.gymnasium_env(8))
    (seen, _), random = env.reset(seed=1), np.random.default_rng(1)
    ended, lengths, episodes = np.zeros(8, bool), np.zeros(8), 0
    for _ in range(30):
        lengths = np.where(ended, 0, lengths + 1)
        actions = np.where(ended, 99, any_allowed(seen, random))  # ignored after the end
        seen, rewards, ended, _, info = env.step(actions)
        if ended.any():
            assert info["episode"]["r"][ended].tolist() == rewards[ended].tolist()
            assert info["episode"]["l"][ended].tolist() == lengths[ended].tolist()
            episodes += ended.sum()
    assert episodes > 20
    env.close()


def test_the_manuals_examples_run(capsys):
    pytest.importorskip("pettingzoo")
    manual = (Path(__file__).parents[2] / "docs/rl.md").read_text(encoding="utf-8")
    examples = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    exec(examples.replace("range(100)", "range(5)"), {})
    assert abs(float(capsys.readouterr().out)) < 100
