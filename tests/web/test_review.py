"""The review pages' routes, with no browser."""

import json
import shutil
import tracemalloc
from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import pytest

import badugi as bg
from badugi.bots import load
from badugi.game.replaying import replay
from badugi.history import Record, export, read_text, statistics, to_phh
from badugi.history.hindsight import moments
from badugi.odds.query import parse_query
from badugi.room.scene import scene
from badugi.store import deals
from badugi.web.review import files
from badugi.web.review.replay import replayer
from badugi.web.visitors import COOKIE, visitor_of
from badugi.words.money import money
from tests.history.conftest import CASH
from tests.store.test_deals import NAMES, played

SECRET = "r" * 43
OTHER_GAME = CASH.replace("Badugi Limit", "Triple Draw 2-7 Lowball Limit")


@pytest.fixture(scope="module")
def records():
    return list(played(110))


def upload(client, body, name="night.txt"):
    """The last line of the answer, with the skips of all the lines."""
    answer = client.post("/api/upload/review", params={"name": name}, content=body)
    lines = [json.loads(line) for line in answer.raise_for_status().text.splitlines()]
    return lines[-1] | {"skips": [skip for line in lines for skip in line.get("skips", [])]}


def get(client, route, **query):
    return client.get(f"/api/review/{route}", params=query).raise_for_status().json()


def counts(report):
    return report["added"], report["known"], report["skipped"]


def test_an_import_lists_its_skips_and_adds_nothing_twice(client):
    wrong = CASH.replace("#1001", "#1002").replace("collected $1.70", "collected $1.90")
    text = "\n".join([OTHER_GAME, CASH, wrong, CASH])
    report = upload(client, text.encode("utf-16"))
    assert counts(report) == (1, 1, 2)
    assert [(skip["file"], skip["line"], skip["code"]) for skip in report["skips"]] == [
        ("night.txt", 1, "other-game"),
        ("night.txt", 1 + 2 * (CASH.count("\n") + 1), "mismatch"),
    ]
    assert counts(upload(client, text)) == (0, 2, 2)
    assert counts(upload(client, to_phh(*read_text(CASH)))) == (0, 1, 0)
    for nothing in (b"", b"\x89PNG\0\xff" * 99):
        assert "expected PokerStars text" in upload(client, nothing)["skips"][0]["reason"]


def test_other_games_do_not_crowd_out_a_broken_deal(client, monkeypatch):
    monkeypatch.setattr(files, "MOST_SKIPS_TOLD", 2)
    report = upload(client, OTHER_GAME * 5 + CASH[:400])
    assert report["skipped"] == 6
    assert [skip["code"] for skip in report["skips"]] == ["other-game", "other-game", "unfinished"]


def test_a_file_past_the_limit_or_the_disk_is_refused(client, monkeypatch):
    monkeypatch.setattr(files, "MAX_UPLOAD", 1000)
    for body in (CASH.encode(), iter([CASH.encode()])):  # with its length stated, and without
        assert client.post("/api/upload/review", content=body).status_code == 413
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    assert "no room" in client.post("/api/upload/review", content=CASH[:900]).json()["error"]
    assert get(client, "total")["deals"] == 0


def test_a_visitor_cannot_reach_the_deals_of_another(client):
    client.cookies.set(COOKIE, SECRET)
    upload(client, CASH)
    (key,) = get(client, "keys")["keys"]
    client.cookies.clear()
    for path in (f"/review/deal/{key}", f"/api/review/deal/{key}", "/api/review/export?to=phh"):
        assert client.get(path).status_code == 404
    assert get(client, "deals", key=key)["deals"] == get(client, "players")["players"] == []
    assert get(client, "stats", player="Ann")["deals"] == len(get(client, "games")) == 0
    assert client.post(f"/api/review/delete?key={key}", json={"count": 0}).json() == {"deleted": 0}
    assert counts(upload(client, CASH)) == (1, 0, 0)
    client.cookies = {COOKIE: SECRET}
    assert get(client, "keys")["keys"] == [key]


def test_the_rooms_button_opens_only_ones_own_copy(client):
    (record,) = read_text(CASH)
    saves = [
        deals.insertion(it, record, "room", "t", 3) for it in (visitor_of(SECRET), deals.SPECTATORS)
    ]
    client.app.state.room.store.write(saves).result()
    assert client.get("/review/room/t/3").status_code == 404
    client.cookies = {COOKIE: SECRET}
    assert client.get("/review/room/t/3").url.path == f"/review/deal/{record.key}"
    for number in (2, 4, -1, 10**30):
        assert client.get(f"/review/room/t/{number}").status_code == 404


def test_filtered_deals_are_exported_and_deleted(client, records):
    assert counts(upload(client, "".join(export(records, to="phh")))) == (len(records), 0, 0)
    for query, wanted in [("", records), ("players=2", [it for it in records if not it.names[2:]])]:
        for to, suffix in (("phh", "phhs"), ("stars", "txt")):
            answer = client.get(f"/api/review/export?to={to}&{query}")
            assert answer.headers["content-disposition"].endswith(f'.{suffix}"')
            found = {it.id: it.nets for it in read_text(answer.text)}
            assert found == {it.id: it.nets for it in wanted}
    one = client.get("/api/review/export", params={"to": "phh", "key": records[1].key})
    assert one.text == to_phh(records[1])

    assert (
        client.post("/api/review/delete?playerz=2", json={"count": len(wanted)}).status_code == 409
    )
    client.post("/api/review/delete?players=2", json={"count": len(wanted)})
    assert get(client, "total")["deals"] == len(records) - len(wanted)


def rounded(data):
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 6))


def test_the_statistics_are_those_of_the_library(client, records):
    records = sorted(records, key=lambda record: record.time.timestamp() if record.time else 0)
    upload(client, "".join(export(records, to="phh")))
    own = [
        replace(it, names=["Me" if seat == it.seat else n for seat, n in enumerate(it.names)])
        for it in records
        if it.seat is not None
    ]
    cases = [({"player": name}, statistics(records)[name]) for name in NAMES[:3]]
    for query, expected in [*cases, ({}, statistics(own)["Me"])]:
        ours, theirs = rounded(get(client, "stats", **query)), rounded(expected.as_json())
        for name in theirs.keys() - {"name", "own_deals", "curve", "money"}:
            assert ours[name] == theirs[name], name
        assert [it["bb"] for it in ours["curve"]] == [it["bb"] for it in theirs["curve"]]
        dollars = ours["money"]["USD"]["net"].replace("$", "").replace("−", "-")
        assert Decimal(dollars) == expected.money["USD"].net


def test_the_replayer_shows_money_and_the_cards_seen_later():
    (record,) = read_text(CASH)
    data = replayer(record)
    first, *_, last = data["frames"]
    assert (data["net"], data["ending"], data["rake"]) == (
        "$0",
        "Won a share at showdown",
        "$0.15",
    )
    assert [seat["bet"] for seat in first["scene"]["seats"]] == ["$0.10", "$0.25", 0]
    assert [bool(hand) for hand in first["then"]["hands"]] == [True, False, False]
    assert first["then"]["question"] is None
    # Cy stood pat throughout, so the hand that was shown is the one that was dealt.
    assert first["later"]["question"] == {
        "seats": [0, 2], "hands": ["As2h9c9d", "3s4h5d6c"], "draws": 3, "dead": "", "unknown": 1,
    }  # fmt: skip
    assert last["scene"]["pots"] == ["$1.80", "$1.30"]
    assert data["verdicts"][0].startswith("Cy wins the main pot of $1.80.")
    renamed = replayer(replace(record, names=["Ann", "Bo", "1 of 9"]))
    assert renamed["verdicts"][0].startswith("1 of 9 wins the main pot of $1.80.")


@pytest.mark.parametrize("players", [2, 5, 8])
def test_every_hand_in_a_replay_is_the_one_that_was_held(players):
    for seed in range(6):
        deal, bot = bg.Deal(bg.Rules(), [20] * players, seed=seed), load("random", seed=seed)
        truth = {}
        while True:
            hands = [deal.view(seat).hand for seat in range(players)]
            truth[len(deal.events)] = [[str(card) for card in hand] for hand in hands]
            if deal.over:
                break
            if seed % 2 and not deal.options.drawing:  # stay in, so that the deck runs out
                deal.apply(deal.options.check_or_call)
            else:
                deal.apply(bot.act(deal.view(deal.actor)))
        for seat in (0, None):
            for frame in replayer(Record(deal.events, NAMES[:players], seat=seat))["frames"]:
                held = truth[min(at for at in truth if at >= frame["at"])]
                for known in (frame["then"], frame["later"]):
                    told = [hand and hand["cards"] for hand in known["hands"]]
                    assert told == [
                        held[at] if it or seat in (at, None) else None for at, it in enumerate(told)
                    ]
                    if question := known["question"]:
                        parse_query(
                            question["hands"], question["draws"], question["dead"], None, None
                        )


def raising_war(raises):
    deal = bg.Deal(bg.Rules(limit="none"), [10**6, 3, 10**6], seed=1)
    for _ in range(raises):
        deal.apply(bg.Raise(deal.options.raise_to[0]) if deal.options.raise_to else bg.Call())
    deal.apply(bg.Fold())
    while not deal.over:
        deal.apply(bg.Draw())
    return Record(deal.events, NAMES[:3], seat=0)


def test_each_moment_is_the_referees_own(records):
    for record in [*records[:40], raising_war(9)]:
        for moment in moments(record.events):
            view = replay(record.events[: moment.at]).view(None)
            assert replace(moment.view, events=view.events) == view
            assert scene(moment.view, record.names) == scene(view, record.names)


def test_a_replay_takes_memory_in_step_with_its_length():
    peaks = []
    for record in map(raising_war, (150, 600)):
        tracemalloc.start()
        replayer(record)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.5 * peaks[0]


def test_a_chosen_player_is_graded_in_any_letter_case(client):
    deal = bg.Deal(bg.Rules(), [200, 200], seed=1)
    for action in (bg.Raise(4), bg.Fold()):
        deal.apply(action)
    record = Record(deal.events, ["Zoë", "Bob"], id="1")
    upload(client, to_phh(record) + "\n")
    upload(client, to_phh(replace(record, names=["Zoë", "BOB"], seat=0, id="2")))
    assert get(client, "total", player="ZOË") == {"deals": 2, "sat": 2, "bb": -2, "player": "Zoë"}
    assert [get(client, "keys", player=it)["keys"] == [record.key] for it in ("Bob", "BOB")] == [
        True,
        False,
    ]
    assert get(client, f"deal/{record.key}", player="zoë")["player"] == "Zoë"
    keys = get(client, "keys", player="zoë")["keys"]
    for key, player, graded in [(keys[1], "zoë", ["Zoë"]), (keys[0], "BOB", [])]:
        turns = client.get(f"/api/coach/deals/{key}", params={"player": player}).json()["turns"]
        assert [turn["player"] for turn in turns] == graded
    answer = client.post("/api/coach/summary", json={"keys": keys, "player": "Zoë"})
    night = json.loads(answer.text.splitlines()[-1])
    assert (night["summary"]["decisions"], night["ownerless"]) == (2, 0)


@pytest.mark.parametrize(
    "harm",
    ["substr(record, 1, 50)", "CAST(x'ff' AS TEXT)", "replace(record, 'USD', 'EUR')", "'[]'"],
)
def test_a_damaged_deal_costs_only_itself(client, harm):
    (record,) = read_text(CASH)
    good, later, bad = (replace(record, id=id) for id in "123")
    client.cookies = {COOKIE: SECRET}
    owner, store = visitor_of(SECRET), client.app.state.room.store
    saves = [deals.insertion(owner, it, "room", "t", int(it.id)) for it in (good, bad, later)]
    saves.append((f"UPDATE deals SET record = {harm} WHERE key = ?", [bad.key]))
    store.write(saves).result()

    for to in ("phh", "stars"):
        text = client.get(f"/api/review/export?to={to}").text
        assert [it.key for it in read_text(text)] == [good.key, later.key]
        assert f"# Left out: the deal with the key {bad.key}" in text
    assert ["damage" in line for line in get(client, "deals")["deals"]] == [False, True, False]
    assert get(client, "stats")["deals"] == 3  # its figures are kept apart from its record
    assert get(client, f"deal/{good.key}")["above"] == bad.key
    assert [it["number"] for it in client.get("/api/tables/t/log").json()["deals"]] == [2, 1]
    for path in ("review/deal/", "coach/deals/", "review/export?to=phh&key="):
        assert "is damaged" in client.get(f"/api/{path}{bad.key}").json()["error"]
    night = client.post("/api/coach/summary", json={"keys": [bad.key]}).text.splitlines()[-1]
    assert json.loads(night)["damaged"] == 1
    client.post(f"/api/review/delete?key={later.key}", json={"count": 1})
    assert len(get(client, "games")) == 1  # though its example is now the damaged deal
    assert client.post(f"/api/review/delete?key={bad.key}", json={"count": 1}).json()["deleted"]


def test_money_keeps_every_digit():
    amounts = ["0.5", "2.00", "1200", "0.125"]
    assert [money(Decimal(it), "USD") for it in amounts] == ["$0.50", "$2", "$1,200", "$0.125"]


def entry(*steps, **changes):
    return {
        "limit": "none", "currency": "EUR", "small_blind": "0.5", "big_blind": "1", "ante": "0",
        "players": [{"name": name, "stack": "40"} for name in ("Al", "Bo", "Me")], "seat": 2,
        "hand": "A♠ 2h, 7D Kd", "time": "2024-05-01T20:00:00Z",
        "steps": [{"action": step} if isinstance(step, str) else step for step in steps],
    } | changes  # fmt: skip


ALL_IN = {"action": "raise", "to": "40"}, "fold", "call"


def test_a_deal_is_entered_by_hand_and_kept_once(client):
    draws = [{"action": "draw", "count": 2}, {"action": "draw", "thrown": "Kd", "cards": "4c"}]
    whole = entry(
        *ALL_IN, *draws, *["draw"] * 4, {"action": "show", "cards": "3s 5h 8d 9c"}, "show"
    )
    for _ in range(2):
        key = client.post("/api/review/entered", json=whole).raise_for_status().json()["key"]
    (line,) = get(client, "deals", source="entered")["deals"]
    assert (line["key"], line["net"], line["ending"]) == (key, "+€40.50", "Won at showdown")
    assert line["last"]["cards"] == ["As", "2h", "4c", "7d"]


SHOW_9 = {"action": "show", "cards": "3s 5h 8d 9c"}


@pytest.mark.parametrize(
    ("seat", "stacks", "steps", "nets"),
    [
        (2, "40 40 40", [*ALL_IN, *["draw"] * 6, "win", "show"], "-0.5 40.5 -40"),
        (1, "40 40 40", [*ALL_IN, *["draw"] * 6, "show", "win"], "-0.5 -40 40.5"),
        (2, "10 40 40", [ALL_IN[0], "call", "call", *["draw"] * 9, "win", SHOW_9, "show"],
         "20 20 -40"),
    ],
)  # fmt: skip
def test_a_showdown_may_be_won_by_cards_that_are_not_recalled(client, seat, stacks, steps, nets):
    players = [{"name": "ABC"[at], "stack": it} for at, it in enumerate(stacks.split())]
    body = entry(*steps, seat=seat, players=players)
    key = client.post("/api/review/entered", json=body).raise_for_status().json()["key"]
    shown = get(client, f"deal/{key}")
    assert shown["ending"] == "Lost at showdown"
    said = {move["seat"]: (move["text"], len(move["cards"])) for move in shown["moves"]}
    assert said[seat] == ("loses with", 4)
    assert all(verdict.endswith(" at the showdown.") for verdict in shown["verdicts"])
    assert ("wins, cards not known", 0) in said.values()
    assert get(client, "stats")["won_showdown"] == {"count": 0, "chances": 1, "share": 0}
    for to in ("phh", "stars"):
        (again,) = read_text(client.get(f"/api/review/export?to={to}").text)
        assert (again.key, again.nets) == (key, tuple(map(Decimal, nets.split())))


def test_the_rest_of_a_deal_can_be_skipped_even_if_two_are_all_in(client):
    steps = "call", {"action": "raise", "to": "40"}, "call", "fold", "skip"
    client.post("/api/review/entered", json=entry(*steps)).raise_for_status()
    assert get(client, "deals")["deals"][0]["net"] == "−€1"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (entry(hand="As 2h 7d"), "4 cards, not 3"),
        (entry(seat=3), "no seat 3"),
        (entry(small_blind="2"), "small blind"),
        (entry(small_blind="0.001"), "decimal places"),
        (entry(big_blind="NaN"), "finite"),
        (entry(players=[{"name": "Me", "stack": "9"}], seat=0), "2 to 8 players"),
        (entry(time="0001-01-01T00:00:00+05:00"), "year"),
        (entry({"action": "raise", "to": "1.5"}), "between €2 and €40"),
        (entry("check"), "cannot check"),
        (entry(*ALL_IN, {"action": "draw", "count": 5}), "0 to 4"),
        (entry(*ALL_IN, "draw", {"action": "draw", "thrown": "Kd"}), "needs 1 new card"),
        (entry(*ALL_IN, "draw", {"action": "draw", "thrown": "Kd", "cards": "As"}), "two places"),
        (entry("fold", "fold", "fold"), "is over"),
        (entry("fold"), "not over"),
        (entry("win"), "your own cards are known"),
        (entry("fold", "win"), "no hand to muck"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(client, bad, cause):
    answer = client.post("/api/review/entered", json=bad)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
