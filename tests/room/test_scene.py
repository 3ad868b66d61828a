import badugi as bg
from badugi.room.scene import log_lines, own_seat
from tests.game.play import deck_with


def test_the_pot_button_counts_a_short_blind_as_full():
    deal = bg.Deal(bg.Rules(limit="pot", small_blind=5, big_blind=10), [500, 3, 500])
    presets = own_seat(deal.view(2))["options"]["raise"]["presets"]
    assert {preset["name"]: preset["to"] for preset in presets} == {
        "Min": 20,
        "½ pot": 22,
        "¾ pot": 28,
        "Pot": 35,
    }


def test_a_line_gives_its_event_and_its_cards_as_data():
    deal = bg.Deal(bg.Rules(), [200, 200], seed=1, deck=deck_with("As2h3d4c", "5s6h7dKd"))
    for action in (bg.Call(), bg.Check(), bg.Draw(), bg.Draw("Kd"), bg.Check(), bg.Fold()):
        deal.apply(action)
    deal.show(0)
    lines = log_lines(deal.view(1), ["As 2h 3d 4c", "Bob"])
    assert [line.get("event") for line in lines[:5]] == ["start", "start", "call", "check", None]
    (taken,) = set(deal.view(1).hand) - set(bg.parse_cards("5s6h7d"))
    assert [line["pieces"] for line in lines if "pieces" in line] == [
        ["You draw 1: ", [str(taken)], " for ", ["Kd"]],
        ["As 2h 3d 4c shows ", ["As", "2h", "3d", "4c"], ", 4-3-2-A badugi"],
    ]
