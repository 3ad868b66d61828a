import pytest

from badugi.store import database


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def quick_store(monkeypatch):
    """These tests wait for each write in turn, and never cut the power."""
    monkeypatch.setattr(database, "_GATHERING_SECONDS", 0)
    monkeypatch.setattr(database, "_SETTINGS", ("synchronous = OFF", "foreign_keys = ON"))
