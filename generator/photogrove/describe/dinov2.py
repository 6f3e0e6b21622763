"""DINOv2-small (Oquab et al. 2023) as an ONNX graph, assembled from its published weights.

The graph takes the patches of one photo and gives its class token. It is written with onnxruntime's
fused operators, so that a worker has nothing to optimise when it starts.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from photogrove.describe.patches import GRIDS, PATCH

Floats = NDArray[np.floating[Any]]

_WIDTH, _HEADS, _LAYERS, _TRAINED_GRID = 384, 6, 12, 37
_MEAN, _DEVIATION = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
_FUSED = "com.microsoft"

# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Weights of 7 bits cannot overflow that.
_LARGEST_WEIGHT = 63


def assemble(weights: Mapping[str, Floats]) -> bytes:
    """The model from the inputs that `cut_patches` gives, to `token`, of shape (1, 1, 384)."""
    graph = _Graph(weights)
    tokens = graph.embed("patches", "grid")
    for layer in range(_LAYERS):
        tokens = graph.encode(tokens, f"encoder.layer.{layer}", last=layer == _LAYERS - 1)
    graph.nodes.append(
        helper.make_node("Identity", [graph.normalise(tokens, "layernorm")], ["token"])
    )
    patches_shape = 1, math.prod(GRIDS[0]), PATCH * PATCH * 3
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "dinov2-small",
            [
                helper.make_tensor_value_info("patches", TensorProto.UINT8, patches_shape),
                helper.make_tensor_value_info("grid", TensorProto.INT64, (1,)),
            ],
            [helper.make_tensor_value_info("token", TensorProto.FLOAT, (1, 1, _WIDTH))],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def embed(self, patches: str, grid: str) -> str:
        """The class token, then one token a patch."""
        kernel, bias = self.layer("embeddings.patch_embeddings.projection")
        kernel = kernel.transpose(2, 3, 1, 0) / _DEVIATION[:, None]
        bias = bias - np.einsum("yxco,c->o", kernel, _MEAN)
        positions = self.weights["embeddings.position_embeddings"][0]
        patch_positions = np.array(
            [np.kron(_bicubic(rows), _bicubic(columns)) @ positions[1:] for rows, columns in GRIDS]
        )

        patches = self.add("Cast", patches, to=TensorProto.FLOAT)
        tokens = self.add("MatMul", patches, kernel.reshape(-1, _WIDTH) / 255)
        tokens = self.add("Add", tokens, self.add("Gather", patch_positions + bias, grid))
        return self.add(
            "Concat", self.weights["embeddings.cls_token"] + positions[0], tokens, axis=1
        )

    def encode(self, tokens: str, name: str, last: bool) -> str:
        """One transformer block. The last is needed for the class token alone."""
        attention = f"{name}.attention.attention"
        asking = normal = self.normalise(tokens, f"{name}.norm1")
        if last:
            tokens, asking = (
                self.add("Gather", x, np.array([0]), axis=1) for x in (tokens, normal)
            )
        attended = self.add(
            "MultiHeadAttention",
            self.project(asking, f"{attention}.query"),
            self.project(normal, f"{attention}.key"),
            self.project(normal, f"{attention}.value"),
            domain=_FUSED,
            num_heads=_HEADS,
        )
        scale = self.weights[f"{name}.layer_scale1.lambda1"]
        change = self.project(attended, f"{name}.attention.output.dense", scale)
        tokens = self.add("Add", tokens, change)

        hidden = self.project(self.normalise(tokens, f"{name}.norm2"), f"{name}.mlp.fc1")
        hidden = self.add("Gelu", hidden, domain=_FUSED)
        scale = self.weights[f"{name}.layer_scale2.lambda1"]
        return self.add("Add", tokens, self.project(hidden, f"{name}.mlp.fc2", scale))

    def normalise(self, tokens: str, name: str) -> str:
        return self.add("LayerNormalization", tokens, *self.layer(name), epsilon=1e-6)

    def project(self, tokens: str, name: str, scale: Floats | float = 1.0) -> str:
        """A linear layer in 8-bit integers, with its output multiplied by `scale`."""
        matrix, bias = self.layer(name)
        steps = np.abs(matrix).max(axis=1) / _LARGEST_WEIGHT
        integers = np.rint(matrix.T / steps).astype(np.int8)
        no_offset = np.zeros(len(steps), np.int8)
        inputs = tokens, integers, steps * scale, no_offset, bias * scale
        return self.add("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def layer(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self.constants)}"
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, name))
        return name


def _bicubic(new: int) -> Floats:
    """(new, 37): resamples positions as the reference does: Keys' a = -0.75, and no smoothing."""
    old = _TRAINED_GRID
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    x = np.abs(taps - centres[:, None])
    shares = np.where(x <= 1, (1.25 * x - 2.25) * x * x + 1, -0.75 * (x - 1) * (x - 2) ** 2)
    matrix = np.zeros((new, old))
    np.add.at(matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), shares)
    return matrix
