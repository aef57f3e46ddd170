import numpy as np
import pytest

from fuss_engine.coach.evaluation import CERTAIN, estimate
from fuss_tools.training.network import Network, module_text


def test_a_written_network_estimates_as_the_trained_one():
    rng = np.random.default_rng(0)
    network, module = Network(300, 12, rng), {}
    network.hidden_weights[:] = rng.uniform(-1, 1, (300, 12))
    network.output_weights[:] = rng.uniform(-0.3, 0.3, 13)
    exec(module_text(network.quantised(), "Weights."), module)
    for features in rng.integers(300, size=(50, 9)).tolist():
        (trained,) = network.predict(np.bincount(features, minlength=300)[np.newaxis])
        assert estimate(features, module["NETWORK"]) / CERTAIN == pytest.approx(trained, abs=0.025)
