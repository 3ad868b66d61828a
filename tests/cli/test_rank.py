import json
import subprocess
import sys

import pytest

import badugi


def test_hands_are_compared_and_explained(cli):
    code, out, _ = cli("rank", "As2sAh3d", "5h", "9h", "Js", "2c")
    assert code == 0
    assert "As does not play: same rank as Ah" in out
    assert "Three-card 3-2-A beats three-card J-5-2: its top card is lower, 3 against J." in out


def test_json(cli):
    report = json.loads(cli("rank", "Jc7h7s2d", "KcKdKhKs", "Kh Jd 7c 2h", "--json")[1])
    assert report["winners"] == [0, 2]
    assert report["hands"][2]["plays"] == ["2h", "7c", "Jd"]
    assert [report["hands"][1][key] for key in ("place", "size", "name")] == [1092, 1, "one-card K"]


@pytest.mark.parametrize(
    "arguments",
    [
        "rank As2h3d",
        "rank As2h3d4x",
        "rank AsAs3d4c",
        "rank",
        "dance",
        "play --players 9",
        "play --players 1",
        "play --limit high",
        "play --bot shark",
        "play --level shark",
        "play --deals 0",
        "play --small-blind 5",
    ],
)
def test_bad_input_is_one_line(cli, arguments):
    code, out, err = cli(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_version(cli):
    assert cli("--version") == (0, f"badugi {badugi.__version__}\n", "")


@pytest.mark.parametrize("arguments", [["rank", "As2h3d4c"], ["--help"]])
def test_nothing_slow_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "badugi", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "fastapi"}
