import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from helpers import fasta, random_rna, read_table, run, toy_pair

import rbpkit
from rbpkit.datasets import circrna37

FILES = {
    f"/{name}/{side}": fasta({side: random_rna(101, name + side)}).encode()
    for name in ("WTAP", "HUR")
    for side in circrna37.CLASSES
}


@pytest.fixture
def server():
    """Serves `files`, but first answers each of `faults` once."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            body = self.server.files.get(self.path, b"")
            fault = self.server.faults.pop(self.path, None)
            self.send_response(503 if fault == "busy" else 200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write({"cut": body[:20], "altered": body.lower()}.get(fault, body))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.asked = dict(FILES), {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def pinned(monkeypatch):
    sums = {}
    for path, content in FILES.items():
        _, name, side = path.split("/")
        sums.setdefault(name, {})[side] = circrna37.checksum(content)
    monkeypatch.setattr(circrna37, "checksums", lambda: sums)


@pytest.mark.usefixtures("pinned")
@pytest.mark.parametrize("fault", ["cut", "altered"])
def test_a_bad_download_leaves_nothing_and_is_resumed(server, tmp_path, fault):
    server.faults = {"/WTAP/positive": "busy", "/HUR/negative": fault}
    options = {"rbp": "WTAP,ELAVL1", "url": server.url}
    with pytest.raises(rbpkit.InputError, match="HUR/negative"):
        rbpkit.data.download(tmp_path, **options)
    assert [path.name for path in (tmp_path / "HUR").iterdir()] == ["positive.fa"]
    server.asked.clear()
    assert rbpkit.data.download(tmp_path, **options) == ["WTAP", "HUR"]
    assert server.asked == ["/HUR/negative"]
    assert {path: (tmp_path / f"{path[1:]}.fa").read_bytes() for path in FILES} == FILES


def test_a_users_own_file_is_not_replaced(server, tmp_path):
    mine = toy_pair(tmp_path / "WTAP", 3)["positives"]
    before = mine.read_text()
    done = run("data", "download", "-o", tmp_path, "--rbp", "WTAP", "--url", server.url)
    assert (done.returncode, mine.read_text()) == (2, before)


def test_the_pinned_checksums_are_those_of_the_37_sets(server, data, tmp_path):
    paths = data.glob("circrna37/sets/*/*.fa.gz")
    server.files = {
        f"/{p.parent.name}/{p.name[:-6]}": gzip.decompress(p.read_bytes()) for p in paths
    }
    assert run("data", "download", "-o", tmp_path, "--url", server.url).returncode == 0
    assert len(list(tmp_path.glob("*/*.fa"))) == 74


def test_sets_become_one_table_without_a_leak(tmp_path):
    toy_pair(tmp_path / "sets/HUR", 100)
    toy_pair(tmp_path / "sets/Mine", 60)  # its positives are the first 60 of HUR's
    assert run("data", "table", tmp_path / "sets", "-o", tmp_path / "windows.tsv").returncode == 0
    table = read_table((tmp_path / "windows.tsv").read_text())
    counts = table.rbps.fillna("").value_counts().to_dict()
    assert counts == {"ELAVL1,Mine": 60, "ELAVL1": 40, "": 140}
    assert set(table.fold) == {"train", "valid", "test"}
    findings = rbpkit.audit(windows=tmp_path / "windows.tsv").set_index("check")
    assert findings.value["shared_kmers"] == findings.value["duplicates"] == 0
