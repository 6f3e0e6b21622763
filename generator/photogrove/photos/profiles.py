"""Find the ICC profile of a photo, in whichever way its format declares colour."""

import re
from contextlib import suppress
from typing import BinaryIO

import numpy as np
from PIL import Image
from PIL.ExifTags import IFD, Base, Interop

from photogrove.photos import icc

DISPLAY_P3 = icc.write_profile("Display P3", icc.P3_PRIMARIES, icc.srgb_curve())
ADOBE_RGB = icc.write_profile(
    "Adobe RGB compatible", icc.ADOBE_PRIMARIES, icc.gamma_curve(563 / 256)
)

# Code points of ITU-T H.273, which HEIC and AVIF use.
_PRIMARIES = {9: icc.BT2020_PRIMARIES, 11: icc.P3_PRIMARIES, 12: icc.P3_PRIMARIES}
_LINEAR, _PQ, _HLG = 8, 16, 18
_CODE_POINTS = re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL)
_UNCALIBRATED = 0xFFFF


def find_profile(image: Image.Image, file: BinaryIO) -> bytes | None:
    """None stands for sRGB, which a damaged declaration also counts as."""
    profile = image.info.get("icc_profile")
    if profile and isinstance(profile, bytes):
        return profile
    with suppress(Exception):  # Pillow raises nearly every kind on damaged EXIF
        if image.format == "PNG":
            return _from_png_chunks(image)
        if codes := image.info.get("nclx_profile"):
            return _from_code_points(codes["color_primaries"], codes["transfer_characteristics"])
        if image.format == "AVIF":  # Pillow does not pass its code points on
            file.seek(0)
            found = _CODE_POINTS.search(file.read(1 << 16))
            return _from_code_points(ord(found[1]), ord(found[2])) if found else None
        if _camera_says_adobe_rgb(image):
            return ADOBE_RGB
    return None


def _camera_says_adobe_rgb(image: Image.Image) -> bool:
    """Cameras embed no profile: they mark the file as the DCF standard says."""
    if b"R03" not in image.info.get("exif", b""):  # far quicker than parsing it
        return False
    exif = image.getexif()
    return (
        exif.get_ifd(IFD.Exif).get(Base.ColorSpace) == _UNCALIBRATED
        and exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03"
    )


def _from_png_chunks(image: Image.Image) -> bytes | None:
    if "srgb" in image.info or "gamma" not in image.info:
        return None
    gamma = 1 / image.info["gamma"]
    curve = icc.srgb_curve() if abs(gamma - 2.2) < 0.1 else icc.gamma_curve(gamma)
    return icc.write_profile("PNG", image.info.get("chromaticity", icc.SRGB_PRIMARIES), curve)


def _from_code_points(primaries: int, transfer: int) -> bytes:
    if transfer in (_PQ, _HLG):
        curve = _tone_curve(transfer)
    else:
        curve = icc.gamma_curve(1) if transfer == _LINEAR else icc.srgb_curve()
    return icc.write_profile("H.273", _PRIMARIES.get(primaries, icc.SRGB_PRIMARIES), curve)


def _tone_curve(transfer: int) -> bytes:
    """Decode HDR by ITU-R BT.2100, and roll its highlights off into an ordinary range."""
    signal = np.linspace(0, 1, 256)
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        ratio = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
        nits = 10_000 * ratio ** (1 / 0.1593017578125)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    light = nits / 203  # the white of paper, by BT.2408
    return icc.table_curve(np.where(light < 0.5, light, 1 - 0.25 / np.maximum(light, 0.5)))
