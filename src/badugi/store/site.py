"""What is stored of the site as a whole: whether it is closed, and where it was last opened."""

from concurrent.futures import Future

from badugi.store.database import Store, StoreReader


def is_closed(store: StoreReader) -> bool:
    return any(closed for (closed,) in store.read("SELECT is_closed FROM site"))


def set_closed(store: Store, closed: bool) -> Future[int]:
    return _set(store, "is_closed", closed)


def address(store: StoreReader) -> str | None:
    """Where the owner finds the room, or None if no server of this version has run on it."""
    return next((url for (url,) in store.read("SELECT address FROM site")), None)


def set_address(store: Store, url: str) -> Future[int]:
    return _set(store, "address", url)


def _set(store: Store, column: str, value: object) -> Future[int]:
    sql = f"INSERT INTO site (id, {column}) VALUES (1, ?1) ON CONFLICT (id) DO UPDATE"
    return store.write([(f"{sql} SET {column} = ?1", [value])])


def club_members(store: StoreReader) -> set[str]:
    """The visitors who are in any club."""
    return {visitor for (visitor,) in store.read("SELECT visitor FROM club_members")}
