"""The nearest centre, against distances in whole numbers."""

import numpy as np
import pytest

from nearner.features.centres import Centres


@pytest.mark.parametrize(("clusters", "size", "spread"), [(1, 3, 9), (33, 2, 2), (500, 64, 50)])
def test_it_is_the_first_of_the_nearest(clusters, size, spread):
    chance = np.random.default_rng(0)
    centres = chance.integers(-spread, spread, (clusters, size))
    for words in (0, 1, 6, 101):
        vectors = chance.integers(-spread, spread, (words, size))
        distances = np.square(vectors[:, None] - centres).sum(axis=2)
        found = Centres(centres.astype(np.int8)).nearest(vectors.astype(np.float32))
        assert found.tolist() == distances.argmin(axis=1).tolist()
