"""The few operations in which numpy and torch differ, so that decoding is written once for both."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..languages.products import one_thread_product

Array = Any
"""A numpy array or a torch tensor."""


class Arrays:
    """These are numpy's. `xp` has the functions that both libraries spell alike."""

    xp: Any = np

    def put(self, values: np.ndarray) -> Array:
        """Bring an array from the host to where the others are."""
        return values

    def arange(self, count: int) -> Array:
        return np.arange(count)

    def cast(self, values: Array, dtype: Any) -> Array:
        """A contiguous copy."""
        return values.astype(dtype, order="C")

    def pick(self, flags: Array, room: int) -> Array:
        """The indices of the true flags, in order.

        Arrays of fixed shapes give exactly `room` indices instead, with false ones as filling.
        """
        return flags.nonzero()[0]

    def take(self, values: Array, indices: Array, axis: int) -> Array:
        return np.take_along_axis(values, indices, axis)

    def largest(self, values: Array, count: int) -> tuple[Array, Array]:
        """The `count` largest on the last axis and their indices, in order. It spoils `values`."""
        rows, shape = values.reshape(-1, values.shape[-1]), (*values.shape[:-1], count)
        each, found, indices = np.arange(len(rows)), [], []
        # For so few, this is quicker than a partition, which also makes two large arrays.
        for _ in range(count):
            indices.append(rows.argmax(1))
            found.append(rows[each, indices[-1]])
            rows[each, indices[-1]] = -np.inf
        return np.stack(found, 1).reshape(shape), np.stack(indices, 1).reshape(shape)

    def running_max(self, values: Array) -> Array:
        return np.maximum.accumulate(values, axis=-1)

    def product(self, rows: Array, square: Array) -> Array:
        return one_thread_product(rows, square)

    def joined(self, parts: Sequence[Any]) -> Any:
        """Concatenate tuples of columns."""
        return type(parts[0])(*map(self.xp.concatenate, zip(*parts, strict=True)))


NUMPY = Arrays()
