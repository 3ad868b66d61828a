"""The base of every model that is read from outside."""

from pydantic import BaseModel, ConfigDict


class Strict(BaseModel):
    """Nothing is converted to fit, and an unknown key is refused."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)
