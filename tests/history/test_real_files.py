import json
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from badugi.history import export, read, read_text

FILES = {"stars-cash.txt": 4, "stars-tournament.txt": 78, "example.phh": 1}


@pytest.mark.parametrize("name", FILES)
def test_real_deals_replay_to_the_results_that_were_printed(shared, name):
    path = shared / "histories" / name
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    records = list(read(path))
    assert len(records) == FILES[name]
    for record, deal in zip(records, expected, strict=True):
        nets = dict(zip(record.names, record.nets, strict=True))
        assert nets == {name: Decimal(net) for name, net in deal["net"].items()}
        assert record.rake == Decimal(deal["rake"])
        assert record.id == deal["id"] or name == "example.phh"  # which states no id


@pytest.mark.parametrize("to", ["phh", "stars"])
def test_real_deals_come_back_whole(shared, to):
    records = list(read(*[shared / "histories" / name for name in FILES]))
    records[-1] = replace(records[-1], table="Example")  # PokerStars text needs one
    assert list(read_text("".join(export(records, to=to)))) == records


def test_other_games_are_skipped_at_their_own_lines(shared):
    codes = Counter()
    for path in (shared / "histories" / "other-games").iterdir():
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        headers = {at: line for at, line in enumerate(lines, 1) if line.startswith("PokerStars")}
        skips = list(read(path))
        assert [skip.line for skip in skips] == list(headers)
        for skip in skips:
            game = skip.reason.removesuffix(" is not Badugi").split("cancelled, and ")[-1]
            assert f"{game} " in headers[skip.line]
            codes[skip.code] += 1
    assert codes == {"other-game": 155, "cancelled": 1}
