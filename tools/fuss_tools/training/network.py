"""The value network in floating point, and its export to the engine's whole numbers.

The inputs are counts of features. One hidden layer of ReLU units, with no biases, feeds one sigmoid
output. `fuss_engine.coach.evaluation.estimate` is the same function on the exported weights.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fuss_engine.coach.evaluation import ROWS_PER_PAGE

Floats = NDArray[np.float32]
# Pages of hidden weights, the byte that stands for 0 in them, and the output weights and bias.
Quantised = tuple[tuple[bytes, ...], int, tuple[int, ...]]

_HIDDEN_SCALE = 78  # weights from -1 to 1 become bytes from 1 to 157, most of them printable
_OUTPUT_SCALE = (1 << 15) / math.log(2)  # in the engine, the odds double with every 2 ** 15
_LINE_LENGTH = 84


class Adam:
    """The Adam optimiser, without bias correction. It updates `parameters` in place."""

    def __init__(self, parameters: Floats) -> None:
        self._parameters = parameters
        self._mean = np.zeros_like(parameters)
        self._mean_square = np.zeros_like(parameters)

    def step(self, gradient: Floats, learning_rate: float) -> None:
        self._mean += 0.1 * (gradient - self._mean)
        self._mean_square += 0.005 * (gradient**2 - self._mean_square)
        self._parameters -= learning_rate * self._mean / (np.sqrt(self._mean_square) + 1e-5)


class Network:
    def __init__(self, features: int, hidden_units: int, rng: np.random.Generator) -> None:
        self.hidden_weights = rng.normal(0.02, 0.05, (features, hidden_units)).astype(np.float32)
        # Half of the units start positive and half negative. The last value is the bias.
        self.output_weights = np.append(np.resize([0.3, -0.3], hidden_units), 0).astype(np.float32)
        self._hidden_optimiser = Adam(self.hidden_weights)
        self._output_optimiser = Adam(self.output_weights)

    def predict(self, inputs: Floats) -> Floats:
        """A value from 0 to 1 for each row."""
        return self._forward(inputs)[1]

    def fit_batch(self, inputs: Floats, targets: Floats, learning_rate: float) -> None:
        """One step of gradient descent on the cross-entropy."""
        hidden, outputs = self._forward(inputs)
        errors = (outputs - targets) / len(targets)
        hidden_errors = np.where(hidden > 0, np.outer(errors, self.output_weights[:-1]), 0)
        self._hidden_optimiser.step(inputs.T @ hidden_errors, learning_rate)
        self._output_optimiser.step(np.append(errors @ hidden, errors.sum()), learning_rate)
        np.clip(self.hidden_weights, -1, 1, out=self.hidden_weights)

    def move_towards(self, other: "Network", share: float) -> None:
        self.hidden_weights += share * (other.hidden_weights - self.hidden_weights)
        self.output_weights += share * (other.output_weights - self.output_weights)

    def quantised(self) -> Quantised:
        zero = _HIDDEN_SCALE + 1
        rows = (np.round(self.hidden_weights * _HIDDEN_SCALE) + zero).astype(np.uint8)
        pages = tuple(
            rows[at : at + ROWS_PER_PAGE].tobytes() for at in range(0, len(rows), ROWS_PER_PAGE)
        )
        *weights, bias = (float(weight) * _OUTPUT_SCALE for weight in self.output_weights)
        return pages, zero, (*(round(weight / _HIDDEN_SCALE) for weight in weights), round(bias))

    def _forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ self.hidden_weights, 0)
        logits = hidden @ self.output_weights[:-1] + self.output_weights[-1]
        return hidden, 1 / (1 + np.exp(-logits))


def module_text(network: Quantised, docstring: str) -> str:
    """The source of a module in `fuss_engine.coach.weights`."""
    pages, zero, output_weights = network
    literals = ("\n".join(f'        b"{line}"' for line in _escaped_lines(page)) for page in pages)
    return (
        f'"""{docstring}"""\n\nNETWORK = (\n    (\n'
        + "".join(f"{literal},\n" for literal in literals)
        + f"    ),\n    {zero},\n    {output_weights},\n)  # fmt: skip\n"
    )


def _escaped_lines(page: bytes) -> Iterator[str]:
    """A printable byte is not escaped, and so takes a quarter of the room on the drive."""
    line = ""
    for byte in page:
        if len(line) > _LINE_LENGTH:
            yield line
            line = ""
        line += chr(byte) if 32 < byte < 127 and byte not in b'"#\\' else f"\\x{byte:02x}"
    yield line
