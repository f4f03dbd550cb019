import numpy as np
import pytest

from avantgarde.network import quantiles


@pytest.mark.parametrize("deviations", [4.0, 0.0])
@pytest.mark.parametrize("levels", [3, 10**6])
@pytest.mark.parametrize("shape", [(3, 1), (3000, 200)])
def test_any_rank_is_that_of_a_full_sort(monkeypatch, shape, levels, deviations):
    monkeypatch.setattr(quantiles, "SAMPLE_DEVIATIONS", deviations)
    costs = np.sort(np.random.default_rng(0).integers(0, levels, shape), axis=1).astype(np.float32)
    costs[: len(costs) // 3, shape[1] // 2 :] = np.inf
    ordered = np.sort(costs[np.isfinite(costs)])
    for share in (0, 0.001, 0.3, 0.5, 0.999, 1):
        rank = share * (len(ordered) - 1)
        assert quantiles.costs_around(costs, rank) == (ordered[int(np.floor(rank))], ordered[int(np.ceil(rank))])
