from hypothesis import given, settings
from hypothesis import strategies as st

from rbpkit.core.alphabet import encode, tidy
from rbpkit.core.topology import origin, pad


@given(st.text("ACGU", min_size=1, max_size=130).map(str.encode))
def test_a_circle_goes_on_round_itself(letters):
    expected = bytes(letters[at % len(letters)] for at in range(-50, len(letters) + 50))
    assert pad(letters, circular=True) == expected


def test_a_line_meets_unknown_letters():
    assert pad(b"ACG", circular=False) == b"N" * 50 + b"ACG" + b"N" * 50


@settings(max_examples=500)
@given(st.text("AC", min_size=1, max_size=14).map(str.encode))
def test_origin_starts_the_least_rotation(letters):
    rotations = [letters[at:] + letters[:at] for at in range(len(letters))]
    assert rotations[origin(letters)] == min(rotations)


def test_letters_become_codes():
    assert encode(tidy("1 acgt U\u00a0nRx")).tolist() == [0, 1, 2, 3, 3, 4, 4, 4]
