"""Comparing replies with expected values."""

import pytest


def assert_has(actual, **expected):
    """`actual` has these members. Fractions may differ by rounding, which is far less than a second."""
    wanted = {
        name: pytest.approx(value, rel=1e-12, abs=1e-9) if isinstance(value, float) else value
        for name, value in expected.items()
    }
    assert {name: actual[name] for name in expected} == wanted


def counts(summary):
    """An import's new, updated, unchanged and rejected runs."""
    return summary["new"], summary["updated"], summary["unchanged"], summary["rejected"]


def ids(jobs):
    return [job["id"] for job in jobs]
