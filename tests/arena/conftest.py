import shutil
from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with users' bots in it."""
    shutil.copy(Path(__file__).with_name("rogues.py"), tmp_path)
    for example in (Path(__file__).parents[2] / "examples").glob("*.py"):
        shutil.copy(example, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path
