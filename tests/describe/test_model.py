"""The real model: its vectors, and the ways in which it arrives."""

import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from PIL import Image

from photogrove.describe import model_cache
from photogrove.describe.descriptor import load_descriptor
from photogrove.describe.semantic import class_token
from photogrove.describe.weights import FILE_NAME, REVISION, find_weights
from photogrove.errors import PhotogroveError, UsageError

# Thousandths: how the unit class token starts in transformers' Dinov2Model, for the test's picture.
REFERENCE = {
    (
        98,
        126,
    ): "-32 23 -9 -60 28 -18 18 -20 68 80 -23 23 -35 -5 -9 -35 -46 -29 -54 40 107 -49 73 -5",
    (
        126,
        98,
    ): "-32 20 -11 -60 33 -23 27 -24 64 91 -23 24 -14 9 -7 -46 -34 -34 -57 44 102 -37 69 -5",
}

LOAD = """
import sys
from pathlib import Path
from photogrove import PhotogroveError
from photogrove.describe import descriptor, model_cache

model_cache.user_cache_path = lambda *names, **options: Path(sys.argv[1])
try:
    descriptor.load_descriptor("semantic")
except PhotogroveError as error:
    sys.exit(str(error))
print(*sys.modules)
"""


@pytest.fixture(scope="module")
def weights():
    return find_weights(None)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(
        model_cache, "user_cache_path", lambda *names, **options: tmp_path / "cache"
    )
    return tmp_path / "cache"


@pytest.fixture
def hub():
    """A stand-in on loopback. It sends each of its `bodies` in turn, and then refuses."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = server.bodies[0] if server.bodies else b""
            self.send_response(200 if body else 403)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", '"weights"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if self.path.endswith(FILE_NAME) and server.bodies:
                self.wfile.write(server.bodies.pop(0))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies = []
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def load_on_a_fresh_machine(home, hub, **variables):
    variables |= {
        "HF_HOME": str(home / "hub"),
        "HF_HUB_CACHE": str(home / "hub"),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "no_proxy": "127.0.0.1",
    }
    command = [sys.executable, "-c", LOAD, home / "cache"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize("shape", REFERENCE)
def test_tokens_match_the_reference(shape):
    y, x = np.indices(shape)
    pixels = np.stack([2 * x, 2 * y, 255 * ((x - 40) ** 2 + (y - 50) ** 2 < 900)], axis=-1)
    expected = np.array(REFERENCE[shape].split(), float) / 1000
    token = class_token(Image.fromarray(pixels.astype(np.uint8)), None)[: len(expected)]
    assert np.linalg.norm(token - expected) < 0.3 * np.linalg.norm(expected)


def test_one_good_download_serves_for_ever(tmp_path, hub, weights):
    hub.bodies = [b"damaged", weights.read_bytes()]
    first = load_on_a_fresh_machine(tmp_path, hub, TQDM_POSITION="-1")  # a bar without a terminal
    assert (first.returncode, hub.bodies) == (0, [])
    assert "88.2M" in first.stderr

    shutil.rmtree(tmp_path / "hub")
    later = load_on_a_fresh_machine(tmp_path, hub)
    assert (later.returncode, later.stderr) == (0, "")
    assert not {"huggingface_hub", "numpy", "onnx", "onnxruntime"} & set(later.stdout.split())


@pytest.mark.parametrize(
    ("bodies", "variables", "advice"),
    [
        ([], {"HF_HUB_OFFLINE": "1"}, "--model-folder"),
        ([], {}, "--model-folder"),
        ([b"damaged"] * 2, {}, "its hash differs"),
    ],
)
def test_a_failed_download_gets_one_line(tmp_path, hub, bodies, variables, advice):
    hub.bodies = list(bodies)
    result = load_on_a_fresh_machine(tmp_path, hub, **variables)
    [line] = result.stderr.strip().splitlines()
    assert advice in line
    assert not list(tmp_path.glob("cache/*.onnx"))


def test_a_folder_replaces_the_hub_and_a_damaged_model_is_made_again(cache, weights, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    load_descriptor("semantic", weights.parent)
    [model] = cache.glob("*.onnx")
    intact = model.read_bytes()
    model.write_bytes(intact[:-5000] + bytes(5000))
    assert model_cache.prepare_model(weights.parent).read_bytes() == intact


def test_a_wrong_folder_is_named(cache, tmp_path, weights):
    with pytest.raises(UsageError, match=f"holds no {FILE_NAME}"):
        load_descriptor("semantic", tmp_path)
    (tmp_path / FILE_NAME).write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(UsageError, match="is cut short, or is another model"):
        load_descriptor("semantic", tmp_path)
    os.truncate(tmp_path / FILE_NAME, weights.stat().st_size)
    with pytest.raises(UsageError, match="its hash differs"):
        load_descriptor("semantic", tmp_path)


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.write_text("a file is in the way")
    with pytest.raises(PhotogroveError, match="cannot prepare the semantic model in"):
        load_descriptor("semantic")


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(UsageError, match=r'pip install "\.\[semantic\]"'):
        load_descriptor("semantic")
