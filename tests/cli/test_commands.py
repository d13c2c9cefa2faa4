import gzip
import hashlib
import json
import os
import resource
import signal
import subprocess

import pandas as pd
import pytest
from helpers import COMMAND, fasta, random_rna, read_table, run

import rbpkit
from rbpkit.prediction.model import SHIPPED

RNAS = {"first": random_rna(400, 1) + "ACUAAC" * 4, "second": random_rna(90, 2)}
LARGE = fasta({f"rna{seed}": random_rna(10_000, seed) for seed in range(100)})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "in.fa").write_text(fasta(RNAS))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_same(text, frame):
    pd.testing.assert_frame_equal(read_table(text), frame, check_dtype=False, atol=6e-4, rtol=6e-3)


def test_scan_writes_what_python_returns(folder):
    assert run("scan", "in.fa", "--circular", "-o", "out").stdout == ""
    expected = rbpkit.scan(RNAS, circular=True)
    assert sorted(contents(folder / "out")) == ["run.json", "sites.tsv", "summary.tsv"]
    sites = (folder / "out/sites.tsv").read_text()
    assert sites.startswith(
        "rna\tstart\tend\trbp\tsource\tsummit\tscore\tp_value\tspans_junction\tbases\t"
    )
    assert_same(sites, expected.sites)
    assert_same((folder / "out/summary.tsv").read_text(), expected.summary)
    record = json.loads((folder / "out/run.json").read_text())
    manifest = (SHIPPED / "model.json").read_bytes()
    assert record["model"]["sha256"] == hashlib.sha256(manifest).hexdigest()
    assert record["versions"]["rbpkit"] == run("--version").stdout.strip()
    assert record["options"]["circular"] is True
    assert record["counts"]["nucleotides"] == 514
    assert record["counts"]["sites"] == len(expected.sites) > 0
    for piped in (fasta(RNAS).encode(), gzip.compress(fasta(RNAS).encode())):
        printed = subprocess.check_output([*COMMAND, "scan", "-", "--circular"], input=piped)
        assert printed.decode() == sites


def test_score_and_models_print_what_python_returns(folder):
    printed = run("score", "in.fa", "--rbp", "hur,QKI.circ").stdout
    assert printed.startswith("id\tELAVL1.circ\tELAVL1.eclip\tQKI.circ\n")
    assert_same(printed, rbpkit.score(RNAS, rbp=["HuR", "qki.circ"]))
    assert_same(run("models", "--rbp", "HuR").stdout, rbpkit.models(rbp="HuR"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scan missing.fa", "missing.fa: No such file"),
        ("scan ACGU", "ACGU: No such file"),
        ("scan", "INPUT"),
        ("scan in.fa --max-p 0", "--max-p"),
        ("scan in.fa --max-p nan", "--max-p"),
        ("scan in.fa --max-p much", "much"),
        ("scan in.fa --threads 0", "--threads"),
        ("scan in.fa --circ", "--circ"),
        ("scan --circ in.fa", "--circ"),
        ("scan in.fa -o in.fa", "cannot write"),
        ("score in.fa --rbp HNRNPA1", "rbpkit train"),
        ("models --model nowhere", "no model.json"),
        ("scna in.fa", "scan"),
    ],
)
def test_bad_usage_gets_status_2_and_one_message(folder, arguments, message):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_names_stay_text_in_both_tables_and_that_is_said_once(folder):
    (folder / "in.fa").write_text(fasta({"=1+1": RNAS["first"], '"β"': RNAS["first"]}))
    done = run("scan", "in.fa", "-o", "out", env=os.environ | {"LC_ALL": "C"})
    assert done.stderr.count("spreadsheet") == 1
    for name in ("sites.tsv", "summary.tsv"):
        table = read_table((folder / "out" / name).read_text())
        assert table.rna.unique().tolist() == ["'=1+1", '"β"']


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


def test_a_failed_run_leaves_the_earlier_result(folder):
    run("scan", "in.fa", "-o", "out")
    earlier = contents(folder / "out")
    (folder / "large.fa").write_text(LARGE)
    (folder / "cut.fa.gz").write_bytes(gzip.compress(LARGE.encode())[:-1_000])
    for output in ("out", "new"):
        assert run("scan", "cut.fa.gz", "-o", output).returncode == 2
        assert run("scan", "large.fa", "-o", output, preexec_fn=full_disk).returncode == 2
    assert contents(folder / "out") == earlier
    assert not (folder / "new").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_leaves_the_earlier_result(folder, stop):
    run("scan", "in.fa", "-o", "out")
    earlier = contents(folder / "out")
    with subprocess.Popen(
        [*COMMAND, "scan", "-", "-o", "out", "--threads", "2"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than it reads ahead, and the input stays open: it has begun to write, and cannot end.
        process.stdin.write(LARGE.encode() * 3)
        process.stdin.flush()
        assert any(path.stat().st_size for path in folder.glob("out/.sites*"))
        process.send_signal(stop)
        assert process.wait(60) == (-stop if stop == signal.SIGKILL else 130)
        assert b"Traceback" not in process.stderr.read()
    left = contents(folder / "out")
    if stop == signal.SIGKILL:
        left = {name: content for name, content in left.items() if not name.endswith(".partial")}
    assert left == earlier


@pytest.mark.parametrize("arguments", ["scan large.fa", "score large.fa", "models"])
def test_a_closed_pipe_is_quiet(folder, arguments):
    (folder / "large.fa").write_text(LARGE)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments.split()], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_scan_leaves_no_telemetry_in_the_home_folder(folder):
    home = folder / "home"
    home.mkdir()
    assert run("scan", "in.fa", env={"HOME": str(home)}).returncode == 0
    assert not list(home.iterdir())


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_threads_follow_the_cpus_granted(folder):
    one_cpu = {min(os.sched_getaffinity(0))}
    run("scan", "in.fa", "-o", "out", preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert json.loads((folder / "out/run.json").read_text())["options"]["threads"] == 1
