"""The coach: what each decision cost, and why. See `docs/coach.md`."""

from typing import TYPE_CHECKING

from badugi._lazy import loaded_on_use
from badugi.coach.results import Advice, Choice, Decision, Grade
from badugi.coach.summary import Summary, summarize

if TYPE_CHECKING:
    from badugi.coach.grading import advise, grade
    from badugi.coach.reviewing import review
else:
    # These build the strategies' tables, which whoever only passes results on has no use for.
    __getattr__, __dir__ = loaded_on_use(
        __name__, advise="grading", grade="grading", review="reviewing"
    )

__all__ = [
    "Advice", "Choice", "Decision", "Grade", "Summary", "advise", "grade", "review", "summarize",
]  # fmt: skip
