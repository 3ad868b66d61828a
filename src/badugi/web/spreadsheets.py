"""Rows as a CSV file to download."""

import csv
import io
from collections.abc import Iterable, Sequence

from fastapi import Response


def csv_file(name: str, rows: Iterable[Sequence[object]]) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")


def as_text(name: str) -> str:
    """A spreadsheet would run a name that begins like a formula, or turn it into a number."""
    return name if name[0].isalpha() else "'" + name
