"""Tables as columns, and as tab-separated text that is safe to open in a spreadsheet."""

import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np
from numpy.typing import NDArray

from rbpkit.io.text import create_text

if TYPE_CHECKING:
    import pandas as pd

Columns = Mapping[str, NDArray[Any]]  # text columns have dtype object

MISSING = "NA"
_FORMULA_STARTS = ("=", "+", "-", "@")
_NEEDS_QUOTES = re.compile(r'["\t\r\n]|[,; ]=')  # an import may also split at , ; or space

log = logging.getLogger(__name__)


def text_column(values: Iterable[str]) -> NDArray[np.object_]:
    return np.array(list(values), dtype=object)


def data_frame(blocks: Iterable[Columns]) -> "pd.DataFrame":
    """Stack blocks of rows. There must be at least one block."""
    import pandas as pd

    blocks = list(blocks)
    return pd.DataFrame(
        {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    )


class Escaper:
    """Keeps users' names from being run as formulas, and says so the first time."""

    def __init__(self) -> None:
        self._told = False

    def __call__(self, name: str) -> str:
        cell = "'" + name if name.lstrip().startswith(_FORMULA_STARTS) else name
        if _NEEDS_QUOTES.search(cell):
            cell = '"' + cell.replace('"', '""') + '"'
        if cell != name and not self._told:
            self._told = True
            log.warning("Names are escaped to stay text in a spreadsheet: %r is %s", name, cell)
        return cell


class TableWriter:
    """Writes blocks of rows under one header. The first column holds the user's names."""

    def __init__(self, file: TextIO, escape: Escaper | None = None) -> None:
        self._file, self._escape, self._has_header = file, escape or Escaper(), False

    def write(self, block: Columns) -> None:
        if not self._has_header:
            self._file.write("\t".join(block) + "\n")
            self._has_header = True
        (_, first), *rest = block.items()
        if names := first.tolist():
            escaped = {name: self._escape(name) for name in dict.fromkeys(names)}
            cells = [_cells(heading, values) for heading, values in rest]
            rows = zip(map(escaped.__getitem__, names), *cells, strict=True)
            self._file.write("\n".join(map("\t".join, rows)) + "\n")


def write_frame(frame: "pd.DataFrame", output: Path | TextIO) -> None:
    with create_text(output) if isinstance(output, Path) else nullcontext(output) as file:
        TableWriter(file).write({str(name): each.to_numpy() for name, each in frame.items()})


def _cells(heading: str, values: NDArray[Any]) -> list[str]:
    if values.dtype == object:
        return [MISSING if text is None else text for text in values.tolist()]
    if values.dtype.kind != "f":
        return list(map(repr, values.tolist()))
    if heading.endswith("p_value"):
        texts = list(map("{:.3g}".format, values.tolist()))
    else:
        thousandths = np.nan_to_num(values.astype(float) * 1_000).round().astype(np.int64)
        texts = list(map(_three_decimals, thousandths.tolist()))
    for row in np.flatnonzero(np.isnan(values)).tolist():
        texts[row] = MISSING
    return texts


@lru_cache(maxsize=1 << 16)  # scores take a few thousand values, over and over
def _three_decimals(thousandths: int) -> str:
    return f"{thousandths / 1_000:.3f}"
