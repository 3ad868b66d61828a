"""All that is stored under a visitor's id, and how it is merged, erased and exported.

A table with a column that holds visitor ids needs an entry in `BELONGINGS`. A test sees to that.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Belonging(NamedTuple):
    """A column of visitor ids. What is left as None is done in the plain way."""

    table: str
    column: str
    merge: Sequence[str] | None = None
    """Statements that give `:guest`'s rows to `:visitor`. Plainly, a row that both have is the
    profile's."""
    erase: Sequence[str] | None = None
    """Statements for when `:visitor`'s profile is deleted. Plainly, the rows go."""
    export: str | None = None
    """A query for `:visitor`'s download, or "" for nothing. Plainly, every other column. It must
    give no visitor id and no digest."""


BELONGINGS = (
    Belonging("deals", "owner"),
    Belonging("grades", "owner"),
    Belonging("brought", "owner"),
    Belonging("adopted", "owner"),
    Belonging("drill_progress", "owner"),
    Belonging("drill_answers", "owner"),
    Belonging("drill_cards", "owner"),
    Belonging("members", "visitor"),
    Belonging("profiles", "visitor", merge=(), erase=(), export=""),
    Belonging("devices", "visitor", merge=(), erase=(), export=""),
)
