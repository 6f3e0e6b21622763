"""Where each image format keeps its EXIF, XMP and IPTC."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

from PIL import Image, PngImagePlugin

from photogrove.metadata.exif import TAGS, Tags
from photogrove.metadata.tiff_tags import IPTC, read_tags

_XMP = 0x02BC
_WANTED = TAGS | {_XMP, IPTC}
_PHOTOSHOP_IPTC = 0x0404
_IPTC_RESOURCE = re.compile(rb"8BIM\x04\x04\0\0.{4}", re.DOTALL)
_TIFF_HEADER = re.compile(rb"II|MM")
_PNG_METADATA = (b"eXIf", b"iTXt", b"tEXt", b"zTXt")


class Blocks(NamedTuple):
    exif: Tags
    xmp: bytes
    iptc: bytes
    png_text: Mapping[str, str]


def find_blocks(image: Image.Image) -> Blocks:
    info: Mapping[Any, Any] = image.info
    tags: Tags = {}
    if image.format in ("PNG", "TIFF", "GIF") and (file := getattr(image, "fp", None)):
        position = file.tell()
        try:
            if image.format == "TIFF":
                tags = read_tags(file, _WANTED)
            elif image.format == "PNG":
                info = {**_png_chunks(file), **info}
            else:
                info = {"xmp": _gif_xmp(file, position)}
        finally:
            file.seek(position)

    exif = _bytes(info.get("exif")) or _raw_profile(info, "exif") or _raw_profile(info, "APP1")
    if not tags and (header := _TIFF_HEADER.search(exif, 0, 32)):  # after `Exif\0\0`, or an offset
        tags = read_tags(io.BytesIO(exif[header.start() :]), _WANTED)
    xmp = _bytes(info.get("xmp") or info.get("XML:com.adobe.xmp") or tags.get(_XMP))
    text = {key: value for key, value in info.items() if isinstance(value, str)}
    return Blocks(
        tags,
        xmp or _raw_profile(info, "xmp"),
        _iptc(info) or _bytes(tags.get(IPTC)),
        text if image.format == "PNG" else {},
    )


def _bytes(value: object) -> bytes:
    if isinstance(value, str):
        return value.encode(errors="replace")
    return value if isinstance(value, bytes) else b""


def _iptc(info: Mapping[Any, Any]) -> bytes:
    if isinstance(resources := info.get("photoshop"), dict):
        return _bytes(resources.get(_PHOTOSHOP_IPTC))
    if isinstance(heif_items := info.get("metadata"), list):
        return b"".join(item["data"] for item in heif_items if item["type"] == "iptc")
    profile = _raw_profile(info, "iptc") or _raw_profile(info, "8bim")
    return _IPTC_RESOURCE.split(profile, 1)[-1]


def _png_chunks(file: IO[bytes]) -> Mapping[Any, Any]:
    """Text and EXIF may follow the pixels, where Pillow finds them only by decoding."""
    stream = PngImagePlugin.PngStream(file)
    file.seek(8)
    after_pixels = False
    with suppress(Exception):  # Pillow reports a damaged chunk in many ways; the earlier ones hold
        while (chunk := stream.read())[0] != b"IEND":
            kind, start, length = chunk
            after_pixels |= kind == b"IDAT"
            if after_pixels and kind in _PNG_METADATA:
                stream.call(kind, start, length)
            file.seek(start + length + 4)
    return stream.im_info


def _raw_profile(info: Mapping[Any, Any], name: str) -> bytes:
    """ImageMagick and GIMP put a block in PNG text, as its name, its length and hexadecimal."""
    text = info.get(f"Raw profile type {name}")
    if isinstance(text, str):
        with suppress(ValueError):
            return bytes.fromhex("".join(text.split("\n")[3:]))
    return b""


def _gif_xmp(file: IO[bytes], first_frame: int) -> bytes:
    file.seek(0)
    return file.read(first_frame).partition(b"XMP DataXMP")[2].partition(b"\x01\xff\xfe")[0]
