"""Which names look alike."""

from badugi.room.text import likeness


def looks(name: str) -> frozenset[str]:
    """Two names look alike if they have one of these in common."""
    return frozenset([likeness(name)])
