"""What the two learners share: gradient descent, and a network's way into the engine."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fuss_engine.coach.evaluation import ROWS_PER_PAGE

Floats = NDArray[np.float32]
Network = tuple[tuple[bytes, ...], int, tuple[int, ...]]

_VOTES_A_DOUBLING = 1 << 15
_LINE = 84


class Adam:
    """Gradient descent with momentum, and a step size of its own for each value."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: Floats, rate: float) -> None:
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient**2 - self._square)
        self._values -= rate * self._mean / (np.sqrt(self._square) + 1e-5)


def whole_numbers(weights: Floats, votes: Floats, steps: int) -> Network:
    """As the engine reads it. A weight, from -1 to 1, is kept to 1 part in `steps`."""
    rows = (np.round(weights * steps) + steps + 1).astype(np.uint8)
    pages = tuple(
        rows[at : at + ROWS_PER_PAGE].tobytes() for at in range(0, len(rows), ROWS_PER_PAGE)
    )
    *units, bias = (float(vote) * _VOTES_A_DOUBLING / math.log(2) for vote in votes)
    return pages, steps + 1, (*(round(vote / steps) for vote in units), round(bias))


def module_text(network: Network, pupil: str, command: str) -> str:
    pages, zero, votes = network
    literals = ("\n".join(f'        b"{line}"' for line in _lines(page)) for page in pages)
    return (
        f'"""What the {pupil} has learnt. Written by `python -m fuss_tools.rating.{command}`."""\n'
        + "\nNETWORK = (\n    (\n"
        + "".join(f"{literal},\n" for literal in literals)
        + f"    ),\n    {zero},\n    {votes},\n)  # fmt: skip\n"
    )


def _lines(page: bytes) -> Iterator[str]:
    """A printable byte stands as itself, which takes a quarter of the room on the drive."""
    line = ""
    for byte in page:
        if len(line) > _LINE:
            yield line
            line = ""
        line += chr(byte) if 32 < byte < 127 and byte not in b'"#\\' else f"\\x{byte:02x}"
    yield line
