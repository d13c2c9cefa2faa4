import pytest
from helpers import random_rna

from rbpkit import InputError
from rbpkit.datasets.window_table import read_window_table
from rbpkit.datasets.windows import Windows

RNA = random_rna(101)
CLEAN = f"fold\tsequence\trbps\ntrain\t{RNA}\tB,A\nvalid\t{RNA}\t\ntest\t{RNA}\tB\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "windows.tsv").write_bytes(text.encode())
        return Windows.of(read_window_table(tmp_path / "windows.tsv"))

    return read


SAVED_AS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
    "from R": CLEAN.replace("\t\n", "\tNA\n").replace("B,A", '"B,A"'),
    "trimmed": CLEAN.replace("\t\n", "\n"),
    "typed": CLEAN.replace("fold", "Fold ").replace("train", "Train").replace(",", ", "),
    "dna": CLEAN.replace(RNA, RNA.replace("U", "T").lower()),
    "header repeated": CLEAN + "fold\tsequence\trbps\n",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_saved_forms(read, text):
    windows = read(text)
    assert list(map(str, windows.tracks)) == ["A.user", "B.user"]
    assert windows.labels.tolist() == [[True, True], [False, False], [False, True]]
    assert windows.background.tolist() == [False, True, False]
    assert windows.folds.tolist() == [0, 1, 2]
    assert windows.letters.tolist() == [RNA.encode()] * 3


def test_a_window_speaks_only_of_its_own_source(read):
    rows = [("x", "A"), ("x", "B"), ("x", ""), ("y", "A"), ("y", "")]
    lines = [f"{source}\t{rbps}\ttrain\t{RNA}\n" for source, rbps in rows]
    windows = read("source\trbps\tfold\tsequence\n" + "".join(lines))
    assert list(map(str, windows.tracks)) == ["A.x", "A.y", "B.x"]
    assert [each.nonzero()[0].tolist() for each in windows.classes(0)] == [[0], [2], [1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (CLEAN.replace("\t", ","), "line 1: .*tab-separated"),
        (CLEAN.replace("valid", "dev"), "line 3: the fold"),
        (CLEAN.replace(RNA, RNA[1:], 1), "sequence 1 has 100 nt, but most have 101"),
        (CLEAN.replace(RNA, "E" * 101), "line 2: .*not RNA"),
        (CLEAN.replace("B,A", "=A1"), "line 2: .*cannot name a track"),
        (CLEAN.replace("B,A", "B\tA"), "line 2: more cells"),
        (CLEAN.replace("B,A", "b"), "several cases"),
        (CLEAN + "x" * 200_000, "line 5: over the limit"),
    ],
    ids=range(9),
)
def test_bad_tables(read, text, message):
    with pytest.raises(InputError, match=f"windows.tsv.*{message}"):
        read(text)
