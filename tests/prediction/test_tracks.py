import pytest

import rbpkit
from rbpkit.prediction.symbols import ALIASES, OTHER_RBPS, canonical


def test_the_shipped_tracks():
    tracks = rbpkit.models()
    assert tracks.source.value_counts().to_dict() == {"eclip": 131, "circ": 37}
    assert tracks.rbp.nunique() == 147
    assert not OTHER_RBPS & set(tracks.rbp)
    assert all(canonical(rbp) == rbp for rbp in tracks.rbp)
    assert tracks.set_index("track").aliases["ELAVL1.circ"] == "HuR"


def test_each_alias_means_one_protein():
    assert all(canonical(alias) == symbol for symbol in ALIASES for alias in ALIASES[symbol])


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("hur", "ELAVL1.circ ELAVL1.eclip"),
        ("TDP-43.ECLIP, hnRNP C,", "TARDBP.eclip HNRNPC.circ"),
        (["qki.eclip", "QKI,auf1"], "QKI.eclip QKI.circ HNRNPD.circ"),
    ],
)
def test_choosing_by_name(names, expected):
    assert rbpkit.models(rbp=names).track.tolist() == expected.split()


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("PUM22", "Did you mean PUM2"),
        ("TDP34", "Did you mean TARDBP"),
        ("hnRNPA1", "HNRNPA1 is a real protein[^?]*rbpkit train"),
        ("Sam68", "KHDRBS1 is a real protein"),
        ("HNRNPC.eclip", "Use HNRNPC.circ"),
        (",", "empty"),
    ],
)
def test_unknown_names(names, message):
    with pytest.raises(rbpkit.InputError, match=message):
        rbpkit.models(rbp=names)
