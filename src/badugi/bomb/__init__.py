"""The Badugi module of Keep Talking and Nobody Explodes. `docs/bomb.md` lists what is public."""

from badugi.bomb.practice import Module
from badugi.bomb.solution import Solution, solve
from badugi.bomb.tables import Line, table

__all__ = ["Line", "Module", "Solution", "solve", "table"]
