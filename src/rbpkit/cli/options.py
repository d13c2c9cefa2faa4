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
WindowTable = Annotated[
    Path | None, Parameter(help="Tab-separated table with the columns rbps and sequence.")
]
Positives = Annotated[Path | None, Parameter(help="In place of a table: FASTA of bound windows.")]
Negatives = Annotated[Path | None, Parameter(help="FASTA of unbound windows.")]
Backbone = Annotated[str, Parameter(help="Hub name or folder of the dnabert descriptor's model.")]
Sets = Annotated[Path, Parameter(help="Folder with SET/positive.fa and SET/negative.fa.")]
SetNames = Annotated[list[str] | None, Parameter(help="Only these sets, such as WTAP,QKI.")]
