import json

import pytest

from badugi.history import Record, write
from badugi.store import deals
from badugi.store.database import Store, data_folder
from tests.coach.spots import NUTS, ROUGH, dealt

FOLDED_THE_NUTS = dealt([NUTS, ROUGH], "r c d0 d0 c r f").events


@pytest.fixture
def file(tmp_path):
    write([Record(FOLDED_THE_NUTS, ["Ann", "Bo"], id="7")], tmp_path / "night.phh")
    return tmp_path / "night.phh"


def test_json(cli, file):
    code, out, _ = cli("review", file, "--player", "aNN", "--json")
    report = json.loads(out)
    *_, last = report["decisions"]
    assert (code, len(report["decisions"])) == (0, 4)
    assert (last["deal"], last["source"], last["verdict"]) == ("7", "solver", "blunder")
    assert last["played"] == {"action": "fold", "to": None, "cards": [], "label": "Fold"}
    assert last["best"]["action"] in ("call", "raise")
    assert report["summary"]["kinds"][0]["loss_bb"] == last["loss_bb"] > 3


def test_a_file_with_no_owner_is_reviewed_for_everyone(cli, file):
    _, out, _ = cli("review", file)
    assert "--player NAME" in out
    assert "Bo, Before the draw" in out
    assert "Fold: blunder, loses" in out


def test_deals_from_the_terminal(cli):
    assert "try `badugi play`" in cli("review", "--played")[2]
    records = [Record(FOLDED_THE_NUTS, ["\x1b[31mAnn", "Bo"], id=str(n), seat=0) for n in (1, 2, 3)]
    with Store(data_folder()) as store:
        deals.add(store, deals.TERMINAL, records, "terminal")
    code, out, _ = cli("review", "--played", "--last", 2)
    assert code == 0
    assert "\x1b" not in out
    assert out.index("Folding at a good price") < out.index("Deal 2") < out.index("Deal 3")
    assert "Deal 1" not in out


def test_refusals(cli, file, tmp_path):
    (tmp_path / "empty.txt").touch()
    for arguments, reason in [
        ([], "give files"),
        ([file, "--played"], "give files"),
        ([file, "--player", "Zed"], "nobody called 'Zed'"),
        ([tmp_path / "empty.txt"], "expected PokerStars text"),
        ([tmp_path / "absent.txt"], "cannot read"),
    ]:
        code, out, err = cli("review", *arguments)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert reason in err


def test_real_deals(cli, shared):
    file = shared / "histories" / "stars-tournament.txt"
    code, out, _ = cli("review", file, "--last", 2, "--effort", "quick", "--json")
    decisions = json.loads(out)["decisions"]
    assert code == 0
    assert len({decision["deal"] for decision in decisions}) == 2
    assert all(decision["why"].endswith(".") for decision in decisions)
