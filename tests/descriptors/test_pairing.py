import numpy as np
import pytest
from helpers import random_rna
from hypothesis import example, given
from hypothesis import strategies as st
from plain_pairing import plain_pairing_matrix

import rbpkit


@given(st.text("ACGUN", min_size=1, max_size=50))
@example("GC" * 40)  # stems longer than any walk, and through the diagonal
@example("G" * 35 + "U" * 35)
def test_the_kernel_equals_the_definition(rna):
    np.testing.assert_allclose(
        rbpkit.pairing_matrix([rna])[0], plain_pairing_matrix(rna), atol=1e-5
    )


@pytest.mark.parametrize("letter", "TUt")
def test_it_equals_the_authors_matrices(data, letter):
    reference = np.load(data / "circrna37/pairing_matrices.npz")
    rnas = [str(each).replace("T", "U").replace("U", letter) for each in reference["sequences"]]
    np.testing.assert_allclose(rbpkit.pairing_matrix(rnas), reference["matrices"], atol=1e-4)


def test_a_matrix_depends_on_its_own_sequence_alone():
    rnas = [random_rna(101, seed) for seed in range(7)]
    matrices = rbpkit.pairing_matrix(np.array(rnas), threads=3)
    assert (matrices.shape, matrices.dtype) == ((7, 101, 101), np.float32)
    np.testing.assert_array_equal(matrices, [rbpkit.pairing_matrix(rna)[0] for rna in rnas])


@pytest.mark.parametrize(
    ("rnas", "message"), [(["ACG", "AC"], "one length"), (["A" * 100_000], "limit")], ids=range(2)
)
def test_bad_input(rnas, message):
    with pytest.raises(rbpkit.InputError, match=message):
        rbpkit.pairing_matrix(rnas)
