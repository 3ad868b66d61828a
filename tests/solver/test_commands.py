import errno
import json
import os
from types import SimpleNamespace

import pytest

from badugi.solver import training
from badugi.solver.cfr import Learner


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def train(cli):
    return lambda count, *more: cli(
        "solver", "train", "--preset=tiny", f"--iterations={count}", *more
    )


def refusal(result):
    code, _, error = result
    assert (code, error.count("\n")) == (2, 1)
    return error


def test_train_then_measure_then_chart(cli, train):
    code, out, said = train(12, "--json")
    trained = json.loads(out)
    assert code == 0
    assert said.index("MB of memory") < said.index("Iteration   10") < said.index("Iteration   12")

    measured = json.loads(cli("solver", "exploitability", "tiny.strategy", "--json")[1])
    assert measured == {key: trained[key] for key in ("mbb_per_deal", "button", "big_blind")}
    assert measured["mbb_per_deal"] == (measured["button"] + measured["big_blind"]) / 2
    chart = json.loads(cli("solver", "chart", "--strategy", "tiny.strategy", "--json")[1])
    assert chart["actions"] == ["fold", "call"]


def test_an_interrupted_training_resumes_to_the_very_same_file(train, tmp_path, monkeypatch):
    train(5, "--out=whole.strategy")
    iterate = Learner.iterate

    def interrupted(learner, threads):
        iterate(learner, threads=threads)
        if learner.iterations == 4:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(training, "_CHECKPOINT_SECONDS", -1)
        patch.setattr(Learner, "iterate", interrupted)
        code, out, _ = train(5)
    assert code == 130
    assert "resumes after iteration 3" in out
    (tmp_path / "tiny.checkpoint.part").write_bytes(b"what a killed run leaves")
    assert "after 3 iterations" in train(5)[1]
    assert (tmp_path / "tiny.strategy").read_bytes() == (tmp_path / "whole.strategy").read_bytes()


def test_a_full_disk_leaves_the_last_checkpoint(train, tmp_path, monkeypatch):
    train(1)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert "cannot write the checkpoint tiny.checkpoint: No space" in refusal(train(2))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("memory", "disk", "words"),
    [
        (8e9, 1e12, ("GB of memory, and 8.0 GB is free", "--preset medium fits")),
        (64e9, 3e9, ("GB of disk, and 3.0 GB is free", "--preset small fits")),
        (1e8, 1e12, ("100 MB is free", "no preset fits")),
    ],
)
def test_too_little_room_is_refused_before_starting(cli, monkeypatch, memory, disk, words):
    monkeypatch.setattr(training, "free_memory", lambda: memory)
    monkeypatch.setattr(training.shutil, "disk_usage", lambda _: SimpleNamespace(free=disk))
    error = refusal(cli("solver", "train", "--threads=2"))
    assert all(each in error for each in words)


def test_files_that_cannot_be_written_are_refused_before_starting(train, tmp_path):
    assert "No such file" in refusal(train(1, "--out=no/such.strategy"))
    assert "it is a folder" in refusal(train(1, "--out=."))
    assert "cannot both be" in refusal(train(1, "--out=a.checkpoint"))
    assert not list(tmp_path.iterdir())


def test_a_checkpoint_that_is_not_this_trainings_is_left_alone(train, trained, tmp_path):
    good, path = trained.checkpoint.read_bytes(), tmp_path / "tiny.checkpoint"
    for data, reason in [
        (good[:-5000], "cut off"),
        (good[:-5000] + b"\x01" * 5000, "checksum is wrong"),
        (good.replace(b'"cap":1', b'"cap":2', 1), "another preset"),
        (b"my notes", "not a checkpoint"),
    ]:
        path.write_bytes(data)
        assert reason in refusal(train(1))
        assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:-1000], "cut off: 1,000 bytes are missing"),
        (lambda data: data[:100], "header cannot be read"),
        (lambda data: data + b"\n", "longer than its header says"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "checksum is wrong"),
        (lambda data: data.replace(b'"cap":1', b'"cap":9', 1), "checksum is wrong"),
        (lambda data: data.replace(b'"sizes"', b'"sides"', 1), "header makes no sense"),
        (lambda data: data.replace(b"strategy 1", b"strategy 2", 1), "version 2.*upgrade"),
        (lambda data: data.replace(b"strategy", b"checkpoint", 1), "it is a checkpoint"),
        (lambda data: b"", "not a strategy"),
    ],
)
def test_a_spoiled_strategy_gets_one_line(cli, tiny, tmp_path, spoil, reason):
    tiny.save(path := tmp_path / "spoiled")
    path.write_bytes(spoil(path.read_bytes()))
    error = refusal(cli("solver", "exploitability", path))
    assert all(words in error for words in reason.split(".*"))


def test_a_missing_strategy_gets_one_line(cli):
    assert "No such file" in refusal(cli("solver", "exploitability", "nothing"))


@pytest.mark.parametrize(
    "line", ["", "snow", "raise call", "raise fold", "raise raise raise call draw4 pat"]
)
def test_charts_fit_80_columns(cli, line):
    code, out, _ = cli("solver", "chart", *line.split())
    assert code == 0
    assert "Three cards, 5 or better" in out
    assert max(map(len, out.splitlines())) <= 80


def test_a_hand_is_found_by_its_cards_or_its_ranks(cli):
    ways = ("As2h7d7s", "As2h7d", "a27", "7-2-A", "7–2–A", "[7, 2, A]")
    outs = {cli("solver", "chart", "raise", "--hand", h)[1] for h in ways}
    [out] = outs
    assert "three-card 7-2-A" in out
    assert "4 cards, not 5" in refusal(cli("solver", "chart", "--hand", "As2h3d4c5s"))
    assert "different ranks" in refusal(cli("solver", "chart", "--hand", "772"))
    assert "may fold, call or raise" in refusal(cli("solver", "chart", "raise", "pat"))
