import badugi as bg
from badugi.bots import load, play_deal
from badugi.bots.levels import load_level


def test_where_the_solver_does_not_apply_the_best_level_is_the_hard_one():
    def session(level):
        bots = [load_level(level, seed=1), load("maniac"), load("caller")]
        return [play_deal(bg.Deal(bg.Rules(), [200] * 3, seed=n), bots).events for n in range(40)]

    assert session("best") == session("hard") != session("medium")
