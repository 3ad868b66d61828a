"""Matches between bots, in duplicate: see `docs/bots.md`. For learning, see `badugi.arena.rl`."""

from badugi.arena.match import Match
from badugi.arena.results import Result, Score

__all__ = ["Match", "Result", "Score"]
