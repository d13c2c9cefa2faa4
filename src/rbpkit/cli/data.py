import logging
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

import rbpkit
from rbpkit.cli.options import SetNames, Sets
from rbpkit.core.defaults import SETS_URL

log = logging.getLogger(__name__)

data = App(name="data", help="Download the 37 circRNA sets, or turn sets into a window table.")


@data.command
def download(
    *, output: Annotated[Path, Parameter(alias="-o")], rbp: SetNames = None, url: str = SETS_URL
) -> None:
    """Download the 37 circRNA sets and check them. Repeat the command to resume it.

    Args:
        output: Folder for SET/positive.fa and SET/negative.fa.
        url: Where SET/positive and SET/negative are served; the authors' pinned commit by default.
    """
    names = rbpkit.data.download(output, rbp=rbp, url=url)
    log.info("%d set(s) are in %s, with the right checksums.", len(names), output)


@data.command
def table(
    sets: Sets,
    /,
    *,
    rbp: SetNames = None,
    seed: int = 0,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
) -> None:
    """Make one window table from sets: each distinct window once, in a grouped split.

    Args:
        seed: Of the split.
        output: The file to write; else standard output.
    """
    rbpkit.data.table(sets, rbp=rbp, seed=seed, output=output or sys.stdout)
