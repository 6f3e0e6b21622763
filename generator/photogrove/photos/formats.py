"""Which files count as photos, and how large they may be. A name only nominates a file."""

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".jif", ".mpo"}
    | {".png", ".apng", ".gif", ".bmp", ".tif", ".tiff"}
    | {".webp", ".avif", ".heic", ".heif", ".hif"}
)
RAW_SUFFIXES = frozenset(
    {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng", ".erf", ".fff", ".iiq", ".kdc"}
    | {".mef", ".mos", ".mrw", ".nef", ".nrw", ".orf", ".pef", ".raf", ".raw", ".rw2", ".rwl"}
    | {".sr2", ".srf", ".srw", ".x3f"}
)

MAX_PIXELS = 500_000_000
"""Phones reach 200 megapixels, and pixel-shift cameras 400."""
MAX_FILE_BYTES = 4_000_000_000
"""A 400-megapixel TIFF at 16 bits has 2.4 GB."""
MAX_PNG_TEXT_BYTES = 64_000_000
"""Photoshop's edit history can swell a PNG's XMP to many megabytes."""
