"""How close a site's image is to a careful reduction of its original."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps
from skimage.metrics import structural_similarity


def upright_luma(source: Path | BinaryIO) -> Image.Image:
    with Image.open(source) as image:
        return ImageOps.exif_transpose(image).convert("L")


def ssim(original: Image.Image, reduced: Image.Image) -> float:
    """Against a Lanczos reduction of the whole original to the same size."""
    careful = original.resize(reduced.size, Image.Resampling.LANCZOS)
    pair = (np.asarray(image, dtype=np.float32) for image in (careful, reduced))
    return float(structural_similarity(*pair, data_range=255))
