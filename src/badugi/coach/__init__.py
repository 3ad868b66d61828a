"""The coach: what each decision cost, and why. See `docs/coach.md`."""

from badugi.coach.grading import Advice, Choice, Grade, advise, grade
from badugi.coach.reviewing import Decision, Summary, review, summarize

__all__ = [
    "Advice", "Choice", "Decision", "Grade", "Summary", "advise", "grade", "review", "summarize",
]  # fmt: skip
