"""The base install, as users get it, in a clean environment."""

import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, read_table


def call(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def wheel(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)  # by way of the sdist
    return next(tmp_path.glob("dist/*.whl"))


def git_url(tmp_path):
    """A repository of the working tree, so that what git ignores is missing here too."""
    clone = tmp_path / "clone"
    for name in call("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        call("git", *arguments, cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_base_install_scans_from_another_folder(source, tmp_path):
    environment = tmp_path / "environment"
    call(sys.executable, "-m", "venv", environment)
    call(environment / "bin/pip", "install", source(tmp_path))
    command = environment / "bin/rbpkit"
    (tmp_path / "in.fa").write_text("ACUAAC" * 5)

    assert "QKI" in set(read_table(call(command, "scan", "in.fa", cwd=tmp_path)).rbp)
    assert not list(environment.glob("lib/*/site-packages/torch"))
    assert sum(path.lstat().st_size for path in environment.rglob("*")) < 500_000_000

    with pytest.raises(subprocess.CalledProcessError) as refused:
        call(command, "train", "--windows", "in.fa", "-o", "model", cwd=tmp_path)
    assert refused.value.returncode == 2
    assert refused.value.stderr.endswith('pip install ".[train]"\n')
    assert "Traceback" not in refused.value.stderr
