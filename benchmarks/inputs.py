"""Many distinct camera files from a few: flipped, shifted, and saved as the camera saved them."""

import hashlib
from pathlib import Path

import pillow_heif
from PIL import Image, ImageChops, JpegImagePlugin

from benchmarks.timing import WORKSPACE
from photogrove.photos.formats import PHOTO_SUFFIXES

pillow_heif.register_heif_opener()

_OPTIONS = {
    ".heic": {"quality": 50, "enc_params": {"preset": "ultrafast"}},
    ".png": {"compress_level": 3},
    ".tif": {"compression": "tiff_lzw"},
}


def photos_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in PHOTO_SUFFIXES)


def make_variants(camera_jpegs: Path, count: int, suffix: str) -> Path:
    """A folder of `count` photos, which is reused by later runs."""
    originals = photos_in(camera_jpegs)
    key = hashlib.sha256(repr([path.resolve() for path in originals]).encode()).hexdigest()[:8]
    folder = WORKSPACE / f"{key}-{count}-{suffix[1:]}"
    if not folder.exists():
        unfinished = folder.with_suffix(".part")
        unfinished.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            turn, which = divmod(number, len(originals))
            _save_variant(originals[which], turn, unfinished / f"{number:05}{suffix}")
        unfinished.rename(folder)
    return folder


def _save_variant(source: Path, turn: int, target: Path) -> None:
    with Image.open(source) as original:
        variant = ImageChops.offset(original, 37 * turn + 3, 21 * turn + 5)
        if turn % 2:
            variant = variant.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        options = _OPTIONS.get(target.suffix) or {
            "qtables": original.quantization,
            "subsampling": JpegImagePlugin.get_sampling(original),
            "exif": original.info.get("exif", b""),
        }
        variant.save(target, icc_profile=original.info.get("icc_profile"), **options)
