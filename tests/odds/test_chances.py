import numpy as np
import pytest

import badugi as bg
from badugi.odds import discards, draw_odds
from tests.odds import plain


def test_a_three_card_hand_matches_the_closed_form():
    odds = draw_odds("As2h3dKs")
    misses = np.cumprod([38 / 48, 37 / 47, 36 / 46])
    assert odds.badugi_by_draw == pytest.approx(1 - misses)
    assert [f"{chance:.3%}" for chance in odds.badugi_by_draw] == ["20.833%", "37.677%", "51.226%"]
    assert odds.outs == bg.parse_cards("4c 5c 6c 7c 8c 9c Tc Jc Qc Kc")
    assert odds.pot_odds[0] == pytest.approx(3.8)


def test_pat_goes_on_drawing_for_a_better_badugi():
    odds = draw_odds("As2h3dKs", pat=8)
    eight = bg.evaluate("8c7d6h5s").place
    assert odds.or_better[2, eight - 1] == pytest.approx(1 - 43 * 42 * 41 / (48 * 47 * 46))
    assert odds.outs == bg.parse_cards("4c 5c 6c 7c 8c")
    assert odds.pot_odds[0] == pytest.approx(43 / 5)
    assert odds.hit_by_draw == pytest.approx(1 - np.cumprod([43 / 48, 42 / 47, 41 / 46]))


def test_ranks_stand_for_cards_that_are_not_dead():
    assert draw_odds("A23").hit_by_draw == pytest.approx(draw_odds("As2h3d").hit_by_draw)
    assert draw_odds("3-2-A", dead="As Ah Ad 2h 2d").kept == bg.parse_cards("Ac 2s 3h")
    with pytest.raises(bg.CardError, match="too few"):
        draw_odds("A2", dead="As Ah Ad 2s 2h 2d")
    [best, *_] = discards("J32A", vs="9s8h7d6c", draws=1)
    assert [card.rank for card in best.discard] == [10]


def test_a_rank_to_keep_is_followed():
    hand, stub = "As2hQdKd", "Ac 2c 3c 4c 4d 2d 5h 9c Kc Jd Tc"
    dead = plain.all_but(hand, stub)
    odds = draw_odds(f"{hand}@keep=8", dead=dead)
    ends = plain.endings([hand], 3, dead, keep="8")
    made = sum(chance for (strength,), chance in ends.items() if strength.size == 4)
    assert odds.kept == bg.parse_cards("As 2h")
    assert odds.badugi_by_draw[2] == pytest.approx(made)


@pytest.mark.parametrize(
    ("hand", "stub", "pat"),
    [
        ("As2h3dKs", "Ac 2c 3c 4c 4d 2d 5h 9c Kc Ah Qd", None),
        ("As5h5s9h", "Ac 2c 5c 4d 5d 2h 3s 9c Kd Qs 7h", None),
        ("2s4s6s8s", "As 3s 5s 7s 9s Ts 2c 3d 4h Kh", None),
        ("Kc", "Kd Kh Ks Ac 2c 3c 2d 3h 4s 9c", None),
        ("As2s3s", "4s 5s 6s Ah 2d 4c 5h 6d Kc", None),
        ("Js3h2dAc", "4s 9s Qs Ks As 2s 5h Kd", "9"),
    ],
)
def test_every_strength_agrees_with_a_plain_enumeration(hand, stub, pat):
    dead = plain.all_but(hand, stub)
    odds = draw_odds(hand, dead=dead, pat=pat)
    for draws in (1, 2, 3):
        expected = np.zeros(1092)
        stands = plain.stands_on(pat or "K")
        for (made,), chance in plain.endings([hand], draws, dead, stands=stands).items():
            expected[made.place - 1] += chance
        assert odds.or_better[draws - 1] == pytest.approx(expected.cumsum(), abs=1e-10)


def test_a_badugi_stands_pat():
    odds = draw_odds("KsQhJdTc")
    assert (odds.badugi_by_draw, odds.outs, odds.discard) == ((1, 1, 1), (), ())


def test_no_price_is_right_when_the_outs_are_dead():
    odds = draw_odds("As2h3d", draws=1, dead=[rank + "c" for rank in "456789TJQK"])
    assert (odds.badugi_by_draw, odds.pot_odds) == ((0,), (None,))


def test_a_stub_that_could_run_out_is_refused():
    with pytest.raises(bg.BadugiError, match="too few cards left"):
        draw_odds("As2h3dKs", dead=plain.all_but("As2h3dKs 4s 5s"))
