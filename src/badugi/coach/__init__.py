"""The coach: what each decision cost, and why. See `docs/coach.md`."""

from importlib import import_module
from typing import TYPE_CHECKING

from badugi.coach.results import Advice, Choice, Decision, Grade
from badugi.coach.summary import Summary, summarize

if TYPE_CHECKING:
    from badugi.coach.grading import advise, grade
    from badugi.coach.reviewing import review
else:
    # These build the strategies' tables, which whoever only passes results on has no use for.
    _LOADED_ON_USE = {"advise": "grading", "grade": "grading", "review": "reviewing"}

    def __getattr__(name: str) -> object:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)


__all__ = [
    "Advice", "Choice", "Decision", "Grade", "Summary", "advise", "grade", "review", "summarize",
]  # fmt: skip
