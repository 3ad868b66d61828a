import pytest

from badugi.solver.presets import PRESETS
from badugi.solver.training import Training


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    training = Training(PRESETS["tiny"].shape, tmp_path_factory.mktemp("tiny") / "checkpoint", 1)
    training.run(40, lambda done, figures: None)
    return training


@pytest.fixture(scope="session")
def tiny(trained):
    """Packed so coarsely that many choices are dropped, and their fallbacks count."""
    return trained.pack(1e-3)
