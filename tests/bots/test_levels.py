import badugi as bg
from badugi.bots import load, play_deal
from badugi.bots.levels import load_level


def test_where_the_solver_does_not_apply_the_best_level_is_master():
    def session(bot):
        bots = [bot, load("maniac"), load("caller")]
        return [play_deal(bg.Deal(bg.Rules(), [200] * 3, seed=n), bots).events for n in range(40)]

    assert session(load_level("best", 1)) == session(load("master", 1))
    assert session(load_level("best", 1)) != session(load_level("hard", 1))
