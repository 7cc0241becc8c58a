"""Matrix products that leave the other cores to the engine."""

import numpy as np

ONE_THREAD_PRODUCTS = 2**18
"""Past so many multiplications, BLAS wakes threads that then spin on the engine's cores."""
TILE_SIDE = 16
"""BLAS copies its matrices first, which takes longer than the product of a much thinner block."""


def one_thread_product(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`rows @ matrix`, in tiles that are small enough to stay on the calling thread."""
    if len(rows) * matrix.size <= ONE_THREAD_PRODUCTS:
        return rows @ matrix
    depth, width = matrix.shape
    is_wide = TILE_SIDE * matrix.size > ONE_THREAD_PRODUCTS
    columns = TILE_SIDE if is_wide and width % TILE_SIDE == 0 else width
    block = max(1, ONE_THREAD_PRODUCTS // (depth * columns))
    product = np.empty((len(rows), width), np.result_type(rows, matrix))
    strips, tiles = (a.reshape(len(a), -1, columns).swapaxes(0, 1) for a in (matrix, product))
    for start in range(0, len(rows), block):
        np.matmul(rows[start : start + block], strips, out=tiles[:, start : start + block])
    return product
