import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import rbpkit
from rbpkit.cli.options import Circular, Input, ModelFolder, Rbp, Threads
from rbpkit.core.defaults import MAX_P

log = logging.getLogger(__name__)


def scan(
    input: Input,
    /,
    *,
    circular: Circular = False,
    rbp: Rbp = None,
    model: ModelFolder = None,
    max_p: float = MAX_P,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    threads: Threads = None,
    stride: int = 1,
) -> None:
    """Find which proteins bind each RNA, and where.

    Args:
        max_p: Report positions that at most this share of ordinary transcript positions match.
        output: Folder for sites.tsv, summary.tsv and run.json; else sites go to standard output.
        stride: With a CRBPSA model, score only every so many positions.
    """
    output = None if output == Path("-") else output
    with _counter(sys.stderr.isatty() and output is not None) as progress:
        result = rbpkit.scan(
            input,
            circular=circular,
            rbp=rbp,
            model=model,
            max_p=max_p,
            output=output or sys.stdout,
            threads=threads,
            stride=stride,
            keep_tables=False,
            progress=progress,
        )
    if output is not None:
        done = "{sites:,} sites in {records:,} record(s); chance alone gives {expected_sites:,.0f}"
        log.info("%s. Start with %s", done.format(**result.run["counts"]), output / "summary.tsv")


@contextmanager
def _counter(shown: bool) -> Iterator[Callable[[int], None] | None]:
    if not shown:
        yield None
        return
    from rich.console import Console

    with Console(stderr=True).status("Scanning") as status:
        yield lambda done: status.update(f"Scanned {done:,} nt")
