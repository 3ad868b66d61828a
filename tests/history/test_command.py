import io
import json
import tomllib

import pytest

from badugi.history import read, read_text


@pytest.fixture
def night(cash, tmp_path):
    path = tmp_path / "night.txt"
    path.write_bytes((cash + cash.replace("#1001", "#1002") + cash[:600]).encode())
    return path


def test_json(cli, night):
    code, out, _ = cli("history", night, "--json")
    report = json.loads(out)
    assert code == 0
    assert report["deals"] == [
        {"id": id, "net": {"Ann": "0", "Zoë: [x]": "-1.25", "Cy": "1.10"}}
        for id in ("1001", "1002")
    ]
    (skip,) = report["skipped"]
    assert (skip["file"], skip["line"], skip["code"]) == (str(night), 93, "unfinished")
    assert report["players"][0]["entered"] == {"count": 2, "chances": 2, "share": 1}


def test_the_report(cli, night):
    _, out, _ = cli("history", night, "--player", "cy")
    assert "line 93: the deal breaks off" in out
    assert "Cy: +8.8 big blinds in 2 deals" in out
    assert "+2.20 USD" in out


def test_names_stay_text(cli, cash, monkeypatch):
    text = cash.replace("Ann", "[red]\x1b[2JAnn")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert "[red]?[2JAnn: " in cli("history", "-")[1]


@pytest.mark.parametrize("to", ["phh", "stars"])
def test_converting(cli, night, tmp_path, to):
    records = list(read(night))[:2]
    _, out, err = cli("history", night, "--to", to)
    assert list(read_text(out)) == records
    assert "Skipped 1" in err
    _, out, _ = cli("history", night, "--to", to, "--out", tmp_path / "out", "--json")
    assert list(read(tmp_path / "out")) == records
    assert len(json.loads(out)["deals"]) == 2


def test_the_name_chooses_between_phh_and_phhs(cli, cash, night, tmp_path):
    night.write_bytes(cash.encode())
    for name, key in (("one.phh", "variant"), ("one.phhs", "1")):
        cli("history", night, "--out", tmp_path / name)
        assert key in tomllib.loads((tmp_path / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt", "cannot read missing.txt"),
        ("empty.txt --json", "expected PokerStars text"),
        ("empty.txt --out night.txt", "expected PokerStars text"),
        ("night.txt --out night.txt", "is being read"),
        (". --out night.txt", "is being read"),
        ("night.txt --out x.csv", "names no format"),
        ("night.txt --out no/x.phh", "cannot write"),
        ("night.txt --to phh --json", "add --out"),
        ("night.txt --player Nobody", "nobody called"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(cli, night, monkeypatch, arguments, message):
    monkeypatch.chdir(night.parent)
    night.with_name("empty.txt").touch()
    before = night.read_bytes()
    code, out, err = cli("history", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert night.read_bytes() == before
