"""What a biologist may expect of the shipped weights at the default options."""

import numpy as np
import pytest
from helpers import random_rna

import rbpkit
from rbpkit.io.fasta import read_fasta


@pytest.mark.parametrize(
    ("rbp", "element"),
    [
        ("PUM2", "UGUAAAUA" + "UGUACAUA"),
        ("QKI", "ACUAAC" * 3),
        ("RBFOX2", "UGCAUG" * 3),
    ],
)
def test_clear_elements_are_found(rbp, element):
    plain = [random_rna(300, seed) for seed in range(50)]
    planted = [each[:150] + element + each[150:] for each in plain]

    def found(rnas):
        """RNAs with a site whose `context` shows the middle of the element's place."""
        return rbpkit.scan(rnas, rbp=rbp).sites.query("abs(summit - 159) <= 40").rna.nunique()

    assert found(planted) >= 45
    assert found(plain) <= 3


def test_p_values_hold_on_transcripts_that_calibration_did_not_see(data):
    records = [r for path in sorted(data.glob("transcripts/*.fa.gz")) for r in read_fasta(path)]
    held_out = [record.letters.decode() for record in records[::4]]
    passing = sum((p <= 0.01).sum() for _, p in rbpkit.profiles(held_out, p_values=True))
    assert 0.005 <= np.median(passing) / sum(map(len, held_out)) <= 0.02
