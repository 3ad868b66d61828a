from datetime import UTC, datetime

import pytest

from badugi.history import Record
from badugi.store import deals, grades, quota
from badugi.store.database import Store
from badugi.store.deals import Filter
from badugi.store.grades import GradeBook, StoredGrades
from tests.coach.spots import NUTS, ROUGH, dealt

BOOK = GradeBook("ann", None, "1-old")
EVENTS = dealt([NUTS, ROUGH], "r f").events
RECORDS = [
    Record(EVENTS, ["Ann", "Bo"], id=str(day), seat=0, time=datetime(2026, 1, day, tzinfo=UTC))
    for day in (1, 2, 3)
]
FIRST, SECOND, THIRD = KEYS = [record.key for record in RECORDS]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        for owner in ("ann", "bo"):
            deals.add(store, owner, RECORDS, "import")
        yield store


def used(store):
    return dict(store.read("SELECT * FROM brought"))["ann"]


def test_grades_are_found_only_for_their_owner_player_and_grader(store):
    grades.save(store, BOOK, [StoredGrades(FIRST, 1, b"1"), StoredGrades(THIRD, 0, b"3")]).result()
    assert grades.of_deals(store, BOOK, KEYS) == {FIRST: b"1", THIRD: b"3"}
    assert list(grades.of_latest(store, BOOK, Filter(), 2).items()) == [
        (THIRD, b"3"),
        (SECOND, None),
    ]
    assert grades.with_mistakes(store, BOOK, 9) == {FIRST: b"1"}
    for change in ({"owner": "bo"}, {"player": "Bo"}, {"grader": "1-new"}):
        other = BOOK._replace(**change)
        assert grades.of_deals(store, other, KEYS) == grades.with_mistakes(store, other, 9) == {}
        assert grades.of_latest(store, other, Filter(), 9) == dict.fromkeys(KEYS)


def test_grades_take_up_room_until_they_are_replaced_or_their_deal_goes(store, monkeypatch):
    before = used(store)
    grades.save(store, BOOK, [StoredGrades(THIRD, 0, bytes(500))]).result()
    grades.save(store, BOOK._replace(grader="new"), [StoredGrades(THIRD, 0, bytes(70))]).result()
    assert used(store) == before + 70
    monkeypatch.setattr(quota, "EACH_VISITOR", before + 100)
    with pytest.raises(quota.OverQuota):
        grades.save(store, BOOK, [StoredGrades(FIRST, 0, bytes(70))]).result()

    deals.delete(store, "ann", Filter())
    assert grades.save(store, BOOK, [StoredGrades(THIRD, 0, b"late")]).result() == 0
    assert (used(store), list(store.read("SELECT * FROM grades"))) == (0, [])


def test_terminal_deals_are_adopted_once(store):
    deals.add(store, deals.TERMINAL, RECORDS[:2], "terminal")
    assert deals.adopt_terminal_deals(store, "ann") == 0  # she has imported them
    assert deals.adopt_terminal_deals(store, "cy") == 2
    assert deals.total(store, "cy", Filter(player="Bo", source="terminal")) == (2, 2, 2)
    deals.delete(store, "cy", Filter(key=SECOND))
    deals.add(store, deals.TERMINAL, RECORDS[2:], "terminal")
    assert deals.adopt_terminal_deals(store, "cy") == 1
    assert list(deals.owned_by(store, "cy")) == [RECORDS[0], RECORDS[2]]
    assert list(deals.owned_by(store, deals.TERMINAL)) == RECORDS
