"""The former home of `warm_up`."""

from badugi.odds.first_use import warm_up

__all__ = ["warm_up"]
