"""What the encoder expects of a cause and its effect, with no store behind it: the last resort of causal choice.

A cosine cannot tell a cause from an effect, or an effect from a paraphrase. So each end's vector is first moved by an
affine map of its own, which ``python -m training.expectation`` learns.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aser_rdf.asking.encoder import SCALE, Vectors

#: For causes and for effects, a matrix whose last row is the offset.
SHIPPED = Path(__file__).with_name("data") / "expectation.npy"


def expectation(cause: Vectors, effect: Vectors) -> float:
    """The cosine of the two moved vectors."""
    one, other = (_moved(vector, matrix) for vector, matrix in zip((cause, effect), _maps(), strict=True))
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))


def _moved(vector: Vectors, matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    unit = vector.astype(np.float32) / SCALE
    return np.asarray(unit + unit @ matrix[:-1] + matrix[-1], np.float32)


@cache
def _maps() -> NDArray[np.float32]:
    return np.asarray(np.load(SHIPPED), np.float32)
