"""The forecast for twice the annotation, on curves whose law is known."""

import numpy as np
import pytest

from nearner.study.comparison.forecast import forecast

SIZES = (10, 20, 40, 80)


def foretold(f1_at, documents=200, seed=0):
    """Each document has ten mentions, and the easier ones are found first."""
    difficulty = np.random.default_rng(seed).random((documents, 10))
    curve = {}
    for size in SIZES:
        right = (difficulty < f1_at(size)).sum(axis=1)
        curve[size] = np.column_stack([right, np.full((documents, 2), 10)])[:, None]
    return forecast(curve, curve[SIZES[-1]][None], np.arange(documents), seed)


@pytest.mark.parametrize("power", [0.15, 0.3, 0.5])
def test_a_power_law_is_followed(power):
    def law(size):
        return 1 - 0.6 * (size / 10) ** -power

    found = foretold(law)
    assert found.documents == 160
    assert found.f1.low < law(160) < found.f1.high
    assert found.gain.low < law(160) - law(80) < found.gain.high
    assert found.gain.value == pytest.approx(law(160) - law(80), abs=0.02)


@pytest.mark.parametrize(
    "law", [lambda _: 0.8, lambda size: 0.9 - size / 800, lambda _: 1, lambda _: 0]
)
def test_a_curve_that_does_not_rise_promises_nothing(law):
    found = foretold(law)
    assert found.gain.value == pytest.approx(0, abs=1e-9)
    assert 0 <= found.f1.low <= found.f1.value <= found.f1.high <= 1


def test_fewer_documents_give_a_wider_interval():
    few, many = (foretold(lambda size: 0.5 + size / 400, documents).f1 for documents in (15, 500))
    assert few.high - few.low > 1.5 * (many.high - many.low)
