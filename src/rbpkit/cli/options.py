"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Input = Annotated[
    Path,
    Parameter(
        help="FASTA file of RNA or DNA, plain or compressed; - reads standard input.",
    ),
]
Circular = Annotated[
    bool, Parameter(help="Each RNA is a circle, whose two ends meet at the back-splice junction.")
]
Rbp = Annotated[
    list[str] | None,
    Parameter(help="Only these symbols, aliases or tracks, such as HuR,QKI,PUM2.eclip."),
]
ModelFolder = Annotated[
    Path | None, Parameter(help="A folder from 'rbpkit train', in place of the shipped model.")
]
Threads = Annotated[int | None, Parameter(help="Threads to use; all granted CPUs by default.")]
