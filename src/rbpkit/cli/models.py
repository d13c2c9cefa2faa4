import sys

from rbpkit.cli.options import ModelFolder, Rbp


def models(*, rbp: Rbp = None, model: ModelFolder = None) -> None:
    """List the tracks, their aliases and their held-out accuracy."""
    from rbpkit.api.models import track_columns
    from rbpkit.io.table import TableWriter

    TableWriter(sys.stdout).write(track_columns(rbp, model))
