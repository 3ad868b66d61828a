"""An answer that has no model yet."""

from typing import Any

Data = dict[str, Any]
