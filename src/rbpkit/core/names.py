"""Names of tracks."""

import re
from dataclasses import dataclass

USER_SOURCE = "user"

# These names head columns and fill cells unescaped, and --rbp splits at commas.
_RBP = re.compile(r"\w[\w .+/()-]{0,99}")
_SOURCE = re.compile(r"\w{1,100}")


@dataclass(frozen=True, order=True)
class TrackName:
    """`PUM2.eclip`: a protein, and the source of the experiments that saw it."""

    rbp: str
    source: str

    def __post_init__(self) -> None:
        if not (_RBP.fullmatch(self.rbp) and _SOURCE.fullmatch(self.source)):
            raise ValueError(f"{str(self)[:100]!r} cannot name a track")

    def __str__(self) -> str:
        return f"{self.rbp}.{self.source}"
