"""One file that the scan found."""

import os

from msgspec import Struct


class PhotoFile(Struct, frozen=True, gc=False, array_like=True):
    location: bytes
    """The absolute path. Bytes, as a name need not be text."""
    path: str
    """The relative path that people see."""
    stamp: str
    """The file's stamp, then its sidecars': it changes whenever one of them does."""
    sidecars: tuple[bytes, ...] = ()

    @property
    def size(self) -> int:
        return int(self.stamp.partition(" ")[0])


def stamp_of(status: os.stat_result) -> str:
    """With ctime, as editors can keep the mtime."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns};"
