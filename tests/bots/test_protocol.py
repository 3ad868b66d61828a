import json
import re
import shlex
import sys
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

import badugi as bg
from badugi.bots import load, play_deal, protocol
from badugi.bots.answering import answers
from badugi.game.codec import from_data
from tests.bots.programs import EXAMPLE, ROOT, needs_node
from tests.room.hidden_cards import CARD, may_know

PAGE = (ROOT / "docs" / "bot-protocol.md").read_text()
SCHEMA = json.loads((ROOT / "docs" / "bot-protocol.schema.json").read_text())


def validator(part):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{part}"})


def traffic(deals):
    """Each request of some wild deals, with its view and the whole record up to then."""
    random = Random(1)
    for seed in range(deals):
        rules = bg.Rules(limit=random.choice(["fixed", "pot", "half-pot", "none"]), ante=seed % 2)
        stacks = [random.choice([1, 5, 200]) for _ in range(2 + seed % 7)]
        deal, bot = bg.Deal(rules, stacks, seed=seed), load("random", seed)
        while deal.actor is not None:
            view = deal.view(deal.actor)
            yield protocol.to_line(protocol.act(view)), view, deal.events
            deal.apply(bot.act(view))
        for view in map(deal.view, range(len(stacks))):
            yield protocol.to_line(protocol.finish(view)), view, deal.events


def test_a_request_holds_the_whole_view_and_no_card_that_its_seat_may_not_know():
    reshuffles = 0
    for line, view, record in traffic(28):
        assert set(CARD.findall(line.decode())) == may_know(record, view.seat)
        sent = from_data(bg.View, json.loads(line)["view"])
        assert sent == view
        if view.options:  # equality leaves these out
            assert (sent.options.bet, sent.options.pot) == (view.options.bet, view.options.pot)
        reshuffles += b'"reshuffled":true' in line
    assert reshuffles


def test_real_traffic_fits_the_shipped_schema(cli):
    Draft202012Validator.check_schema(SCHEMA)
    assert json.loads(cli("bot", "--schema")[1]) == SCHEMA
    requests = [protocol.to_line(protocol.hello(5)), *[line for line, _, _ in traffic(4)]]
    for request, answer in zip(requests, answers("random", requests), strict=True):
        validator("request").validate(json.loads(request))
        validator("answer").validate(json.loads(answer))
    spoilt = json.loads(requests[1])
    spoilt["view"]["hand"][0] = "1x"
    assert not validator("request").is_valid(spoilt)


@pytest.mark.parametrize(
    "line",
    [
        '{"type": "bet", "to": 4}',
        '{"type": "raise"}',
        '{"type": "raise", "to": "4"}',
        '{"type": "raise", "to": 4.5}',
        '{"type": "raise", "to": true}',
        '{"type": "raise", "to": 1e999}',
        '{"type": "draw"}',
        '{"type": "draw", "cards": "As"}',
        '{"type": "draw", "cards": [3]}',
        '{"type": "draw", "cards": ["Zz"]}',
        '{"type": ["call"]}',
        '"call"',
    ],
)
def test_what_the_schema_refuses_is_no_action(line):
    assert not validator("action").is_valid(json.loads(line))
    with pytest.raises(bg.BadugiError):
        protocol.action_in(protocol.from_line(line.encode()))


def test_an_answer_may_have_more_keys_a_whole_float_a_bom_and_a_windows_line_end():
    line = b'\xef\xbb\xbf{"type": "raise", "to": 4.0, "why": "a badugi"}\r\n'
    assert repr(protocol.action_in(protocol.from_line(line))) == "Raise(to=4)"


def test_cards_may_be_typed_as_people_do():
    line = '{"type": "draw", "cards": ["10h", "kD", "2♣"]}'.encode()
    assert protocol.action_in(protocol.from_line(line)) == bg.Draw("Th Kd 2c")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "line 1 is no request: it is not JSON"),
        ('{"type": "hello", "protocol": 1}'.encode("utf-16"), "it is not UTF-8"),
        (b"[" * 50_000, "it is not JSON"),
        (b'{"type": "hello", "protocol": 2}', 'only "protocol": 1'),
        (b'{"type": "hello", "protocol": 1, "seed": "x"}', "a seed is a whole number"),
        (b'{"type": "act", "protocol": 1}', "line 1 is no request"),
    ],
    ids=range(6),
)
def test_a_python_bot_is_told_what_is_wrong_with_a_request(line, cause):
    with pytest.raises(bg.BadugiError, match=cause):
        list(answers("book", [line]))


def test_the_pages_least_bot_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("bot.py").write_text(re.search(r"```py\n(.*?)```", PAGE, re.DOTALL)[1])
    with load(f"run:{shlex.quote(sys.executable)} -S bot.py") as bot:
        assert play_deal(bg.Deal(bg.Rules(), [200] * 3, seed=1), [bot] * 3).over


@needs_node
def test_the_pages_exchange_is_what_the_example_is_sent_and_answers(tmp_path):
    sent, answered = tmp_path / "sent", tmp_path / "answered"
    (tmp_path / "tap.sh").write_text(f'tee "$1" | {EXAMPLE.removeprefix("run:")} | tee "$2"')
    with load(f"run:sh '{tmp_path}/tap.sh' '{sent}' '{answered}'", seed=7) as bot:
        play_deal(bg.Deal(bg.Rules(), [200, 200], seed=44), [load("book", 1), bot])
    lines = zip(sent.read_text().splitlines(), answered.read_text().splitlines(), strict=True)
    shown = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)]
    assert shown == [json.loads(line) for pair in lines for line in pair]


@needs_node
@pytest.mark.parametrize("limit", ["fixed", "none"])
def test_the_example_plays_legally_at_any_table_and_beats_a_random_player(limit):
    won = 0
    with load(EXAMPLE) as bot:
        for seed in range(60):
            players = 2 + seed % 7 if seed < 7 else 2
            bots, seat = [load("random", seed)] * players, seed % players
            bots[seat] = bot
            deal = bg.Deal(bg.Rules(limit=limit), [20] * players, seed=seed)
            won += play_deal(deal, bots).payoffs[seat]
    assert won > 0
