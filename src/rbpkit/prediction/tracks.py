"""Tracks, and choosing them by name."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rbpkit.core.errors import InputError
from rbpkit.core.names import TrackName
from rbpkit.prediction.calibration import Calibration
from rbpkit.prediction.symbols import ALIASES, OTHER_RBPS, canonical

Names = str | Iterable[str] | None  # each string may hold several, separated by commas


@dataclass(frozen=True)
class Track:
    """One protein as one source of experiments saw it."""

    name: TrackName
    output: int  # its column in the network's scores
    calibration: Calibration
    train_windows: int
    held_out: dict[str, float | None]


def listed(names: str | Iterable[str]) -> list[str]:
    strings = [names] if isinstance(names, str) else names
    return [name.strip() for each in strings for name in each.split(",") if name.strip()]


def select(tracks: Sequence[Track], names: Names) -> list[Track]:
    """The tracks of these symbols, aliases or track names, in the order asked for; all for None."""
    return [tracks[index] for index in select_names([track.name for track in tracks], names)]


def select_names(tracks: Sequence[TrackName], names: Names) -> list[int]:
    """As `select`, but from names to their indices."""
    if names is None:
        return list(range(len(tracks)))
    wanted = listed(names)
    if not wanted:
        raise InputError("--rbp is empty. Name a protein, or leave it out to get them all.")
    by_symbol: dict[str, list[TrackName]] = {}
    for track in tracks:
        by_symbol.setdefault(canonical(track.rbp), []).append(track)
    chosen = dict.fromkeys(track for name in wanted for track in _matching(by_symbol, name))
    return [tracks.index(track) for track in chosen]


def _matching(by_symbol: dict[str, list[TrackName]], name: str) -> list[TrackName]:
    if whole := by_symbol.get(canonical(name)):
        return whole
    rbp, _, source = name.rpartition(".")
    if siblings := by_symbol.get(canonical(rbp)):
        if exact := [track for track in siblings if track.source.lower() == source.lower()]:
            return exact
        raise InputError(f"there is no track {name!r}. Use {' or '.join(map(str, siblings))}.")
    cure = "'rbpkit models' lists the tracks, and 'rbpkit train' makes one from CLIP data."
    symbol = canonical(rbp or name)
    if symbol in OTHER_RBPS or symbol in ALIASES:
        raise InputError(f"{symbol} is a real protein, but it has no track here. {cure}")
    spellings = {
        spelling.upper(): tracks[0].rbp
        for known, tracks in by_symbol.items()
        for spelling in (known, *ALIASES.get(known, ()))
    }
    near = dict.fromkeys(spellings[each] for each in difflib.get_close_matches(symbol, spellings))
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise InputError(f"there is no track for {name!r}.{hint} {cure}")
