"""Write ICC profiles (version 4, matrix and curves) that hold nothing but their numbers."""

import struct

import numpy as np
from numpy.typing import ArrayLike

Chromaticities = tuple[float, ...]
"""CIE x and y of white, red, green and blue."""

_D65 = (0.3127, 0.3290)
SRGB_PRIMARIES = (*_D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
P3_PRIMARIES = (*_D65, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
ADOBE_PRIMARIES = (*_D65, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
BT2020_PRIMARIES = (*_D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046)

_D50 = np.array([0.9642, 1.0, 0.8249])
_BRADFORD = np.array(
    [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]
)


def gamma_curve(gamma: float) -> bytes:
    return struct.pack(">4s4xH2x", b"para", 0) + _fixed([gamma])


def srgb_curve() -> bytes:
    parameters = [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045]
    return struct.pack(">4s4xH2x", b"para", 3) + _fixed(parameters)


def table_curve(light: ArrayLike) -> bytes:
    """From linear light, 0 to 1, at an even number of evenly spaced signal levels."""
    table = np.round(np.asarray(light) * 65535).astype(">u2")
    return struct.pack(">4s4xI", b"curv", len(table)) + bytes(table)


def write_profile(name: str, chromaticities: Chromaticities, curve: bytes) -> bytes:
    x, y = np.reshape(chromaticities, (4, 2)).T
    xyz = np.array([x / y, np.ones(4), (1 - x - y) / y])
    white, primaries = xyz[:, 0], xyz[:, 1:]
    # Scale the primaries so that they add up to the white, then adapt that white to D50.
    gains = np.diag((_BRADFORD @ _D50) / (_BRADFORD @ white))
    adaptation = np.linalg.inv(_BRADFORD) @ gains @ _BRADFORD
    red, green, blue = (adaptation @ (primaries * np.linalg.solve(primaries, white))).T
    tags = {
        b"desc": _text(name),
        b"cprt": _text("CC0"),
        b"wtpt": _xyz(_D50),
        b"chad": b"sf32\0\0\0\0" + _fixed(adaptation),
        b"rXYZ": _xyz(red),
        b"gXYZ": _xyz(green),
        b"bXYZ": _xyz(blue),
        **dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve),
    }
    offset = 132 + 12 * len(tags)
    table = b""
    for signature, content in tags.items():
        table += struct.pack(">4sII", signature, offset, len(content))
        offset += len(content)
    header = struct.pack(
        ">I4xI12s6H4s28x12s48xI",
        *(offset, 0x04300000, b"mntrRGB XYZ ", 2000, 1, 1, 0, 0, 0, b"acsp", _fixed(_D50)),
        len(tags),
    )
    return header + table + b"".join(tags.values())


def _fixed(numbers: ArrayLike) -> bytes:
    return bytes(np.round(np.asarray(numbers) * 65536).astype(">i4"))


def _xyz(colour: ArrayLike) -> bytes:
    return b"XYZ \0\0\0\0" + _fixed(colour)


def _text(text: str) -> bytes:
    encoded = text.encode("utf-16-be")
    record = struct.pack(">4s4xII4sII", b"mluc", 1, 12, b"enUS", len(encoded), 28) + encoded
    return record + bytes(-len(record) % 4)
