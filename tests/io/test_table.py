import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rbpkit.io.table import TableWriter, text_column


def written(*blocks):
    file = io.StringIO(newline="")
    writer = TableWriter(file)
    for block in blocks:
        writer.write(block)
    return file.getvalue()


def test_formats_and_one_header():
    block = {
        "id": text_column("ab"),
        "n": np.array([10**9, 2]),
        "score": np.array([-0.0001, np.nan], "f4"),
        "p_value": np.array([1.23456e-5, 0.5]),
        "flag": np.array([True, False]),
    }
    rows = "a\t1000000000\t0.000\t1.23e-05\tTrue\nb\t2\tNA\t0.5\tFalse\n"
    assert written(block, block) == "id\tn\tscore\tp_value\tflag\n" + rows * 2


@given(st.text("=+-@\"',;\t\n a1", min_size=1))
def test_a_name_stays_one_cell_of_text(name):
    text = written({"id": text_column([name]), "n": np.array([1])})
    _, (cell, number) = csv.reader(io.StringIO(text, newline=""), delimiter="\t")
    assert cell in (name, "'" + name)
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert number == "1"


def test_escaping_is_told_once_and_spares_ordinary_names(caplog):
    names = ["=1+1", 'a"b', "chr1:5-9(+)|x,y", "@x"]
    lines = written({"id": text_column(names)}).splitlines()
    assert lines[1:] == ["'=1+1", '"a""b"', "chr1:5-9(+)|x,y", "'@x"]
    assert len(caplog.messages) == 1
