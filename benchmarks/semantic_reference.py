"""Compare our DINOv2 with the reference implementation, on the same pixels.

It needs PyTorch, so give it an environment of its own:
pip install ".[semantic]" torch transformers
python -m benchmarks.semantic_reference PHOTOS/wang
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from transformers import Dinov2Model

from benchmarks.inputs import photos_in
from benchmarks.timing import print_table
from photogrove.describe.patches import fit_to_grid
from photogrove.describe.semantic import class_token
from photogrove.describe.weights import REPOSITORY, REVISION
from photogrove.photos.develop import develop
from photogrove.photos.recipe import Recipe

# From the model's preprocessor_config.json.
_MEAN, _DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    files = photos_in(arguments.folder)
    files = files[:: max(1, len(files) // arguments.count)]
    reference = Dinov2Model.from_pretrained(REPOSITORY, revision=REVISION).eval()

    cosines = []
    for file in files:
        sample = develop(str(file), Recipe(), preview=False, thumbnail=False).sample
        pixels = (torch.tensor(np.array(fit_to_grid(sample))) / 255 - _MEAN) / _DEVIATION
        with torch.no_grad():
            expected = reference(pixels.permute(2, 0, 1)[None]).pooler_output[0].numpy()
        cosines.append(class_token(sample, None) @ expected / np.linalg.norm(expected))
    figures = len(files), f"{np.median(cosines):.3f}", f"{min(cosines):.3f}"
    print_table(["Photos", "Median cosine", "Least cosine"], [figures])


if __name__ == "__main__":
    main()
