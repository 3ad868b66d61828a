from contextlib import ExitStack

import pytest

from tests.integration.machines import Home


@pytest.fixture
def home():
    with ExitStack() as cleanup:
        yield Home(cleanup)
