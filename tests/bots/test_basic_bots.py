import sys
from random import Random

import pytest

import badugi as bg
from badugi.bots import BotError, load, play_deal
from badugi.game.rules import LIMITS
from tests.game.play import deck_with, play

OTHERS = ["9c9d9h9s", "TcTdThTs", "JdJhJsQc", "QdQhQsKc", "8c8d8h6c"]


def spot(hand, seat, players, script, limit="fixed"):
    hands = OTHERS[: players - 1]
    hands.insert(seat, hand)
    deal = play(bg.Deal(bg.Rules(limit=limit), [200] * players, deck=deck_with(*hands)), script)
    assert deal.actor == seat
    return deal.view(seat)


@pytest.mark.parametrize("limit", LIMITS)
def test_the_bots_play_legally_at_any_table(limit):
    random = Random(1)
    bots = [load(name, seed=1) for name in ("book", "random", "caller")]
    for seed in range(200):
        stacks = [random.choice([1, 3, 17, 200]) for _ in range(random.randint(2, 8))]
        deal = bg.Deal(bg.Rules(limit=limit, ante=seed % 2), stacks, seed=seed)
        assert play_deal(deal, random.choices(bots, k=len(stacks))).over


@pytest.mark.parametrize("opponent", ["random", "caller"])
def test_book_beats_those_who_have_not_read_it(opponent):
    book, other, won = load("book", seed=1), load(opponent, seed=1), 0
    for seed in range(500):
        for seat, bots in enumerate([(book, other), (other, book)]):
            won += play_deal(bg.Deal(bg.Rules(), [200, 200], seed=seed), bots).payoffs[seat]
    assert won > 500


@pytest.mark.parametrize(
    ("hand", "seat", "script", "limit", "expected"),
    [
        ("Ac 5d Jc Kd", 2, "", "fixed", bg.Raise),
        ("Ac 2d 7h Kh", 2, "", "pot", bg.Raise),
        ("Ac 7d Jc Kd", 2, "", "fixed", bg.Fold),
        ("Ac 7d Jc Kd", 5, "f f f", "fixed", bg.Raise),
        ("Jc Kd 7h 6s", 2, "", "none", bg.Raise),
        ("Jc Kd 7h 6s", 1, "f f f f c c  c c  c c  4", "fixed", bg.Call),
        ("Jc Kd 7h 6s", 1, "f f f f c c  c c  c c  20", "none", bg.Fold),
        ("8s 7d 6h 5c", 1, "f f f f c c  c c  c c  20", "none", bg.Call),
        ("Ac 2d 3h Kh", 1, "f f f f c c  c c  4", "fixed", bg.Fold),
        ("Ac 2d 3h Kh", 1, "4 c c c c c  2", "fixed", bg.Call),
    ],
)
def test_book_follows_the_advice(hand, seat, script, limit, expected):
    assert isinstance(load("book", seed=0).act(spot(hand, seat, 6, script, limit)), expected)


@pytest.mark.parametrize(("players", "bluffs"), [(2, True), (3, False)])
def test_book_bluffs_only_heads_up(players, bluffs):
    deal = bg.RecordedDeal(bg.Rules(), [200] * players, hands=["KcKdKhKs"] + [""] * (players - 1))
    play(deal, "c " * players)
    for count in [0] + [2] * (players - 1):
        deal.draw(count)
    book = load("book", seed=0)
    assert any(isinstance(book.act(deal.view(0)), bg.Raise) for _ in range(100)) == bluffs


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "import badugi as bg\n"
        "class Folder:\n"
        "    def __init__(self, seed): self.seed, self.ends = seed, []\n"
        "    def act(self, view): return bg.Fold()\n"
        "    def finish(self, view): self.ends.append(view)\n"
        "class Broken:\n"
        "    def act(self, view): return 1 / 0\n"
        "class Cheat:\n"
        "    def act(self, view): return bg.Raise(10**6)\n"
        "class Idle: pass\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mine", None)


def test_a_users_bot_gets_its_seed_and_hears_how_the_deal_ended(own_bots):
    bot = load("mine:Folder", seed=7)
    play_deal(bg.Deal(bg.Rules(), [200] * 3), [load("caller"), load("caller"), bot])
    assert (bot.seed, [(view.seat, view.over) for view in bot.ends]) == (7, [(2, True)])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("shark", "no bot 'shark': choose from random, caller, book"),
        ("nowhere:Bot", "there is no nowhere.py"),
        ("mine:Missing", "mine:Missing raised AttributeError"),
        ("mine:Idle", "needs a method act"),
        ("mine:Broken", r"mine:Broken raised ZeroDivisionError.*\(mine.py, line 7\)"),
        ("mine.py:Cheat", "mine:Cheat acted illegally: seat 1 cannot raise to 1000000"),
    ],
)
def test_a_bot_that_fails_is_named(own_bots, name, message):
    with pytest.raises(BotError, match=message):
        play_deal(bg.Deal(bg.Rules(), [200, 200]), [load("caller"), load(name)])
