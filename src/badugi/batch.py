"""The former home of `places`."""

from badugi.hands.places import places

__all__ = ["places"]
