"""Profiles and their devices. A server reads them all once, and keeps them in memory."""

from dataclasses import astuple, dataclass, field

from badugi.store.database import Change, StoreReader

NEUTRAL_NAME = "Former player"
"""What a deleted profile is called."""
NEVER = 0


@dataclass(frozen=True)
class Profile:
    visitor: str
    """The key of all that it owns. It is never shown."""
    id: str
    """Public and lasting."""
    name: str
    created: int
    is_owner: bool = False
    is_barred: bool = False
    is_invited: bool = False
    is_deleted: bool = False
    recovery_digest: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Device:
    digest: str = field(repr=False)
    """Of its cookie."""
    id: str
    visitor: str
    label: str
    """Such as "Firefox on Windows"."""
    added: int
    seen: int
    """A profile's first device has `NEVER` until its cookie has come back."""


def all_profiles(store: StoreReader) -> list[Profile]:
    """The oldest first, with those that were deleted."""
    rows = store.read("SELECT * FROM profiles ORDER BY created")
    return [
        Profile(visitor, id, name, created, bool(owner), bool(barred), bool(invited), bool(gone), d)
        for visitor, id, name, created, owner, barred, invited, gone, d in rows
    ]


def all_devices(store: StoreReader) -> list[Device]:
    """The oldest first."""
    return [Device(*row) for row in store.read("SELECT * FROM devices ORDER BY added")]


def saving(profile: Profile) -> Change:
    sql = """
        INSERT INTO profiles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
        ON CONFLICT (visitor) DO UPDATE SET name = ?3,
            is_owner = ?5, is_barred = ?6, is_invited = ?7, is_deleted = ?8, recovery_digest = ?9
    """
    return sql, astuple(profile)


def adding(device: Device) -> Change:
    return "INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?)", astuple(device)


def seeing(device: Device) -> Change:
    return "UPDATE devices SET seen = ? WHERE digest = ?", [device.seen, device.digest]


def removing(device: Device) -> Change:
    return "DELETE FROM devices WHERE digest = ?", [device.digest]
