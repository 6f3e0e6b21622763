"""The semantic model, assembled once and kept in the user's cache directory."""

import zlib
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from photogrove.describe.weights import find_weights
from photogrove.errors import PhotogroveError, UsageError

_GRAPH = "dinov2-small-2"  # count up, with the descriptor's revision, when the graph changes
_EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "safetensors")


def prepare_model(folder: Path | None) -> Path:
    """The ONNX file. If it is not cached, its weights come from `folder`, or else from the hub."""
    if not all(map(find_spec, _EXTRA)):
        raise UsageError(
            'semantic needs an extra: in your clone of photogrove, pip install ".[semantic]"'
        )
    cache = user_cache_path("photogrove", appauthor=False)
    try:
        return _find_intact(cache) or _assemble_once(cache, folder)
    except OSError as error:
        raise PhotogroveError(f"cannot prepare the semantic model in {cache}: {error}") from error


def _find_intact(cache: Path) -> Path | None:
    models = cache.glob(f"{_GRAPH}-*.onnx")
    return next((model for model in models if model.name == _name(model.read_bytes())), None)


def _name(model: bytes) -> str:
    """With a checksum, as a damaged model could give wrong vectors without a sign."""
    return f"{_GRAPH}-{zlib.crc32(model):08x}.onnx"


def _assemble_once(cache: Path, folder: Path | None) -> Path:
    """All the workers of a fresh machine come here together: one works, and the others wait."""
    from filelock import FileLock
    from safetensors.numpy import load_file

    from photogrove.describe.dinov2 import assemble

    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / f"{_GRAPH}.lock"):
        if ready := _find_intact(cache):
            return ready
        model = assemble(load_file(find_weights(folder)))
        partial = cache / f"{_GRAPH}.partial"
        partial.write_bytes(model)
        return partial.replace(cache / _name(model))
