import re

import numpy as np
import pytest
from helpers import ROOT

import rbpkit

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_python_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    exec(code, names)
    assert names["result"].summary.rbp[0] == "QKI"
    assert names["result"].sites.spans_junction.any()


def test_the_model_card_lists_the_shipped_accuracy():
    card = (ROOT / "docs/model-card.md").read_text()
    listed = re.findall(r"^\| (\w+\.\w+) \| \d+ \| ([\d.]+) \| ([\d.]+) \|$", card, re.MULTILINE)
    tracks = rbpkit.models()
    assert [track for track, *_ in listed] == tracks.track.tolist()
    aucs = np.array([figures for _, *figures in listed], float)
    np.testing.assert_allclose(aucs, tracks[["auc_vs_background", "auc_vs_other_rbps"]], atol=6e-4)
