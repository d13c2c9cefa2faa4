import shutil

import pytest
from helpers import DATA, random_rna, toy_pair, toy_table
from hypothesis import HealthCheck, settings

import rbpkit
from rbpkit.prediction.model import SHIPPED

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the public data is absent: set RBPKIT_DATA")
    return DATA


@pytest.fixture(scope="session")
def toy_windows(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "windows.tsv"
    path.write_text(toy_table())
    return path


@pytest.fixture(scope="session")
def toy_model(toy_windows):
    folder = toy_windows.with_name("model")
    rbpkit.train(windows=toy_windows, output=folder, epochs=12, threads=1)
    return folder


@pytest.fixture(scope="session")
def hairpins(tmp_path_factory):
    return toy_pair(tmp_path_factory.mktemp("sets") / "STEM")


@pytest.fixture(scope="session")
def crbpsa_model(hairpins, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crbpsa")
    background = random_rna(2_000)
    rbpkit.train(**hairpins, architecture="crbpsa", background=background, epochs=8, output=folder)
    return folder


@pytest.fixture
def model_copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")
