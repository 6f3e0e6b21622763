"""Chosen tags of a TIFF structure, which is what EXIF is.

Pillow's reader gives up on a directory at its first bad tag, which loses the date along with it,
and it unpacks maker notes that we never want. This one reads only the tags asked for, each on its
own, and follows no chain of directories, so it cannot loop.
"""

import os
import struct
from collections.abc import Container
from typing import IO

Value = bytes | float

_EXIF_DIRECTORY = 0x8769
_MAX_ENTRIES = 1000
_MAX_VALUE = 4_000_000
_BYTE_TYPES = {1, 2, 7, 129}
_NUMBER_TYPES = {3: "H", 4: "L", 5: "LL", 8: "h", 9: "l", 10: "ll", 11: "f", 12: "d", 13: "L"}
_NUMBER_TYPES |= {16: "Q", 18: "Q"}
IPTC = 0x83BB  # bytes, which Photoshop labels as 32-bit numbers


def read_tags(file: IO[bytes], wanted: Container[int]) -> dict[int, Value]:
    """The wanted tags of the main and EXIF directories: bytes, or the first of a tag's numbers."""
    length = file.seek(0, os.SEEK_END)

    def read(offset: int, size: int) -> bytes:
        if not 0 <= offset < length:
            return b""
        file.seek(offset)
        return file.read(min(size, _MAX_VALUE))

    header = read(0, 16)
    if len(header) < 16 or header[:2] not in (b"II", b"MM"):
        return {}
    order = "<" if header[:2] == b"II" else ">"
    big = header[2:4] in (b"+\0", b"\0+")
    pointer = struct.Struct(order + ("Q" if big else "L"))
    counter = struct.Struct(order + ("Q" if big else "H"))
    entry = struct.Struct(order + ("HHQ8s" if big else "HHL4s"))

    def value_of(tag: int, kind: int, count: int, inline: bytes) -> Value | None:
        layout = order + _NUMBER_TYPES.get(kind, "B")
        unit = struct.calcsize(layout)
        as_bytes = kind in _BYTE_TYPES or tag == IPTC
        size = unit * count if as_bytes else unit
        fits = unit * count <= len(inline)
        data = inline[:size] if fits else read(pointer.unpack(inline)[0], size)
        if count == 0 or len(data) < size:
            return None
        if as_bytes:
            return data
        if kind not in _NUMBER_TYPES:
            return None
        number, denominator = (*struct.unpack(layout, data), 1)[:2]
        return float(number / denominator) if denominator else None

    def directory(offset: int) -> dict[int, Value]:
        head = read(offset, counter.size)
        if len(head) < counter.size:
            return {}
        table = read(offset + counter.size, min(counter.unpack(head)[0], _MAX_ENTRIES) * entry.size)
        return {
            fields[0]: value
            for fields in entry.iter_unpack(table[: len(table) - len(table) % entry.size])
            if (fields[0] in wanted or fields[0] == _EXIF_DIRECTORY)
            and (value := value_of(*fields)) is not None
        }

    tags = directory(pointer.unpack_from(header, pointer.size)[0])
    offset = tags.get(_EXIF_DIRECTORY)
    if isinstance(offset, float) and offset.is_integer():
        tags |= directory(int(offset))
    return tags
