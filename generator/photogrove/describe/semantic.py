"""What a photo shows: DINOv2-small's class token, in onnxruntime."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photogrove.describe.model_cache import SIDE, prepare_model


def describe_semantic(sample: Image.Image, model_folder: Path | None) -> NDArray[np.float32]:
    """(384,), of length 1. Photos run one at a time: in a batch they would share 8-bit scales."""
    [token] = _start_session(model_folder).run(None, {"pixels": model_input(sample)})
    return np.asarray(token.ravel() / np.linalg.norm(token), np.float32)


def model_input(sample: Image.Image) -> NDArray[np.uint8]:
    """The whole photo, squeezed into a square: a crop could cut off its subject."""
    return np.asarray(sample.resize((SIDE, SIDE), Image.Resampling.BICUBIC))


@cache
def _start_session(model_folder: Path | None) -> Any:
    model = prepare_model(model_folder)
    # onnxruntime reports its use to Microsoft, unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # there is a worker for each core
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
