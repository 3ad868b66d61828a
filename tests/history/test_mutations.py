"""Damaged histories are skipped or read rightly: never a crash, never chips from nowhere."""

import re
import subprocess
import sys
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

import badugi as bg
from badugi.history import Record, Skip, read, statistics, to_phh, to_stars
from badugi.history.phh_parser import PhhFields
from badugi.history.skips import SkipError

ODD = ["0", "-1", "1e999", "inf", "nan", "9" * 5000, "0.001", "true", "[]", "{}", '""', "1,5", "٣"]


def mutate(text, chance):
    lines = text.split("\n")
    at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    match chance.randrange(9):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, lines[other])
        case 2:
            lines[at], lines[other] = lines[other], lines[at]
        case 3:
            return text[: chance.randrange(len(text))].encode()
        case 4:
            data = bytearray(text.encode())
            data[chance.randrange(len(data))] = chance.randrange(256)
            return bytes(data)
        case kind:
            pattern, choices = {
                5: (r"\d+", [str(number) for number in range(40)]),
                6: (r"\d+", ODD),
                7: (r"[2-9TJQKA][cdhs]|\?\?|FB", ["As", "Kh", "??", "", "2c3c"]),
                8: (r"\w+", re.findall(r"\w+", text)),
            }[kind]
            spot = chance.choice(list(re.finditer(pattern, text)) or [re.match("", text)])
            return (text[: spot.start()] + chance.choice(choices) + text[spot.end() :]).encode()
    return "\n".join(lines).encode()


def survive(texts, rounds, seed=0):
    """Each text states its result, so one fault can only spoil the deal or leave it as it was."""
    chance, outcomes = Random(seed), Counter()
    originals = {text: next(read(text.encode())) for text in texts}
    for _ in range(rounds):
        text = chance.choice(texts)
        data = mutate(text, chance)
        items = list(read(data))
        assert items
        for item in items:
            outcomes[item.code if isinstance(item, Skip) else "read"] += 1
            if isinstance(item, Record):
                deal = bg.replay(item.events)
                assert deal.over
                assert sum(item.nets) == -item.rake <= 0
                if b"finishing_stacks" in data or data.startswith(b"PokerStars"):
                    assert sorted(item.nets) == sorted(originals[text].nets), data.decode("latin-1")
                assert statistics([item])
                for writer in (to_phh, to_stars):
                    (back,) = read(writer(item).encode())
                    assert getattr(back, "nets", back) == item.nets, data.decode("latin-1")
    return outcomes


@pytest.mark.parametrize("writer", [to_phh, to_stars])
def test_our_own_deals(played, writer):
    outcomes = survive([writer(record) for record in played[:60]], 400)
    assert {"read", "unfinished", "malformed", "illegal", "mismatch"} <= outcomes.keys()


def test_written_deals(cash, phh):
    assert survive([cash, phh], 300).keys() >= {"read", "illegal"}


def test_deals_by_another_rooms_rules():
    texts = [path.read_text() for path in sorted(Path(__file__).with_name("rooms").glob("*.txt"))]
    readable = [text for text in texts if isinstance(next(read(text.encode())), Record)]
    assert survive(readable, 300).keys() >= {"read", "illegal", "mismatch"}


def test_real_deals(shared):
    text = "".join(
        path.read_text(encoding="utf-8-sig") for path in (shared / "histories").glob("stars*.txt")
    )
    deals = sorted(re.split("(?=PokerStars Game)", text)[1:])
    assert survive(deals, 400).keys() >= {"read", "mismatch"}


def test_the_compiled_toml_parser_agrees_with_the_standard_one(played, phh):
    chance, answers = Random(0), 0
    texts = [phh, phh.replace('"', "'"), *map(to_phh, played[:20])]
    for _ in range(1000):
        text = chance.choice(texts)
        at = chance.randrange(len(text))
        text = (
            text[:at] + chance.choice([*"#,'\"[]=. \n\\é", ""]) + text[at + chance.randrange(2) :]
        )
        try:
            expected = tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError:
            with pytest.raises(SkipError):
                PhhFields(text, 1)
        else:
            answers += 1
            assert repr(PhhFields(text, 1).values) == repr(expected), text
    assert answers > 200


DEEP = """
import sys, threading
from badugi.history import read_text

def read_all():
    for depth in (10, 16, 24, 40, 49, 80, 100, 400, 500, 9000):
        pairs = ("[", "]"), ("{a=", "}"), ("{a.b=", "}")
        nests = [opening * depth + "1" + closing * depth for opening, closing in pairs]
        runs = [sign * depth + "1" for sign in ("-", "+", "=", "[", "{a=")]
        keys = "a." * depth + "a"
        lines = [f"x = {value}" for value in nests + runs]
        for line in [*lines, f"x = {{a{runs[2]}", f"{keys} = 1", f"[{keys}]", f"[[{keys}]]"]:
            assert list(read_text(sys.argv[1] + line))
    print("survived")

threading.stack_size(128 * 1024)
threading.Thread(target=read_all).start()
"""


def test_deep_nesting_is_no_crash_on_the_smallest_stack(phh):
    assert subprocess.check_output([sys.executable, "-c", DEEP, phh], text=True) == "survived\n"


@pytest.mark.parametrize("opening", ["[", "{a=", "-", "="])
def test_deep_nesting_is_a_skip(phh, opening):
    (skip,) = read(f"{phh}notes = {opening * 30_000}".encode())
    assert skip.code == "malformed"


@pytest.mark.parametrize("filler", [" ", "#", "a.", "[", "{}", "(", ": folds", "1", "\n", "'"])
def test_long_runs_cannot_hang_the_readers(cash, phh, filler):
    run = filler * (90_000 // len(filler))
    for text, spot in ((cash, "Badugi"), (cash, "folds"), (phh, "big_bet"), (phh, "Ann")):
        for item in read(text.replace(spot, run + spot, 1).encode()):
            assert isinstance(item, Skip) or sum(item.nets) == -item.rake
