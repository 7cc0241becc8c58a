"""Products in tiles equal the plain ones."""

import numpy as np
import pytest

from hf_srl.languages.products import one_thread_product


@pytest.mark.parametrize("count", [0, 1, 43, 1001])
@pytest.mark.parametrize("shape", [(384, 128), (384, 130), (40, 40), (1200, 256)])
def test_tiles_make_the_whole_product(count, shape):
    generator = np.random.default_rng(0)
    rows, matrix = generator.normal(size=(count, shape[0])), generator.normal(size=shape)
    np.testing.assert_allclose(one_thread_product(rows, matrix), rows @ matrix, atol=1e-9)
