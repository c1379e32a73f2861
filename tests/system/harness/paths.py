"""Where the program and the test data are."""

import os
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[3]
BINARY = Path(os.environ.get("QUIPU_BIN", CHECKOUT / "build" / "quipu")).resolve()
LAB = CHECKOUT / "tests" / "data" / "lab"


def reference(name):
    """A file of other people's data, which the repository may not hold. Skips the test without it."""
    path = CHECKOUT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the reference data is absent: ../shared/data/{name}")
    return path
