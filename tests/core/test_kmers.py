from hypothesis import given
from hypothesis import strategies as st

from rbpkit.core.alphabet import encode
from rbpkit.core.kmers import kmer_numbers


@given(st.lists(st.sampled_from("ACGU" * 9 + "N"), min_size=24).map("".join), st.integers(1, 24))
def test_kmers_are_read_in_base_four(rna, k):
    digits = rna.translate(str.maketrans("ACGU", "0123"))
    kmers = [digits[at : at + k] for at in range(len(rna) - k + 1)]
    expected = [-1 if "N" in kmer else int(kmer, 4) for kmer in kmers]
    assert kmer_numbers(encode(rna.encode()), k).tolist() == expected
