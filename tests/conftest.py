import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from badugi.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def pytest_configure(config):
    # A cached kernel can be stale, so each run compiles afresh. Workers inherit the folder.
    if "NUMBA_CACHE_DIR" not in os.environ:
        folder = os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="badugi-kernels-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BADUGI_DATA", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def shared():
    """Other people's files, which are not ours to publish."""
    if not SHARED.is_dir():
        pytest.skip("the folder of third-party test data, ../shared, is absent")
    return SHARED


@pytest.fixture
def cli(capsys):
    """Run `badugi` in this process: cli("rank", "As2h3d4c") gives (exit code, out, err)."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run
