import gc
from pathlib import Path

import hypothesis
import pytest

# The same cases on every run, however slow the machine.
hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Runs before `-m` leaves any test out."""
    config.clauses_marked = {name for item in items for mark in item.iter_markers("clause") for name in mark.args}
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test again


@pytest.fixture(scope="session")
def shared():
    """The published rulebooks, worked cases and real hands that may lie beside the checkout."""
    path = Path(__file__).resolve().parents[2] / "shared"
    if not path.is_dir():
        pytest.skip("there is no ../shared beside the checkout")
    return path
