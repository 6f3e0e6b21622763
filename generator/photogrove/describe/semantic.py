"""What a photo shows: DINOv2-small's class token, in onnxruntime."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photogrove.describe.model_cache import prepare_model
from photogrove.describe.patches import cut_patches
from photogrove.describe.signature import describe_signature

# To the model, a smaller copy of a photo is as far away as another photo of its subject.
_SIGNATURE_WEIGHT = 0.4


def describe_semantic(sample: Image.Image, model_folder: Path | None) -> NDArray[np.float32]:
    """(512,): the class token, then the signature that lets copies stack."""
    parts = class_token(sample, model_folder), _SIGNATURE_WEIGHT * describe_signature(sample)
    return np.concatenate(parts, dtype=np.float32)


def class_token(sample: Image.Image, model_folder: Path | None) -> NDArray[np.float32]:
    """(384,), of length 1. Photos run one at a time: in a batch they would share 8-bit scales."""
    [token] = _start_session(model_folder).run(None, cut_patches(sample))
    return np.asarray(token.ravel() / np.linalg.norm(token), np.float32)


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
