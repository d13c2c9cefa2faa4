"""Figures that compare methods, from the table of benchmark runs."""

import numpy as np
import pandas as pd

from rbpkit.report.figures import Axes, Figure, new_figure

LABELS = {
    "crbpsa": "CRBPSA, pairing matrix",
    "knfp": "CRBPSA, KNFP",
    "circrna2vec": "CRBPSA, CircRNA2Vec",
    "dnabert": "CRBPSA, DNABERT",
    "scanner": "Scanner",
    "kmer": "k-mer regression",
}


def by_set_figure(runs: pd.DataFrame) -> Figure:
    """Each method's AUC on each set, with its bootstrap interval."""
    sets, methods = list(dict.fromkeys(runs.set)), _methods(runs)
    figure, (axes,) = new_figure(max(6.5, 1 + 0.5 * len(sets)), 4)
    for place, method in enumerate(methods):
        own = runs[runs.method == method]
        x = (
            np.array([sets.index(name) for name in own.set])
            + (place + 0.5) * 0.6 / len(methods)
            - 0.3
        )
        axes.vlines(x, own.auc_low, own.auc_high, color=_colour(method))
        axes.plot(x, own.auc, "o", color=_colour(method), label=LABELS[method])
    axes.set_xticks(range(len(sets)), sets, rotation=45 if len(sets) > 6 else 0)
    axes.set_xlim(-0.5, len(sets) - 0.5)
    return _finished(figure, axes, "Test AUC, with 95% interval")


def by_seed_figure(runs: pd.DataFrame) -> Figure:
    """Each method's AUC on one set, seed by seed."""
    figure, (axes,) = new_figure(6.5, 4)
    for method in _methods(runs):
        own = runs[runs.method == method].sort_values("seed")
        axes.plot(own.seed, own.auc, "o-", color=_colour(method), label=LABELS[method])
    axes.set(xlabel="Seed", xticks=sorted(set(runs.seed)))
    return _finished(figure, axes, f"Test AUC on {runs.set.iloc[0]}")


def _methods(runs: pd.DataFrame) -> list[str]:
    return [method for method in LABELS if method in set(runs.method)]


def _colour(method: str) -> str:
    return f"C{list(LABELS).index(method)}"


def _finished(figure: Figure, axes: Axes, measure: str) -> Figure:
    axes.axhline(0.5, color="grey", linestyle=":")
    axes.set_ylabel(measure)
    axes.set_ylim(top=1)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure
